import type { Entity, Vec3 } from '../../../engine.js'
import type { Filter, RayHit, TurnedShape } from '../shared/space.js'
import { Caster2D } from './caster-2d.js'
import { POINT, type Geometry2D } from './geometry-2d.js'
import { NarrowPhase2D, toleranceAt } from './narrow-phase-2d.js'
import type { Quadtree } from './quadtree.js'
import { QueryGeometry } from './query-geometry.js'
import type { Shapes } from './shapes.js'

const RAY = { parts: [POINT], box: [0, 0, 0, 0] }

/** Rays, shape casts and overlaps among the 2D colliders. */
export class Queries2D {
  readonly #narrow = new NarrowPhase2D()
  readonly #box = new Float64Array(4)
  readonly #caster: Caster2D
  readonly #circle: QueryGeometry
  readonly #rect: QueryGeometry
  readonly #polygon: QueryGeometry

  constructor(readonly shapes: Shapes) {
    this.#caster = new Caster2D(shapes)
    this.#circle = new QueryGeometry(shapes.upAxis)
    this.#rect = new QueryGeometry(shapes.upAxis)
    this.#polygon = new QueryGeometry(shapes.upAxis)
  }

  raycast(origin: Vec3, direction: Vec3, distance: number, filter: Filter): RayHit | undefined {
    // The negative tolerance gives the ray a tiny thickness, or it would slip along the seam between two tiles.
    const tolerance = -toleranceAt(origin.x, this.#upOf(origin)) * 1e-4
    return this.#caster.cast(RAY, origin, direction, distance, tolerance, filter)
  }

  shapeCast(shape: TurnedShape, origin: Vec3, direction: Vec3, distance: number, filter: Filter): RayHit | undefined {
    const tolerance = toleranceAt(origin.x, this.#upOf(origin))
    return this.#caster.cast(this.#geometryOf(shape), origin, direction, distance, tolerance, filter)
  }

  overlap(shape: TurnedShape, position: Vec3, filter: Filter): Entity[] {
    const geometry = this.#geometryOf(shape)
    const box = this.#box
    const y = this.#upOf(position)
    box[0] = geometry.box[0] + position.x
    box[1] = geometry.box[1] + y
    box[2] = geometry.box[2] + position.x
    box[3] = geometry.box[3] + y
    const entities: Entity[] = []
    this.#overlapIn(this.shapes.staticTree, geometry, position, filter, entities)
    this.#overlapIn(this.shapes.movingTree, geometry, position, filter, entities)
    return entities
  }

  #overlapIn(tree: Quadtree, geometry: Geometry2D, position: Vec3, filter: Filter, entities: Entity[]): void {
    const { at, geometries, positions } = this.shapes
    const narrow = this.#narrow
    const y = this.#upOf(position)
    for (let i = 0, count = tree.search(this.#box, 0); i < count; i++) {
      const index = tree.found[i]
      const collider = at[index]!
      if (!filter.accepts(collider)) continue
      narrow.x = position.x - positions[index * 4]
      narrow.y = y - positions[index * 4 + 1]
      narrow.measureGeometries(geometry, geometries[index]!)
      if (narrow.gap < 0) entities.push(collider.entity)
    }
  }

  #upOf({ y, z }: Vec3): number {
    return this.shapes.upAxis === 1 ? y : z
  }

  #geometryOf(shape: TurnedShape): Geometry2D {
    return (shape.shape === 'circle' ? this.#circle : shape.shape === 'rect' ? this.#rect : this.#polygon).of(shape)
  }
}
