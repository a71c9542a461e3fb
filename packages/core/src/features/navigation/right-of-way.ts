import { grown } from '../../engine.js'
import { CONTENDS, DEFLECTED, OUTLYING, ROUNDS_CORNER, SETTLED, type AgentTable } from './agent-table.js'
import { Contacts } from './contacts.js'
import { giveWay, isHeldUp } from './giving-way.js'
import { isAheadInQueue, PassingOrder } from './passing-order.js'
import { BLOCKED, StepLimiter } from './step-limiter.js'
import { Segment } from './walls.js'

/** What is decided about an agent in this tick. */
const UNDECIDED = 0
const GOES_ON = 1
const GIVES_WAY = 2
/** It was asked to give way, and has no room to. */
const CORNERED = 3

/** An agent asks for room when its step would leave less than this share of two radii between it and another. */
const ELBOW_ROOM = 0.05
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
  /** Its step before that was cut to the room there is. */
  #wishX: Float64Array = new Float64Array(0)
  #wishY: Float64Array = new Float64Array(0)
  #isFinal: Uint8Array = new Uint8Array(0)

  adjustSteps(agents: AgentTable): void {
    const order = this.#order
    if (!order.gather(agents)) return
    const { count, traits } = agents
    this.#queue = grown(this.#queue, count)
    this.#states = grown(this.#states, count).fill(UNDECIDED)
    this.#pushers = grown(this.#pushers, count).fill(-1)
    this.#ranks = grown(this.#ranks, count)
    this.#wishX = grown(this.#wishX, count)
    this.#wishY = grown(this.#wishY, count)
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
    const { stepX, stepY, maxStep, radius } = agents
    const least = isHeldUp(agents, row) ? 0 : maxStep[row] * STANDSTILL
    for (let i = 0; i < count; i++) {
      const other = rows[i]
      if (this.#states[other] !== UNDECIDED || this.#pushers[other] >= 0 || maxStep[other] === 0) continue
      const closing = stepX[row] * normalX[i] + stepY[row] * normalY[i]
      if (closing <= Math.max(least, gaps[i] - (radius[row] + radius[other]) * ELBOW_ROOM)) continue
      if (this.#states[row] === GOES_ON && isAheadInQueue(agents, row, other)) continue
      this.#pushers[other] = row
      this.#ranks[other] = this.#ranks[row]
      this.#queue[this.#end++] = other
    }
  }

  #giveWay(agents: AgentTable, row: number): void {
    const { count, rows, normalX, normalY, gaps } = this.#contacts
    const { stepX, stepY, maxStep } = agents
    const pusher = this.#pushers[row]
    let at = -1
    for (let i = 0; i < count; i++) {
      const other = rows[i]
      const isLeaving = stepX[other] * normalX[i] + stepY[other] * normalY[i] > 0
      const stays = maxStep[other] === 0 || (this.#states[other] !== UNDECIDED && !isLeaving)
      this.#step.limits[i] = stays ? Math.max(0, gaps[i]) : Infinity
      if (other === pusher) at = i
    }
    const hasRoom = at < 0 || giveWay(agents, row, this.#contacts, at, this.#step)
    this.#states[row] = hasRoom ? GIVES_WAY : CORNERED
    if (hasRoom || this.#ranks[row] === 0 || agents.traits[row] & SETTLED) return
    const isInLane = stepX[pusher] * normalX[at] + stepY[pusher] * normalY[at] < maxStep[pusher] / -2
    if (isInLane) agents.passingSince[row] = this.#ranks[row] - 1 || -1
  }

  /** Cuts an agent's step to the gaps round it, less what others have taken of those. */
  #fitStep(agents: AgentTable, row: number): void {
    const { stepX, stepY, lastStepX, lastStepY, maxStep } = agents
    const contacts = this.#contacts
    const step = this.#step
    this.#isFinal[row] = 1
    this.#wishX[row] = stepX[row]
    this.#wishY[row] = stepY[row]
    if (stepX[row] === 0 && stepY[row] === 0) return
    contacts.find(agents, row)
    const { count, rows, normalX, normalY, gaps } = contacts
    let isHeld = false
    for (let i = 0; i < count; i++) {
      const other = rows[i]
      const taken = this.#isFinal[other] * Math.max(0, -(stepX[other] * normalX[i] + stepY[other] * normalY[i]))
      // It keeps back from one that is coming its way, or it would step forwards and give way by turns.
      const coming = this.#isFinal[other] * -(this.#wishX[other] * normalX[i] + this.#wishY[other] * normalY[i])
      step.limits[i] = coming > maxStep[other] * BLOCKED ? 0 : Math.max(0, gaps[i] - taken)
      isHeld ||= stepX[row] * normalX[i] + stepY[row] * normalY[i] > step.limits[i]
    }
    const isTurningBack = count > 0 && stepX[row] * lastStepX[row] + stepY[row] * lastStepY[row] <= 0
    if (!isHeld && !isTurningBack) return
    step.x = stepX[row]
    step.y = stepY[row]
    // Just before a corner the wall leaves little of a step, and the agent needs that little to get round.
    const least = agents.traits[row] & ROUNDS_CORNER ? 0 : Math.min(maxStep[row] * STANDSTILL, step.length / 2)
    if (this.#states[row] === GOES_ON && agents.traits[row] & OUTLYING) this.#skirtCrowd()
    else if (this.#states[row] === GOES_ON) this.#steerRound(agents, row)
    step.ease(agents, row)
    step.limit(agents, row)
    const moves = +(step.length > least)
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
      if (open === 0 || side === -open) return
      side = open
      if (closing > step.limits[i]) blocker = i
    }
    if (blocker < 0) return
    step.x = -normalY[blocker] * side * length
    step.y = normalX[blocker] * side * length
  }

  /** Turns the step to the left until it clears all that are ahead. Otherwise a crowd of boxes would grow a long tail. */
  #skirtCrowd(): void {
    const { count, normalX, normalY } = this.#contacts
    const step = this.#step
    const { x, y, length } = step
    let least = Infinity
    for (let i = 0; i < count; i++) {
      const headway = y * normalX[i] - x * normalY[i]
      if (x * normalX[i] + y * normalY[i] <= length * BLOCKED || headway >= least) continue
      least = headway
      step.x = -normalY[i] * length
      step.y = normalX[i] * length
    }
  }

  /** 1 to pass another agent on the left, and -1 on the right: the shorter way that is open. 0 if neither is. */
  #openSide({ x, y, radius, headingX, headingY, navMaps }: AgentTable, row: number, other: number): number {
    const side = headingX[row] * (y[other] - y[row]) - headingY[row] * (x[other] - x[row]) < 0 ? 1 : -1
    const point = this.#point
    for (let way = 1; way >= -1; way -= 2) {
      const across = (radius[row] + radius[other]) * side * way
      point.x = point.toX = x[other] - headingY[row] * across
      point.y = point.toY = y[other] + headingX[row] * across
      if (navMaps[row]!.walls.isClear(point)) return side * way
    }
    return 0
  }
}
