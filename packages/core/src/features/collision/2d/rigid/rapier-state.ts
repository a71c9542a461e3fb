// What Playset keeps of each collider and body that it has made in Rapier.

import type { Entity } from '../../../../engine.js'
import type { BodyKind } from '../../shared/collider-info.js'
import type { Contact } from '../../shared/contacts.js'
import { NO_HANDLE } from '../../shared/number-stream.js'
import type { Seam } from './seams.js'

/** A position and an angle on the collision plane. */
export class Pose2D {
  x = 0
  y = 0
  angle = 0
}

/** A collider that is no area. Rapier has a collider for each of its convex parts. */
export class SolidShape {
  readonly parts: SolidPart[] = []
  /** For each part, its radius and vertices in the frame that Rapier moves: a rigid body's, or else `pose`. */
  outline: number[] = []
  /** Where Rapier last got it, unless it is on a rigid body. */
  readonly pose = new Pose2D()
  rigid: Rigid2D | undefined
  /** The body in Rapier that it has to itself, unless it is on a rigid body. */
  ownBody = NO_HANDLE
  /** What it touches. A pair is listed under its rigid side only, and of two rigid ones under the older. */
  readonly pairs: SolvedPair[] = []
  isRemoved = false

  constructor(
    readonly entity: Entity,
    readonly index: number,
    readonly kind: BodyKind,
    /** The entity of its body. */
    readonly body: Entity,
  ) {}
}

export class SolidPart {
  /** Where its outline goes on in a neighbour's, as of `seamsVersion`. */
  seams: readonly Seam[] = []
  seamsVersion = -1

  constructor(
    readonly shape: SolidShape,
    /** Its place among the parts of the shape's geometry. */
    readonly place: number,
    readonly handle: number,
  ) {}
}

/** A `RigidBody` that has a 2D collider. */
export class Rigid2D {
  readonly shapes: SolidShape[] = []
  /** The values of the component's fields, vectors aside, as Rapier last got them. */
  settings: unknown[] = []
  /** The id of its `blockedBy` mask, or `undefined` where each collider's own mask applies. */
  blockedBy: number | undefined
  /** The mass of the characters that stand on it, and its centre in the body's frame. */
  readonly load = { mass: 0, x: 0, y: 0 }
  isRemoved = false

  constructor(
    readonly entity: Entity,
    readonly index: number,
    readonly handle: number,
  ) {}
}

/** Two shapes that Rapier has in contact. `a` is the one that lists the pair. */
export interface SolvedPair {
  readonly a: SolidShape
  readonly b: SolidShape
  readonly contact: Contact
  /** How many pairs of their parts touch. */
  touches: number
  isChanged: boolean
}

export const byEntity = (a: { entity: Entity }, b: { entity: Entity }): number =>
  Math.abs(a.entity) - Math.abs(b.entity)
