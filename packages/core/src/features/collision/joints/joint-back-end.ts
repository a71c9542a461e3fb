// What joints need of a space. All is in world space and world units, so a 2D back end projects it onto its plane.

import type { Entity, Quat, Vec3 } from '../../../engine.js'

/** The steps in which Rapier solves a tick for bodies with no joint. */
export const BASE_SUBSTEPS = 4

/** A joint's place and axes. It slides along X and turns about Z, which in 2D is the world's third axis. */
export interface Frame {
  readonly position: Vec3
  readonly quaternion: Quat
}

/** A way to move or turn, in the partner's frame. A 2D back end ignores `z`, `turnX` and `turnY`. */
export type JointAxis = 'x' | 'y' | 'z' | 'turnX' | 'turnY' | 'turnZ'

/** It applies `stiffness * (target - position) + damping * (speed - velocity)`, up to `maxForce`. */
export interface Motor {
  readonly target: number
  readonly speed: number
  readonly stiffness: number
  readonly damping: number
  readonly maxForce: number
  /** Whether that sum is a force. Otherwise it is an acceleration. */
  readonly isForce: boolean
}

export interface Constraint {
  /** The partner's, then the joint's own. An end with no `rigid` gets a stand-in, which `follow` moves. */
  readonly ends: readonly { readonly rigid: Entity; readonly frame: Frame }[]
  readonly locked: readonly JointAxis[]
  /** Whether nothing is locked, and `x` means the distance between the ends. */
  readonly isDistance: boolean
  /** Whether two rigid bodies collide. For other pairs the space asks `Joints.separates`. */
  readonly collide: boolean
  /** The fewest steps that its rigid bodies add to `BASE_SUBSTEPS`. */
  readonly extraSubsteps: number
}

/** A constraint in a back end, as plain data. It is saved, and so can be older than the back end's present state. */
export interface JointHandles {
  readonly joint: number
  /** The body at each end, its own or a stand-in. */
  readonly bodies: readonly number[]
}

export interface JointBackEnd {
  readonly dimensions: 2 | 3
  readonly unitsPerMetre: number
  /** Gives `undefined` while a rigid body is not there yet. */
  create(constraint: Constraint): JointHandles | undefined
  /** False once the constraint has gone with one of its bodies. */
  has(handles: JointHandles): boolean
  /** Removes whatever is left of it. */
  remove(handles: JointHandles): void
  setLimits(handles: JointHandles, axis: JointAxis, min: number, max: number): void
  setMotor(handles: JointHandles, axis: JointAxis, motor: Motor): void
  /** Moves the stand-in at an end during the next step, or at once. */
  follow(handles: JointHandles, end: number, frame: Frame, isJump: boolean): void
  /** The stand-in at an end does not move in the next step. A back end needs it only if that would keep bodies awake. */
  rest?(handles: JointHandles, end: number): void
  wake(handles: JointHandles): void
  /** Whether the last step moved a rigid body. */
  hasMoved(rigid: Entity): boolean
  /** Has the space ask `Joints.separates` about the contacts of a rigid body. It is called before each step. */
  filterContacts(rigid: Entity): void
  /**
   * The static colliders that jam a rigid body on a hinge, as `isJam` tells. Gives `undefined` while some
   * collider has yet to get its shape.
   */
  findJams(rigid: Entity, hinge: Frame): Entity[] | undefined
}
