import type { Agent } from './agent.js'
import { NearbyAgents } from './nearby-agents.js'
import { lengthOf } from './polygon.js'

/** Agents keep this many times the sum of their radii apart, so that bodies have room to move. */
const SPACING = 1.08
/** An agent starts to go round another when they are this many times their spacing apart. */
const LOOK_AHEAD = 2.5
/** One that has the right of way holds back only where it would come nearer than this share of the spacing. */
const SQUEEZE = 0.85
/** One that is nearer than this share of the spacing to another that stands does not wait there. */
const TOO_NEAR = 0.94
const ROUNDS = 3

/**
 * Keeps agents apart. They take their steps in turn, the shortest path first, and each stays out of where those before
 * it will be, backing off if it has to. One that is driven back goes next, so that those behind it back off too. So the
 * agent at the head of a crowd can always move, and a crowd cannot jam.
 */
export class Avoidance {
  readonly #near = new NearbyAgents(SPACING * LOOK_AHEAD)
  readonly #order: Agent[] = []
  /** The agents that go next. */
  readonly #pushed: Agent[] = []

  /** Sets `next` for the first `moving` agents. The others are only gone round. */
  moveAll(agents: readonly Agent[], moving: number): void {
    const order = this.#order
    const pushed = this.#pushed
    this.#near.fill(agents, agents.length)
    order.length = 0
    for (let row = 0; row < moving; row++) {
      const agent = agents[row]
      agent.hasMoved = !agent.planner
      agent.isPushed = false
      if (agent.planner) order.push(agent)
    }
    order.sort(byTurn)
    for (let i = 0; i < order.length; i++) {
      if (!order[i].hasMoved) this.#move(order[i])
      for (let n = 0; n < pushed.length; n++) this.#move(pushed[n])
      if (pushed.length > 0) pushed.length = 0
    }
  }

  #move(agent: Agent): void {
    const { spot, next } = agent
    const near = this.#near
    near.count = 0
    if (agent.avoids && agent.maxStep > 0) near.find(agent)
    if (near.count > 0) {
      this.#steer(agent)
      if (!this.#queue(agent)) this.#giveWay(agent)
    }
    next.set(spot, spot.polygon)
    if (agent.stepX !== 0 || agent.stepZ !== 0)
      agent.planner!.walker.slide(next, spot.x + agent.stepX, spot.z + agent.stepZ)
    agent.lastStepX = agent.stepX = next.x - spot.x
    agent.lastStepZ = agent.stepZ = next.z - spot.z
    agent.hasMoved = true
    for (let i = 0; i < near.count; i++) {
      const other = near.found[i]
      if (other.hasMoved || other.isPushed || other.maxStep === 0 || (!agent.isPushed && shareGoal(agent, other)))
        continue
      const gap = lengthOf(other.feet.x - agent.feet.x - agent.stepX, other.feet.z - agent.feet.z - agent.stepZ)
      other.isPushed = gap < (agent.radius + other.radius) * SPACING * 0.99
      if (other.isPushed) this.#pushed.push(other)
    }
  }

  /** Turns an agent's step aside from those that it would run into. Two that meet head on both keep to one hand. */
  #steer(agent: Agent): void {
    const length = lengthOf(agent.stepX, agent.stepZ)
    if (length === 0) return
    const forwardX = agent.stepX / length
    const forwardZ = agent.stepZ / length
    let turn = 0
    let bypass = 0
    let touches = false
    for (let i = 0; i < this.#near.count; i++) {
      const other = this.#near.found[i]
      const x = other.feet.x - agent.feet.x
      const z = other.feet.z - agent.feet.z
      const ahead = x * forwardX + z * forwardZ
      const aside = x * forwardZ - z * forwardX
      const spacing = (agent.radius + other.radius) * SPACING
      if (shareGoal(agent, other) && other.maxStep > 0) {
        // It follows those that walk to its goal, and keeps off the back of those that have gathered there.
        if (!stands(other) || other.distance >= agent.distance) continue
        touches ||= lengthOf(x, z) < spacing + length * 2
        if (ahead > 0 && other.distance > spacing) bypass -= (Math.sign(aside) || 1) * 0.5
        continue
      }
      const closing = length - (other.lastStepX * forwardX + other.lastStepZ * forwardZ)
      if (ahead <= 0 || ahead > agent.distance || Math.abs(aside) >= spacing || closing < length / 4) continue
      const urgency = (spacing - Math.abs(aside)) / Math.max(ahead - spacing / 2, spacing / 2)
      turn += aside > spacing / 64 ? -urgency : urgency
    }
    if (!touches) turn += bypass
    if (turn === 0) return
    turn = Math.max(-1.5, Math.min(1.5, turn))
    const scale = length / lengthOf(1, turn)
    agent.stepX = (forwardX + forwardZ * turn) * scale
    agent.stepZ = (forwardZ - forwardX * turn) * scale
  }

  /**
   * Takes an agent round those that stand between it and their common goal, so that a crowd gathers on all sides. Where
   * it can get no nearer it waits, so that the crowd comes to rest. Says whether it waits.
   */
  #queue(agent: Agent): boolean {
    const { feet, spot, stepX, stepZ } = agent
    const length = lengthOf(stepX, stepZ)
    for (let i = 0; i < this.#near.count; i++) {
      const other = this.#near.found[i]
      const least = (agent.radius + other.radius) * SPACING * (stands(other) ? TOO_NEAR : 1)
      if (lengthOf(other.feet.x - feet.x, other.feet.z - feet.z) < least && givesWay(agent, other)) return false
    }
    const blocker = length > 0 ? this.#blockerOf(agent, stepX, stepZ, undefined) : undefined
    if (!blocker) return false
    const x = blocker.feet.x - feet.x
    const z = blocker.feet.z - feet.z
    const scale = ((x * stepZ - z * stepX > 0 ? 1 : -1) * length) / lengthOf(x, z)
    const roundX = -z * scale
    const roundZ = x * scale
    const waits =
      blocker.distance < blocker.radius ||
      this.#blockerOf(agent, roundX, roundZ, blocker) !== undefined ||
      !agent.planner!.walker.cast(spot, spot.x + roundX, spot.z + roundZ)
    agent.stepX = waits ? 0 : roundX
    agent.stepZ = waits ? 0 : roundZ
    return waits
  }

  /** Of those that stand on the way to the same goal and that a step would run into, the one most straight ahead. */
  #blockerOf(agent: Agent, stepX: number, stepZ: number, except: Agent | undefined): Agent | undefined {
    let blocker: Agent | undefined
    let most = 0
    for (let i = 0; i < this.#near.count; i++) {
      const other = this.#near.found[i]
      const x = other.feet.x - agent.feet.x
      const z = other.feet.z - agent.feet.z
      const ahead = x * stepX + z * stepZ
      if (ahead <= most || lengthOf(x - stepX, z - stepZ) >= (agent.radius + other.radius) * SPACING) continue
      if (other === except || !stands(other) || !shareGoal(agent, other) || !givesWay(agent, other)) continue
      blocker = other
      most = ahead
    }
    return blocker
  }

  /** Shortens or reverses a step, so that it ends clear of where those with the right of way will be. */
  #giveWay(agent: Agent): void {
    const { feet, maxStep } = agent
    let x = agent.stepX
    let z = agent.stepZ
    let isClear = false
    for (let round = 0; round < ROUNDS && !isClear; round++) {
      isClear = true
      for (let i = 0; i < this.#near.count; i++) {
        const other = this.#near.found[i]
        const { lastStepX, lastStepZ } = other
        const spacing = (agent.radius + other.radius) * SPACING
        const fromX = feet.x + x - other.feet.x - lastStepX
        const fromZ = feet.z + z - other.feet.z - lastStepZ
        if (fromX * fromX + fromZ * fromZ >= spacing * spacing) continue
        const gap = lengthOf(fromX, fromZ)
        const yields = givesWay(agent, other)
        const depth = yields ? spacing - gap : round === 0 ? Math.min(maxStep / 4, spacing * SQUEEZE - gap) : 0
        if (depth <= spacing * 1e-4) continue
        // Two on one spot part along a line that their numbers choose.
        const awayX = gap > 0 ? fromX / gap : (agent.entity & 1) * 1.2 - 0.6
        const awayZ = gap > 0 ? fromZ / gap : (agent.entity & 2) * 0.8 - 0.8
        x += awayX * depth
        z += awayZ * depth
        isClear = false
        // Out of the way of one that comes at it, it also steps aside, or it would be driven along.
        if (!yields || round > 0 || shareGoal(agent, other) || awayX * lastStepX + awayZ * lastStepZ <= 0) continue
        const share = (awayX * lastStepZ - awayZ * lastStepX >= 0 ? 1 : -1) * Math.min(1, depth / maxStep)
        x += lastStepZ * share
        z -= lastStepX * share
      }
    }
    const length = lengthOf(x, z)
    const scale = length > maxStep ? maxStep / length : 1
    agent.stepX = x * scale
    agent.stepZ = z * scale
  }
}

function stands({ lastStepX, lastStepZ }: Agent): boolean {
  return lastStepX === 0 && lastStepZ === 0
}

function shareGoal(a: Agent, b: Agent): boolean {
  return a.hasGoal && b.hasGoal && a.goal.x === b.goal.x && a.goal.y === b.goal.y && a.goal.z === b.goal.z
}

/** Those that rest go last, so that they make way. */
function byTurn(a: Agent, b: Agent): number {
  return +a.isResting - +b.isResting || a.distance - b.distance || a.entity - b.entity
}

function givesWay(agent: Agent, other: Agent): boolean {
  // One that is only for show gives way to the simulation, which takes no notice of it.
  if (other.maxStep === 0 || !other.planner || (agent.entity < 0 && other.entity > 0)) return true
  if (agent.isPushed || other.isPushed || !shareGoal(agent, other)) return other.hasMoved
  return (agent.distance - other.distance || agent.entity - other.entity) > 0
}
