import type { Vec3 } from '../../../engine.js'
import type { FoundEntities } from '../shared/found-entities.js'
import type { Filter, RayHit, TurnedShape } from '../shared/space.js'
import { Caster2D } from './caster-2d.js'
import { POINT, type Geometry2D } from './geometry-2d.js'
import { toleranceAt } from './narrow-phase-2d.js'
import { Overlaps2D } from './overlaps-2d.js'
import { QueryGeometry } from './query-geometry.js'
import type { Shapes } from './shapes.js'

const RAY = { parts: [POINT], box: [0, 0, 0, 0] }

/** Rays, shape casts and overlaps among the 2D colliders. */
export class Queries2D {
  readonly #overlaps: Overlaps2D
  readonly #caster: Caster2D
  readonly #circle: QueryGeometry
  readonly #rect: QueryGeometry
  readonly #polygon: QueryGeometry

  constructor(readonly shapes: Shapes) {
    this.#overlaps = new Overlaps2D(shapes)
    this.#caster = new Caster2D(shapes)
    this.#circle = new QueryGeometry(shapes.upAxis)
    this.#rect = new QueryGeometry(shapes.upAxis)
    this.#polygon = new QueryGeometry(shapes.upAxis)
  }

  raycast(origin: Vec3, direction: Vec3, distance: number, filter: Filter): RayHit | undefined {
    this.shapes.behind.catchUp()
    // The negative tolerance gives the ray a tiny thickness, or it would slip along the seam between two tiles.
    const tolerance = -toleranceAt(origin.x, this.#upOf(origin)) * 1e-4
    return this.#caster.cast(RAY, origin, direction, distance, tolerance, filter)
  }

  shapeCast(shape: TurnedShape, origin: Vec3, direction: Vec3, distance: number, filter: Filter): RayHit | undefined {
    this.shapes.behind.catchUp()
    const tolerance = toleranceAt(origin.x, this.#upOf(origin))
    return this.#caster.cast(this.#geometryOf(shape), origin, direction, distance, tolerance, filter)
  }

  overlap(shape: TurnedShape, position: Vec3, filter: Filter, entities: FoundEntities): void {
    this.shapes.behind.catchUp()
    this.#overlaps.find(this.#geometryOf(shape), position, filter, entities)
  }

  #upOf({ y, z }: Vec3): number {
    return this.shapes.upAxis === 1 ? y : z
  }

  #geometryOf(shape: TurnedShape): Geometry2D {
    return (shape.shape === 'circle' ? this.#circle : shape.shape === 'rect' ? this.#rect : this.#polygon).of(shape)
  }
}
