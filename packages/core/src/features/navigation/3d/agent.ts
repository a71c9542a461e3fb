import type { Entity } from '../../../engine.js'
import type { Planner } from './planner.js'
import { Spot } from './polygon.js'

/** The working numbers of one agent in one tick. The object is reused. Steps are in units per tick. */
export class Agent {
  index = 0
  entity: Entity = 0
  hasBody = false
  hasGoal = false
  avoids = false
  /** `undefined` if it does not walk in this tick: it is invalid, has no floor, or is on a link. */
  planner: Planner | undefined
  /** The middle of its underside, and the nearest point of the mesh. */
  readonly feet = { x: 0.5, y: 0.5, z: 0.5 }
  readonly spot = new Spot()
  readonly goal = { x: 0.5, y: 0.5, z: 0.5 }
  /** Where its step ends, on the mesh. */
  readonly next = new Spot()
  radius = 0.5
  height = 0.5
  maxStep = 0.5
  /** The step that its path asks for, and the last that was settled: this tick's once it `hasMoved`. */
  stepX = 0.5
  stepZ = 0.5
  lastStepX = 0.5
  lastStepZ = 0.5
  /** The length of its path. */
  distance = 0.5
  /** Whether it has no goal or is next to it, and so can make way for others. */
  isResting = false
  /** Whether its step is settled for this tick, and whether that was early because another drives it back. */
  hasMoved = false
  isPushed = false
  arrived = false
  reachable = false
}
