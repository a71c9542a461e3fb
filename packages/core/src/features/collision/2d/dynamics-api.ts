import type { Contact } from '../shared/contacts.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Pairs2D } from './pairs-2d.js'
import type { Shapes } from './shapes.js'

/** What the 2D space knows of its rigid bodies, whose code loads with Rapier. Bodies and shapes are entity indices. */
export interface Dynamics2DApi {
  readonly isAtRest: boolean
  /** What rigid bodies touch, areas aside. */
  readonly contacts: Contact[]
  startTick(): void
  /** Tells Rapier what has changed, steps it, and writes the result to the components. */
  step(dt: number): void
  /**
   * A character walks into a rigid body, at `speed` along a direction of unit length. Gives the speed that the body
   * already had along it.
   */
  push(body: number, directionX: number, directionY: number, speed: number, dt: number): number
  save(): unknown
  /** Call it after the shapes and their pairs have been restored. It throws for damaged details. */
  restore(details: unknown): void
  dispose(): void
}

export type CreateDynamics2D = (physics: PhysicsContext, shapes: Shapes, pairs: Pairs2D) => Dynamics2DApi
