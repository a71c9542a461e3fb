import type { Entity } from '../../../engine.js'
import type { Triangles } from '../../../formats.js'
import type { ColliderValues } from './collider-schema.js'

/** Which body component a body has. A collider with none at or above it is `'static'`. */
export type BodyKind = 'static' | 'area' | 'kinematic' | 'character' | 'rigid'

/** An entity with a body component, or with a collider and no body above it. */
export interface BodyInfo {
  readonly entity: Entity
  /** The entity's index. */
  readonly index: number
  readonly kind: BodyKind
  /** Its own collider and those of its descendants, oldest first. Invalid ones are listed too. */
  readonly colliders: readonly ColliderInfo[]
}

/** A `Collider` as physics has read it. A change to its values or its body replaces this object with another. */
export interface ColliderInfo {
  readonly entity: Entity
  /** The entity's index. */
  readonly index: number
  /** A copy of the component's fields. */
  readonly values: Readonly<ColliderValues>
  /** The body that it belongs to. */
  readonly body: BodyInfo
  /** Stands for its `layer`. Ids hold within one world, and depend on its history, so do not save them. */
  readonly layerId: number
  /** Stands for its `mask`, in the same way. */
  readonly maskId: number
}

/** A convex polygon or a circle. It is rotated and scaled as in the world, but relative to its entity's position. */
export interface ConvexPart {
  /** x, y pairs, counter-clockwise. A circle has one: its centre. */
  readonly vertices: readonly number[]
  /** For the edge that starts at each vertex: the x and y of its outward normal, and its offset along that. */
  readonly faces: readonly number[]
  /** Of a circle; 0 for a polygon. */
  readonly radius: number
}

/** The shape of a 2D collider, on the collision plane. Its numbers may change when the entity turns or is scaled. */
export interface ColliderGeometry {
  /** Together they cover the shape. There are none where it is scaled flat. */
  readonly parts: readonly ConvexPart[]
  /** Its bounds, relative to its entity's position: min x, min y, max x, max y. */
  readonly box: readonly number[]
}

/** The shape of a 3D collider, as triangles. A sphere or capsule has 24 sides. */
export interface ColliderSurface {
  /** They may be shared with other colliders, and may wind either way. */
  readonly triangles: Triangles
  /** Takes the triangles to world space. It has `MATRIX_SIZE` numbers. */
  readonly matrix: Float64Array
  /** Whether it is convex and solid inside. Otherwise it is only its triangles. */
  readonly isConvex: boolean
}
