import { grown } from '../../../engine.js'
import type { Agent } from './agent.js'
import { lengthOf } from './polygon.js'

/** Agents keep this many times the sum of their radii apart, so that bodies have room to move. */
const SPACING = 1.08
/** An agent starts to go round another when they are this many times their spacing apart. */
const LOOK_AHEAD = 2.5
/** One that has the right of way holds back only where it would come nearer than this share of the spacing. */
const SQUEEZE = 0.85
const ROUNDS = 3

/**
 * Keeps agents apart. Of any two, one has the right of way, and the other stays out of where that one is about to be,
 * backing off if it has to. So the agent at the head of a crowd can always move, and a crowd cannot jam.
 */
export class Avoidance {
  /** A hash table of squares on the ground: the first agent in each, and the next after each agent, or -1. */
  #heads = new Int32Array(0)
  #links: Int32Array = new Int32Array(0)
  #squareSize = 0.5
  readonly #order: Agent[] = []
  readonly #near: Agent[] = []
  #nearCount = 0

  /** Sets `next` for the first `moving` agents. The others are only gone round. */
  moveAll(agents: readonly Agent[], moving: number, count: number): void {
    const order = this.#order
    this.#fill(agents, count)
    order.length = 0
    for (let row = 0; row < moving; row++) if (agents[row].planner) order.push(agents[row])
    order.sort(byRightOfWay)
    for (let i = 0; i < order.length; i++) {
      const agent = order[i]
      this.#nearCount = 0
      if (agent.avoids && agent.maxStep > 0) this.#findNear(agent, agents)
      this.#move(agent)
    }
  }

  #fill(agents: readonly Agent[], count: number): void {
    if (count * 2 > this.#heads.length) this.#heads = new Int32Array(1 << (33 - Math.clz32(count)))
    if (count > this.#links.length) this.#links = grown(this.#links, count)
    this.#heads.fill(-1)
    let radius = 0
    for (let row = 0; row < count; row++) if (agents[row].avoids) radius = Math.max(radius, agents[row].radius)
    this.#squareSize = radius * 2 * SPACING * LOOK_AHEAD
    for (let row = 0; row < count; row++) {
      const { avoids, feet } = agents[row]
      if (!avoids) continue
      const slot = this.#slotOf(Math.floor(feet.x / this.#squareSize), Math.floor(feet.z / this.#squareSize))
      this.#links[row] = this.#heads[slot]
      this.#heads[slot] = row
    }
  }

  #slotOf(x: number, z: number): number {
    return (Math.imul(x, 73_856_093) ^ Math.imul(z, 19_349_663)) & (this.#heads.length - 1)
  }

  /** The order of the result does not depend on the size of the table, since each square gives only its own agents. */
  #findNear(agent: Agent, agents: readonly Agent[]): void {
    const size = this.#squareSize
    const { x, y, z } = agent.feet
    const middleX = Math.floor(x / size)
    const middleZ = Math.floor(z / size)
    for (let squareX = middleX - 1; squareX <= middleX + 1; squareX++) {
      for (let squareZ = middleZ - 1; squareZ <= middleZ + 1; squareZ++) {
        for (let row = this.#heads[this.#slotOf(squareX, squareZ)]; row >= 0; row = this.#links[row]) {
          const other = agents[row]
          const { feet } = other
          const range = (agent.radius + other.radius) * SPACING * LOOK_AHEAD
          if (other === agent || (feet.x - x) * (feet.x - x) + (feet.z - z) * (feet.z - z) > range * range) continue
          if (feet.y >= y + agent.height || y >= feet.y + other.height) continue
          if (Math.floor(feet.x / size) === squareX && Math.floor(feet.z / size) === squareZ)
            this.#near[this.#nearCount++] = other
        }
      }
    }
  }

  #move(agent: Agent): void {
    const { spot, next } = agent
    const { walker } = agent.planner!
    if (this.#nearCount > 0) {
      this.#steer(agent)
      this.#giveWay(agent)
    }
    next.set(spot, spot.polygon)
    if (agent.stepX !== 0 || agent.stepZ !== 0) walker.slide(next, spot.x + agent.stepX, spot.z + agent.stepZ)
    agent.stepX = next.x - spot.x
    agent.stepZ = next.z - spot.z
  }

  /** Turns an agent's step aside from those that it would run into. Two that meet head on both keep to one hand. */
  #steer(agent: Agent): void {
    const length = lengthOf(agent.stepX, agent.stepZ)
    if (length === 0) return
    const forwardX = agent.stepX / length
    const forwardZ = agent.stepZ / length
    let turn = 0
    for (let i = 0; i < this.#nearCount; i++) {
      const other = this.#near[i]
      // Those with one goal queue up instead.
      if (shareGoal(agent, other) && other.maxStep > 0) continue
      const x = other.feet.x - agent.feet.x
      const z = other.feet.z - agent.feet.z
      const ahead = x * forwardX + z * forwardZ
      const aside = x * forwardZ - z * forwardX
      const spacing = (agent.radius + other.radius) * SPACING
      const closing = length - (other.lastStepX * forwardX + other.lastStepZ * forwardZ)
      if (ahead <= 0 || ahead > agent.distance || Math.abs(aside) >= spacing || closing < length / 4) continue
      const urgency = (spacing - Math.abs(aside)) / Math.max(ahead - spacing / 2, spacing / 2)
      turn += aside > spacing / 64 ? -urgency : urgency
    }
    if (turn === 0) return
    turn = Math.max(-1.5, Math.min(1.5, turn))
    const scale = length / lengthOf(1, turn)
    agent.stepX = (forwardX + forwardZ * turn) * scale
    agent.stepZ = (forwardZ - forwardX * turn) * scale
  }

  /** Shortens or reverses a step, so that it ends clear of where those with the right of way will be. */
  #giveWay(agent: Agent): void {
    const { feet, maxStep } = agent
    const wantedX = agent.stepX
    const wantedZ = agent.stepZ
    let x = wantedX
    let z = wantedZ
    let isQueuing = false
    let isInTheWay = false
    let isClear = false
    for (let round = 0; round < ROUNDS && !isClear; round++) {
      isClear = true
      for (let i = 0; i < this.#nearCount; i++) {
        const other = this.#near[i]
        const spacing = (agent.radius + other.radius) * SPACING
        const fromX = feet.x - other.feet.x - other.stepX
        const fromZ = feet.z - other.feet.z - other.stepZ
        if ((fromX + x) * (fromX + x) + (fromZ + z) * (fromZ + z) >= spacing * spacing) continue
        const gap = lengthOf(fromX + x, fromZ + z)
        const yields = givesWay(agent, other)
        const depth = yields ? spacing - gap : round === 0 ? Math.min(maxStep / 4, spacing * SQUEEZE - gap) : 0
        if (depth <= spacing * 1e-4) continue
        // Two on one spot part along a line that their numbers choose.
        const awayX = gap > 0 ? (fromX + x) / gap : (agent.entity % 2) * 1.2 - 0.6
        const awayZ = gap > 0 ? (fromZ + z) / gap : (agent.entity & 2) * 0.8 - 0.8
        x += awayX * depth
        z += awayZ * depth
        isClear = false
        if (!yields) continue
        isQueuing ||= shareGoal(agent, other) && other.stepX === 0 && other.stepZ === 0
        isInTheWay ||= lengthOf(fromX, fromZ) < spacing * (other.stepX === 0 && other.stepZ === 0 ? 0.95 : 0.99)
        // Out of the way of one that comes at it, it also steps aside, or it would be driven along.
        const across = awayX * other.stepZ - awayZ * other.stepX
        if (round > 0 || shareGoal(agent, other) || awayX * other.stepX + awayZ * other.stepZ <= 0) continue
        const share = (across >= 0 ? 1 : -1) * Math.min(1, depth / maxStep)
        x += other.stepZ * share
        z -= other.stepX * share
      }
    }
    const length = lengthOf(x, z)
    const progress = x * wantedX + z * wantedZ
    // One that can hardly gain on its goal waits, so that a crowd comes to rest.
    const waits = isQueuing && !isInTheWay && progress < (wantedX * wantedX + wantedZ * wantedZ) * 0.3
    const scale = waits ? 0 : length > maxStep ? maxStep / length : 1
    agent.stepX = x * scale
    agent.stepZ = z * scale
  }
}

function shareGoal(a: Agent, b: Agent): boolean {
  return a.hasGoal && b.hasGoal && a.goal.x === b.goal.x && a.goal.y === b.goal.y && a.goal.z === b.goal.z
}

function byRightOfWay(a: Agent, b: Agent): number {
  return a.distance - b.distance || a.entity - b.entity
}

function givesWay(agent: Agent, other: Agent): boolean {
  // One that is only for show gives way to the simulation, which takes no notice of it.
  if (other.maxStep === 0 || !other.planner || (agent.entity < 0 && other.entity > 0)) return true
  if (agent.isResting !== other.isResting && !shareGoal(agent, other)) return agent.isResting
  return byRightOfWay(agent, other) > 0
}
