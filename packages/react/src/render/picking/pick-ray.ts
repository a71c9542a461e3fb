import { Ray, Vector3, type Camera, type Object3D } from 'three'
import { byAge, type Entity } from '#core'
import { pickSurface } from './pick-object.js'
import { forEachDrawnObject } from './surfaces.js'

/** An overlay that lies on a solid surface, to within this share of the distance, is drawn over it. */
const SAME_DEPTH = 1e-6

/** A line of sight, and the nearest thing found on it so far. A drawer's `pick` gets one. */
export class PickRay {
  /** In world space. It starts on the camera's near plane, since nothing before that is drawn. */
  readonly ray = new Ray()
  /** How far along `ray` a hit still counts: up to the nearest thing found, or else to the far plane. */
  distance: number
  /** The nearest thing found. Its entity is 0 if it belongs to none. */
  nearest: { readonly distance: number; readonly entity: Entity; readonly part: string | undefined } | undefined
  /** Says which entities to see through. */
  ignores: ((entity: Entity) => boolean) | undefined
  /** Whether to see through overlays too, as a label that asks whether it is covered does. */
  isSolidOnly = false
  /** Whether `nearest` is an overlay, and its rank if it has one. */
  #isOverlay = false
  #rank: number | undefined

  /** `x` and `y` go from -1 to 1, with y up. */
  constructor(
    readonly camera: Camera,
    x: number,
    y: number,
  ) {
    const { origin, direction } = this.ray
    camera.updateWorldMatrix(true, false)
    origin.set(x, y, -1).unproject(camera)
    direction.set(x, y, 0).unproject(camera).sub(origin).normalize()
    this.distance = new Vector3(x, y, 1).unproject(camera).distanceTo(origin) || Infinity
  }

  /** Like `distance`, for `hitOverlay`. It is below zero where overlays do not count. */
  get overlayDistance(): number {
    return this.isSolidOnly ? -1 : this.distance * (1 + SAME_DEPTH)
  }

  /** Says that the ray meets an entity at a distance. It counts only if it is the nearest so far. */
  hit(distance: number, entity: Entity, part?: string): void {
    const limit = this.#isOverlay ? this.distance / (1 + SAME_DEPTH) : this.distance
    if (!(distance >= 0 && distance < limit) || this.ignores?.(entity)) return
    this.#isOverlay = false
    this.#rank = undefined
    this.distance = distance
    this.nearest = { distance, entity, part }
  }

  /**
   * Like `hit`, for something flat that is painted over a solid surface at the same depth, as a sprite is. With the
   * `rank` that a `FlatQueue` gives, it does not count under an overlay at the same depth that is painted later.
   */
  hitOverlay(distance: number, entity: Entity, rank?: number): void {
    if (!(distance >= 0 && distance <= this.overlayDistance) || this.ignores?.(entity)) return
    if (this.#isUnderNearest(distance, entity, rank)) return
    this.#isOverlay = true
    this.#rank = rank
    this.distance = distance
    this.nearest = { distance, entity, part: undefined }
  }

  /** Tests all that is visible in a three.js object as an entity's. A `userData.part` on one names its part. */
  intersect(object: Object3D, entity: Entity): void {
    forEachDrawnObject(object, this.camera, (surface, part) => pickSurface(this, surface, entity, part))
  }

  #isUnderNearest(distance: number, entity: Entity, rank: number | undefined): boolean {
    if (this.#rank === undefined || distance * (1 + SAME_DEPTH) < this.distance) return false
    if (rank === undefined) return true
    return rank === this.#rank ? byAge(entity, this.nearest!.entity) < 0 : rank < this.#rank
  }
}
