import { byAge, cos, sin, type Entity, type Vec3 } from '../../../engine.js'
import type { ColliderGeometry, ConvexPart } from '../shared/collider-info.js'
import type { Filter, RayHit } from '../shared/space.js'
import { POINT, type Geometry2D } from './geometry-2d.js'
import { NarrowPhase2D, toleranceAt } from './narrow-phase-2d.js'
import { Path } from './path.js'
import type { Shapes } from './shapes.js'
import { Side } from './part-side.js'

/**
 * Finds the first collider that a ray or a shape meets. The state of a cast is in fields, so that it allocates only its
 * result. The numbers are no `#` fields, since V8 would box them.
 */
export class Caster2D {
  readonly #narrow = new NarrowPhase2D()
  readonly #path = new Path()
  readonly #ours = new Side()
  readonly #theirs = new Side()
  #parts: readonly ConvexPart[] = []
  #filter!: Filter
  private x = 0
  private y = 0
  private distance = 0
  // The fields below are about the first hit so far. The entity is 0 while there is none.
  private entity: Entity = 0
  private index = 0
  private time = 0
  private reached = 0
  private normalX = 0
  private normalY = 0
  #isInside = false
  #part = POINT
  #otherPart = POINT

  constructor(private readonly shapes: Shapes) {}

  /** `tolerance` is how deep the shape may go into a collider without a hit. */
  cast(
    { parts, box }: ColliderGeometry,
    origin: Vec3,
    direction: Vec3,
    distance: number,
    tolerance: number,
    filter: Filter,
  ): RayHit | undefined {
    const { staticTree, movingTree, upAxis } = this.shapes
    const narrow = this.#narrow
    const path = this.#path
    this.x = origin.x
    this.y = upAxis === 1 ? origin.y : origin.z
    this.distance = distance
    this.entity = 0
    this.#parts = parts
    this.#filter = filter
    narrow.tolerance = tolerance
    narrow.moveX = path.moveX = direction.x
    narrow.moveY = path.moveY = upAxis === 1 ? direction.y : direction.z
    path.minX = this.x + box[0]
    path.minY = this.y + box[1]
    path.maxX = this.x + box[2]
    path.maxY = this.y + box[3]
    path.endAt(distance)
    staticTree.cast(path, this.#visit)
    movingTree.cast(path, this.#visit)
    return this.entity === 0 ? undefined : this.#describeHit(origin, direction)
  }

  readonly #visit = (index: number): void => {
    const { at, geometries, positions } = this.shapes
    const collider = at[index]!
    if (!this.#filter.accepts(collider)) return
    const geometry = geometries[index]!
    const narrow = this.#narrow
    const parts = this.#parts
    narrow.x = this.x - positions[index * 4]
    narrow.y = this.y - positions[index * 4 + 1]
    for (let p = 0; p < parts.length; p++) {
      const part = parts[p]
      for (let o = 0; o < geometry.parts.length; o++) {
        if (!narrow.sweep(part, geometry.parts[o])) continue
        const isInside =
          narrow.time < 0 &&
          (narrow.gap < -Math.abs(narrow.tolerance) ||
            (part === POINT && surrounds(geometry, narrow.x, narrow.y, toleranceAt(this.x, this.y))))
        const isLeaving = narrow.normalX * narrow.moveX + narrow.normalY * narrow.moveY >= 0
        narrow.backOff()
        if ((narrow.time < 0 && !isInside && isLeaving) || narrow.touchTime > this.distance) continue
        if (this.entity !== 0 && (narrow.time - this.time || byAge(collider.entity, this.entity)) >= 0) continue
        this.entity = collider.entity
        this.index = index
        this.time = narrow.time
        this.reached = narrow.touchTime
        this.normalX = narrow.normalX
        this.normalY = narrow.normalY
        this.#isInside = isInside
        this.#part = part
        this.#otherPart = geometry.parts[o]
        this.#path.endAt(Math.min(this.distance, Math.max(this.reached, this.time)))
      }
    }
  }

  #describeHit(origin: Vec3, direction: Vec3): RayHit {
    const { reached } = this
    const isUpright = this.shapes.upAxis === 1
    const point = {
      x: origin.x + direction.x * reached,
      y: origin.y + direction.y * reached,
      z: origin.z + direction.z * reached,
    }
    // Adding 0 and subtracting from 0 never give -0.
    const up = this.normalY + 0
    const normal =
      this.#part === POINT && this.#isInside
        ? { x: 0 - direction.x, y: 0 - direction.y, z: 0 - direction.z }
        : { x: this.normalX + 0, y: isUpright ? up : 0, z: isUpright ? 0 : up }
    if (this.#part !== POINT) this.#moveToTouch(point)
    return { entity: this.entity, point, normal, distance: reached }
  }

  /** Moves a point from the shape's centre to the middle of what the nearest sides of the two parts have in common. */
  #moveToTouch(point: Vec3): void {
    const { normalX, normalY, reached, index } = this
    const { positions, upAxis } = this.shapes
    const { moveX, moveY, tolerance } = this.#narrow
    const otherX = -(this.x - positions[index * 4]) - moveX * reached
    const otherY = -(this.y - positions[index * 4 + 1]) - moveY * reached
    const ours = this.#ours.measure(this.#part, 0, 0, normalX, normalY, 1, tolerance)
    const theirs = this.#theirs.measure(this.#otherPart, otherX, otherY, normalX, normalY, -1, tolerance)
    const along = (Math.max(ours.from, theirs.from) + Math.min(ours.to, theirs.to)) / 2
    const level = ours.level - this.#part.radius
    point.x += normalX * level - normalY * along
    if (upAxis === 1) point.y += normalY * level + normalX * along
    else point.z += normalY * level + normalX * along
  }
}

/** Whether a geometry lies on every side of a point. This tells the cuts between its parts from its outline. */
function surrounds({ parts }: Geometry2D, x: number, y: number, step: number): boolean {
  if (parts.length < 2) return false
  const narrow = new NarrowPhase2D()
  return [0, 1, 2, 3, 4, 5, 6, 7].every((eighth) => {
    narrow.x = x + cos((eighth * Math.PI) / 4) * step
    narrow.y = y + sin((eighth * Math.PI) / 4) * step
    return parts.some((part) => {
      narrow.measure(POINT, part)
      return narrow.gap < step / 100
    })
  })
}
