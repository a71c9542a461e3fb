import { NearbyWalls } from './nearby-walls.js'
import type { NavMap } from './nav-map.js'

/** Bits of `traits`. */
export const AVOIDS = 1
export const HAS_BODY = 2
export const HAS_GOAL = 4
export const ARRIVED = 8
export const REACHABLE = 16
/** The crowd has changed the agent's step. */
export const DEFLECTED = 32
/** The agent's step takes it past the end of its leg, the first straight stretch of its path. */
export const ROUNDS_CORNER = 64
export const KNOCKED = 128
/** Its `CharacterBody` has a shape, which others cannot squeeze past. */
export const SOLID = 256
/** It is at the end of its path, whether or not that is at its goal. */
export const AT_END = 512
/** `RightOfWay` steers it, and `Crowd` does not. */
export const CONTENDS = 1024
/** `Crowd` has not got it past an agent with another goal. */
export const STALLED = 2048
/** It has no goal, is at the end of its path, or waits in the crowd round its goal. */
export const SETTLED = 4096
/** It waits farther from its goal than a compact crowd would reach. */
export const OUTLYING = 8192

/** The working numbers of one tick, a row per agent, on the collision plane. Steps are in units per tick. */
export class AgentTable {
  count = 0
  /** The length of the tick, in seconds. */
  dt = 0.5
  tick = 0
  readonly nearbyWalls: NearbyWalls
  readonly traits: Uint16Array
  readonly navMaps: (NavMap | undefined)[] = []
  /** Where the agent is or, if that is in a wall, the nearest open place. */
  readonly x: Float64Array
  readonly y: Float64Array
  /** The move from where the agent is to (`x`, `y`). */
  readonly escapeX: Float64Array
  readonly escapeY: Float64Array
  readonly radius: Float64Array
  /** The shape of a solid agent: half the extent of an upright box, and how far it stands out all round that. */
  readonly halfX: Float64Array
  readonly halfY: Float64Array
  readonly rounding: Float64Array
  /** How far the centre of a solid agent is from the point of it that is to reach the goal. */
  readonly offsetX: Float64Array
  readonly offsetY: Float64Array
  readonly passingSince: Float64Array
  /** The longest step that its speed allows. */
  readonly maxStep: Float64Array
  readonly goalX: Float64Array
  readonly goalY: Float64Array
  /** The length of its path. Of two agents with one goal, the one with the shorter path goes first. */
  readonly distance: Float64Array
  /** The direction of its leg, of unit length or zero. */
  readonly headingX: Float64Array
  readonly headingY: Float64Array
  /** Where its leg ends. */
  readonly cornerX: Float64Array
  readonly cornerY: Float64Array
  readonly stepX: Float64Array
  readonly stepY: Float64Array
  readonly lastStepX: Float64Array
  readonly lastStepY: Float64Array

  constructor(readonly capacity: number) {
    const column = (): Float64Array => new Float64Array(capacity)
    this.nearbyWalls = new NearbyWalls(capacity)
    this.traits = new Uint16Array(capacity)
    this.x = column()
    this.y = column()
    this.escapeX = column()
    this.escapeY = column()
    this.radius = column()
    this.halfX = column()
    this.halfY = column()
    this.rounding = column()
    this.offsetX = column()
    this.offsetY = column()
    this.passingSince = column()
    this.maxStep = column()
    this.goalX = column()
    this.goalY = column()
    this.distance = column()
    this.headingX = column()
    this.headingY = column()
    this.cornerX = column()
    this.cornerY = column()
    this.stepX = column()
    this.stepY = column()
    this.lastStepX = column()
    this.lastStepY = column()
  }

  /** Starts a tick with `count` agents, all standing still. */
  reset(count: number): void {
    this.count = count
    this.stepX.fill(0, 0, count)
    this.stepY.fill(0, 0, count)
    this.headingX.fill(0, 0, count)
    this.headingY.fill(0, 0, count)
    this.distance.fill(0, 0, count)
    this.maxStep.fill(0, 0, count)
  }

  /** Appends the agents of another table as ones that take no step, so that the crowd only goes round them. */
  addStanding(other: AgentTable): void {
    for (let from = 0; from < other.count; from++) {
      const row = this.count++
      this.traits[row] = other.traits[from] & (AVOIDS | SOLID)
      this.x[row] = other.x[from]
      this.y[row] = other.y[from]
      this.radius[row] = other.radius[from]
      this.halfX[row] = other.halfX[from]
      this.halfY[row] = other.halfY[from]
      this.rounding[row] = other.rounding[from]
      this.goalX[row] = other.goalX[from]
      this.goalY[row] = other.goalY[from]
      this.lastStepX[row] = other.lastStepX[from]
      this.lastStepY[row] = other.lastStepY[from]
      this.maxStep[row] = 0
    }
  }
}
