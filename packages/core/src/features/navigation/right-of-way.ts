import { grown } from '../../engine.js'
import { CONTENDS, DEFLECTED, SETTLED, type AgentTable } from './agent-table.js'
import { Contacts } from './contacts.js'
import { isAheadInQueue, PassingOrder } from './passing-order.js'
import { StepLimiter } from './step-limiter.js'
import { Segment } from './walls.js'

/** What is decided about an agent in this tick. */
const UNDECIDED = 0
const GOES_ON = 1
const GIVES_WAY = 2
/** It was asked to give way, and has no room to. */
const CORNERED = 3

/** A step that is cut to less than this share of its length counts as blocked. */
const BLOCKED = 0.15
/** An agent stands still rather than take less than this share of its longest step. */
const STANDSTILL = 0.03

/**
 * Gets agents past each other where steering is not enough: solid bodies, and agents that meet in a narrow place. It is
 * priority inheritance. The first agent in the `PassingOrder` keeps to its path, those in its way step aside or back,
 * and so do those in theirs. One that is cornered takes over the right of way. Then each step is cut to the room there
 * is, so that bodies do not touch.
 */
export class RightOfWay {
  readonly #contacts = new Contacts()
  readonly #order = new PassingOrder(this.#contacts)
  readonly #step = new StepLimiter(this.#contacts)
  readonly #point = new Segment()
  /** The rows in the order in which they were decided, up to `#end`. */
  #queue: Int32Array = new Int32Array(0)
  #end = 0
  // The arrays below are by row.
  #states: Uint8Array = new Uint8Array(0)
  /** The agent that it gives way to, or -1. */
  #pushers: Int32Array = new Int32Array(0)
  /** The place in the order that it has, or has inherited, as a value of `passingSince`. */
  #ranks: Float64Array = new Float64Array(0)
  #isFinal: Uint8Array = new Uint8Array(0)

  adjustSteps(agents: AgentTable): void {
    const order = this.#order
    if (!order.gather(agents)) return
    const { count, traits } = agents
    this.#queue = grown(this.#queue, count)
    this.#states = grown(this.#states, count).fill(UNDECIDED)
    this.#pushers = grown(this.#pushers, count).fill(-1)
    this.#ranks = grown(this.#ranks, count)
    this.#isFinal = grown(this.#isFinal, count).fill(0)
    this.#end = 0
    this.#contacts.startTick(agents)
    order.sort(agents)
    // The settled come last, so that anyone can ask them to give way.
    for (let settled = 0; settled <= SETTLED; settled += SETTLED) {
      for (let i = 0; i < order.rows.length; i++) {
        const row = order.rows[i]
        const isDue = (traits[row] & (CONTENDS | SETTLED)) === (CONTENDS | settled)
        if (isDue && this.#states[row] === UNDECIDED) this.#clearWayFor(agents, row)
      }
    }
    for (let i = 0; i < this.#end; i++) this.#fitStep(agents, this.#queue[i])
  }

  #clearWayFor(agents: AgentTable, first: number): void {
    let next = this.#end
    this.#queue[this.#end++] = first
    this.#states[first] = GOES_ON
    this.#ranks[first] = agents.passingSince[first]
    if (agents.traits[first] & SETTLED) return
    for (; next < this.#end; next++) {
      const row = this.#queue[next]
      this.#contacts.find(agents, row)
      if (row !== first) this.#giveWay(agents, row)
      this.#askForRoom(agents, row)
    }
  }

  /** Queues the undecided agents that are in the way of an agent's step. */
  #askForRoom(agents: AgentTable, row: number): void {
    const { count, rows, normalX, normalY, gaps } = this.#contacts
    const { stepX, stepY, maxStep } = agents
    for (let i = 0; i < count; i++) {
      const other = rows[i]
      if (this.#states[other] !== UNDECIDED || this.#pushers[other] >= 0 || maxStep[other] === 0) continue
      const closing = stepX[row] * normalX[i] + stepY[row] * normalY[i]
      if (closing <= Math.max(maxStep[row] * STANDSTILL, gaps[i] / 4)) continue
      if (this.#states[row] === GOES_ON && isAheadInQueue(agents, row, other)) continue
      this.#pushers[other] = row
      this.#ranks[other] = this.#ranks[row]
      this.#queue[this.#end++] = other
    }
  }

  /** Replaces an agent's step with one away from its pusher, and out of that one's lane if there is room. */
  #giveWay(agents: AgentTable, row: number): void {
    const { count, rows, normalX, normalY, gaps } = this.#contacts
    const { x, y, stepX, stepY, maxStep } = agents
    const step = this.#step
    const pusher = this.#pushers[row]
    let awayX = 0
    let awayY = 0
    for (let i = 0; i < count; i++) {
      const other = rows[i]
      const isLeaving = stepX[other] * normalX[i] + stepY[other] * normalY[i] > 0
      const stays = maxStep[other] === 0 || (this.#states[other] !== UNDECIDED && !isLeaving)
      step.limits[i] = stays ? Math.max(0, gaps[i]) : Infinity
      if (other !== pusher) continue
      awayX = -normalX[i]
      awayY = -normalY[i]
    }
    this.#states[row] = GIVES_WAY
    if (stepX[row] * awayX + stepY[row] * awayY > maxStep[row] / 2) return
    const length = Math.sqrt(stepX[pusher] * stepX[pusher] + stepY[pusher] * stepY[pusher])
    const laneX = stepX[pusher] / length
    const laneY = stepY[pusher] / length
    const side = laneX * (y[row] - y[pusher]) - laneY * (x[row] - x[pusher]) < 0 ? -1 : 1
    agents.traits[row] |= DEFLECTED
    for (let aside = 1; aside >= 0; aside--) {
      step.x = awayX - laneY * side * aside
      step.y = awayY + laneX * side * aside
      const scale = maxStep[row] / step.length || 0
      step.x *= scale
      step.y *= scale
      step.limit(agents, row)
      if (!(step.length > maxStep[row] * BLOCKED)) continue
      stepX[row] = (step.x * maxStep[row]) / step.length
      stepY[row] = (step.y * maxStep[row]) / step.length
      return
    }
    stepX[row] = stepY[row] = 0
    this.#states[row] = CORNERED
    const isInLane = awayX * laneX + awayY * laneY > 0.5
    if (isInLane && this.#ranks[row] !== 0 && !(agents.traits[row] & SETTLED)) {
      agents.passingSince[row] = this.#ranks[row] - 1 || -1
    }
  }

  /** Cuts an agent's step to the gaps round it, less what others have taken of those. */
  #fitStep(agents: AgentTable, row: number): void {
    const { stepX, stepY, maxStep } = agents
    const contacts = this.#contacts
    const step = this.#step
    this.#isFinal[row] = 1
    if (stepX[row] === 0 && stepY[row] === 0) return
    contacts.find(agents, row)
    const { count, rows, normalX, normalY, gaps } = contacts
    let isHeld = false
    for (let i = 0; i < count; i++) {
      const other = rows[i]
      const taken = this.#isFinal[other] * Math.max(0, -(stepX[other] * normalX[i] + stepY[other] * normalY[i]))
      step.limits[i] = Math.max(0, gaps[i] - taken)
      isHeld ||= stepX[row] * normalX[i] + stepY[row] * normalY[i] > step.limits[i]
    }
    if (!isHeld) return
    step.x = stepX[row]
    step.y = stepY[row]
    if (this.#states[row] === GOES_ON) this.#steerRound(agents, row)
    step.limit(agents, row)
    const moves = +(step.length > maxStep[row] * STANDSTILL)
    stepX[row] = step.x * moves
    stepY[row] = step.y * moves
    agents.traits[row] |= DEFLECTED
  }

  /** Turns the step along the side of an agent that will not make room. With such agents on both sides, it waits. */
  #steerRound(agents: AgentTable, row: number): void {
    const { count, rows, normalX, normalY } = this.#contacts
    const { x, y, goalX, goalY, radius, maxStep, traits } = agents
    const step = this.#step
    const { length } = step
    let blocker = -1
    let side = 0
    for (let i = 0; i < count; i++) {
      const other = rows[i]
      const closing = step.x * normalX[i] + step.y * normalY[i]
      if (closing <= length * BLOCKED) continue
      const stays = maxStep[other] === 0 || this.#states[other] === CORNERED
      if (!stays && this.#pushers[other] === row) continue
      if (!stays && !(traits[other] & SETTLED) && isAheadInQueue(agents, row, other)) return
      if (Math.abs(x[other] - goalX[row]) + Math.abs(y[other] - goalY[row]) < radius[other] + radius[row]) return
      const open = this.#openSide(agents, row, other)
      if (side === -open) return
      side = open
      if (closing > step.limits[i]) blocker = i
    }
    if (blocker < 0) return
    step.x = -normalY[blocker] * side * length
    step.y = normalX[blocker] * side * length
  }

  /** 1 to pass another agent on the left, and -1 on the right: the shorter way, unless a wall closes it. */
  #openSide({ x, y, radius, headingX, headingY, navMaps }: AgentTable, row: number, other: number): number {
    const side = headingX[row] * (y[other] - y[row]) - headingY[row] * (x[other] - x[row]) < 0 ? 1 : -1
    const across = (radius[row] + radius[other]) * side
    const point = this.#point
    point.x = point.toX = x[other] - headingY[row] * across
    point.y = point.toY = y[other] + headingX[row] * across
    return navMaps[row]!.walls.isClear(point) ? side : -side
  }
}
