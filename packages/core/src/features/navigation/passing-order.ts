import { AT_END, CONTENDS, HAS_GOAL, OUTLYING, SETTLED, STALLED, type AgentTable } from './agent-table.js'
import type { Contacts } from './contacts.js'
import { isHeldUp } from './giving-way.js'
import { Segment } from './walls.js'

/** Whether `other` has the same goal as `row` and a shorter path, or is that goal itself. */
export function isAheadInQueue({ x, y, goalX, goalY, distance }: AgentTable, row: number, other: number): boolean {
  if (x[other] === goalX[row] && y[other] === goalY[row]) return true
  if (goalX[other] !== goalX[row] || goalY[other] !== goalY[row]) return false
  return distance[other] < distance[row] || (distance[other] === distance[row] && other < row)
}

/** The squared radius of a compact crowd, as a multiple of the sum of its agents' squared radii. */
const PACKING = 2.2

/** Whether one value of `passingSince` goes before another. 0 goes last. */
const isEarlier = (a: number, b: number): boolean => a !== 0 && (b === 0 || a < b)

/**
 * Decides who goes first: the agent that first met one with another goal, and then the one with the shorter path. An
 * agent keeps its place until it gets to its goal, or to the crowd round that, so two never take turns to push.
 */
export class PassingOrder {
  /** After `sort`, the agents that contend for room, in order. */
  readonly rows: number[] = []

  /** By goal: the squared radius of a compact crowd of the agents that have settled there so far. */
  readonly #crowdSizes = new Map<number, number>()
  readonly #box = new Segment()

  constructor(private readonly contacts: Contacts) {}

  /** Lists the agents to sort, and says whether there are any. */
  gather(agents: AgentTable): boolean {
    const { count, traits } = agents
    let end = 0
    for (let row = 0; row < count; row++) {
      // On open ground `Crowd` soon finds a way, at less cost.
      if (traits[row] & STALLED && !this.#isNearWall(agents, row)) traits[row] &= ~STALLED
      if (traits[row] & (CONTENDS | STALLED)) this.rows[end++] = row
    }
    this.rows.length = end
    return end > 0
  }

  sort(agents: AgentTable): void {
    const { distance, passingSince } = agents
    const { rows } = this
    rows.sort((a, b) => distance[a] - distance[b] || a - b)
    this.#crowdSizes.clear()
    for (let i = 0; i < rows.length; i++) this.#update(agents, rows[i])
    rows.sort((a, b) => +isEarlier(passingSince[b], passingSince[a]) - +isEarlier(passingSince[a], passingSince[b]))
  }

  #isNearWall({ x, y, radius, navMaps }: AgentTable, row: number): boolean {
    const box = this.#box
    box.x = x[row] - radius[row]
    box.y = y[row] - radius[row]
    box.toX = x[row] + radius[row]
    box.toY = y[row] + radius[row]
    return navMaps[row]!.walls.within(box) > 0
  }

  /** Those ahead of the agent in its queue have been updated already. */
  #update(agents: AgentTable, row: number): void {
    const { traits, passingSince, goalX, goalY } = agents
    const { contacts } = this
    let isSettled = (traits[row] & (HAS_GOAL | AT_END)) !== HAS_GOAL
    let meetsOthers = false
    contacts.count = 0
    if (!isSettled) contacts.find(agents, row)
    for (let i = 0; i < contacts.count; i++) {
      const other = contacts.rows[i]
      if (isAheadInQueue(agents, row, other)) isSettled ||= isWaitingAtGoal(agents, other)
      else meetsOthers ||= goalX[other] !== goalX[row] || goalY[other] !== goalY[row]
    }
    if (isSettled) {
      traits[row] |= SETTLED
      passingSince[row] = 0
      if (traits[row] & HAS_GOAL) this.#joinCrowd(agents, row)
      return
    }
    if (meetsOthers && passingSince[row] === 0) passingSince[row] = agents.tick + 1
    // An agent hands its place on to those ahead of it, so that a queue moves as one.
    for (let i = 0; i < contacts.count; i++) {
      const other = contacts.rows[i]
      if (!(traits[other] & CONTENDS) || traits[other] & SETTLED || !isAheadInQueue(agents, row, other)) continue
      if (isEarlier(passingSince[row], passingSince[other])) passingSince[other] = passingSince[row]
    }
  }

  #joinCrowd({ traits, goalX, goalY, distance, radius }: AgentTable, row: number): void {
    // Two goals with one key only make a crowd less compact.
    const goal = goalX[row] * Math.PI + goalY[row]
    const size = this.#crowdSizes.get(goal) ?? distance[row] * distance[row]
    this.#crowdSizes.set(goal, size + radius[row] * radius[row] * PACKING)
    if (distance[row] > Math.sqrt(size) + radius[row] * 2) traits[row] |= OUTLYING
  }
}

function isWaitingAtGoal(agents: AgentTable, row: number): boolean {
  const { traits } = agents
  if (traits[row] & AT_END) return true
  if (traits[row] & (CONTENDS | STALLED) && !(traits[row] & SETTLED)) return false
  return isHeldUp(agents, row)
}
