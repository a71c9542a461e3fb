import { PlaysetError, type Entity, type Quat, type Vec3 } from '../../../engine.js'
import type { BodyInfo, ColliderInfo, ColliderSurface } from './collider-info.js'
import type { ColliderValues } from './collider-schema.js'
import type { FoundEntities } from './found-entities.js'
import type { Saved3D, SavedContact } from './saved-physics.js'

/** A body, with the list of its colliders open to change. */
export interface Body extends BodyInfo {
  readonly colliders: PlacedCollider[]
}

/** A collider as a space sees it. */
export interface PlacedCollider extends ColliderInfo {
  readonly body: Body
  /** Whether it stands for a simulated collider in the presentation's physics, where it hears of nothing. */
  readonly isMirrored: boolean
  /** The space that it is in. `undefined` if it is invalid, or while its space loads. */
  space: Space | undefined
}

/** Thrown by a space for a collider that it cannot take. The message completes "The Collider of entity 7 ...". */
export class InvalidShape extends PlaysetError {
  constructor(problem: string) {
    super('INVALID_COLLIDER', problem)
  }
}

/** The fields that describe a shape, of a collider or of a query. */
export type ShapeValues = Pick<ColliderValues, 'shape' | 'size' | 'radius' | 'height' | 'points'>

/** A query's shape, and its rotation in world space. */
export interface TurnedShape extends ShapeValues {
  /** Another rotation is always another object. */
  readonly quaternion: Readonly<Quat>
}

/** Says whether a query may find a collider. */
export interface Filter {
  accepts(collider: PlacedCollider): boolean
}

/** What a ray or a cast shape met first. */
export interface RayHit {
  /** The entity of the collider. */
  entity: Entity
  /** Where they touch, in world space. */
  point: Vec3
  /** Away from the surface that was hit. Where a ray starts inside a collider, it points back along the ray. */
  normal: Vec3
  /** How far the ray or the shape got; 0 where it started inside. */
  distance: number
}

/** Draws a line, in world space. */
export type DrawLine = (x1: number, y1: number, z1: number, x2: number, y2: number, z2: number) => void

/** Marks where two colliders touch, with the normal there, in world space. */
export type DrawContact = (x: number, y: number, z: number, normalX: number, normalY: number, normalZ: number) => void

/** A back end: it holds the colliders of one dimension. `add` and `move` may throw `InvalidShape`. */
export interface Space {
  /** A collider that replaces another of its entity within a tick keeps that one's contacts. */
  add(collider: PlacedCollider): void
  /** The collider's world pose may have changed. With `onlyPosition`, its rotation and scale have not. */
  move(collider: PlacedCollider, onlyPosition: boolean): void
  remove(collider: PlacedCollider): void
  /**
   * Called in a restore for a collider whose values and body are unchanged. If it gives false, the collider is removed
   * and added again.
   */
  keep(collider: PlacedCollider): boolean
  /** Whether a step would change nothing, leaving characters aside. */
  readonly isAtRest: boolean
  /** Makes what was spawned or teleported since the last step start its sweep from where it is now. */
  startSweeps(): void
  /** Moves its bodies, and tells `ContactEvents` what touches. */
  step(dt: number): void
  // What a query is given is only lent for the call. `direction` is of unit length.
  raycast(origin: Vec3, direction: Vec3, distance: number, filter: Filter): RayHit | undefined
  shapeCast(shape: TurnedShape, origin: Vec3, direction: Vec3, distance: number, filter: Filter): RayHit | undefined
  overlap(shape: TurnedShape, position: Vec3, filter: Filter, entities: FoundEntities): void
}

/** What the rest of physics knows of the 3D space, whose code loads with Rapier. */
export interface Space3DApi extends Space {
  /** Whether a collider awaits its model. */
  readonly isLoading: boolean
  /** Starts to load the model of an entity's collider, if its shape needs one. */
  prepare(entity: Entity): void
  /** Does the same for every collider, as a restore needs. */
  requestModels(): void
  /** The shape of the collider at an entity index, if it is in this space and has its model. */
  surfaceAt(index: number): ColliderSurface | undefined
  saveContacts(): SavedContact[]
  save(): Saved3D
  /** Throws if Rapier cannot read a save. */
  check(saved: Saved3D): void
  /** Restores the colliders too. `writtenSince` has the indices of the rigid bodies that changed while it loaded. */
  restore(saved: Saved3D | null, writtenSince?: Iterable<number>): void
  dispose(): void
}

/** Whether a shape is made from triangles, and not from a few numbers. */
export function hasTriangles(shape: ShapeValues['shape']): boolean {
  return shape === 'hull' || shape === 'mesh' || shape === 'heightfield'
}

export function is2D(shape: ShapeValues['shape']): boolean {
  return shape === 'rect' || shape === 'circle' || shape === 'polygon'
}

/** Gives the world matrix that an entity index is drawn with. */
export interface DrawnMatrices {
  matrixAt(index: number): Float64Array
}
