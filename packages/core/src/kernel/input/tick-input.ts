// All that one tick can learn from outside its world, as plain data. Replays and rewinds store it, and feed it back.

import type { Entity } from '../ecs/entities.js'
import type { Vec3 } from '../ecs/fields.js'

/** An action or control as one tick sees it. `x` and `y` are not yet limited to unit length. */
export interface ControlSample {
  readonly name: string
  readonly x: number
  readonly y: number
  readonly held: boolean
  readonly pressed: boolean
  readonly released: boolean
}

/** The pointer, in the units of `input.pointer`, and the way that the camera faces. */
export interface PointerSample {
  x: number
  y: number
  dx: number
  dy: number
  wheel: number
  locked: boolean
  /** The camera's rotation about +Y, in radians, where 0 looks down -Z. */
  yaw: number
}

export const PICK_KINDS = ['click', 'hover', 'grab', 'drag', 'drop'] as const

/**
 * What the pointer did to an entity. A `grab` starts a drag of its entity. A `drag` moves that on and a `drop` ends it, and
 * their entity is what lies under the pointer. Entity 0 is nothing.
 */
export interface PointerPick {
  readonly kind: (typeof PICK_KINDS)[number]
  /** The simulated entity that it counts for, or 0 if there is none. */
  readonly target: Entity
  /** The one that is drawn there: `target`, or a presentation-only descendant. */
  readonly drawn: Entity
  /** In world space. */
  readonly point: Readonly<Vec3>
  /** The name of the model's object or node there, or `''`. */
  readonly part: string
}

/** How one frame looked at the world. */
export interface ScreenSample {
  /** In CSS pixels. */
  width: number
  height: number
  /** The camera's place and its unit axes, in world space. It looks against `back`. */
  position: Vec3
  right: Vec3
  up: Vec3
  back: Vec3
  /** The nearest and farthest that it sees, in units ahead. */
  near: number
  far: number
  /** From the camera's space to the screen: a 4 x 4 matrix, column by column. */
  projection: number[]
}

/** The whole input of one tick. What it leaves out is idle. */
export interface TickInput {
  /** The actions and controls that are not idle. Bindings are already resolved: a key here does not drive its action. */
  readonly controls: readonly ControlSample[]
  readonly pointer?: Readonly<PointerSample>
  /** The clicks, hovers and drags that become the tick's events. */
  readonly picks?: readonly PointerPick[]
  /** What `screenToWorld` and its like use. It is there only if the tick called one of them. */
  readonly screen?: ScreenSample | undefined
}

/**
 * Is called before each tick, and gives its input, or `undefined` for the player's. Frames still get the player's, and
 * the first tick that does so again gets the presses and releases that lead to how the devices really are.
 */
export type InputSource = () => TickInput | undefined
