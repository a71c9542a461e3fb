import type { Vec3 } from '../../../engine.js'
import type { FoundEntities } from '../shared/found-entities.js'
import type { Filter } from '../shared/space.js'
import { TYPE_CIRCLE, TYPE_OTHER, type Geometry2D } from './geometry-2d.js'
import { NarrowPhase2D, toleranceAt } from './narrow-phase-2d.js'
import { ShapeGrid } from './shape-grid.js'
import type { Shapes } from './shapes.js'
import { SHAPE_TYPE } from './traits.js'

/** Making a grid costs about as much as this many searches of the trees for each shape, so it waits for that many. */
const SEARCHES_PER_SHAPE = 0.5

/** Finds the colliders that overlap a shape. Its numbers are in fields, and in no `#` fields, so that none is boxed. */
export class Overlaps2D {
  readonly #narrow = new NarrowPhase2D()
  /** The bounds of the shape, in world space. */
  readonly #box = new Float64Array(4)
  private x = 0
  private y = 0
  /** The searches since there last was a grid. */
  #searches = 0

  constructor(private readonly shapes: Shapes) {}

  find(geometry: Geometry2D, position: Vec3, filter: Filter, entities: FoundEntities): void {
    const { shapes } = this
    const box = this.#box
    this.x = position.x
    this.y = shapes.upAxis === 1 ? position.y : position.z
    box[0] = geometry.box[0] + this.x
    box[1] = geometry.box[1] + this.y
    box[2] = geometry.box[2] + this.x
    box[3] = geometry.box[3] + this.y
    const grid = shapes.grid ?? this.#gridIfDue()
    const count = grid ? grid.search(box) : -1
    if (count >= 0) {
      this.#test(geometry, grid!.found, count, filter, entities)
    } else {
      const { staticTree, movingTree } = shapes
      this.#test(geometry, staticTree.found, staticTree.search(box, 0), filter, entities)
      this.#test(geometry, movingTree.found, movingTree.search(box, 0), filter, entities)
    }
  }

  #gridIfDue(): ShapeGrid | undefined {
    const { shapes } = this
    this.#searches++
    if (this.#searches < shapes.at.length * SEARCHES_PER_SHAPE) return undefined
    this.#searches = 0
    shapes.grid = new ShapeGrid(shapes)
    return shapes.grid
  }

  /**
   * Each shape is first taken as its bounds or, for a circle, as its centre and radius. That settles most cases from
   * flat arrays alone. The narrow phase decides the others, and all that a rounding error could tip.
   */
  #test(geometry: Geometry2D, found: readonly number[], count: number, filter: Filter, entities: FoundEntities): void {
    const { at, traits, tightBoxes } = this.shapes
    const box = this.#box
    const { shapeType } = geometry
    const halfX = (box[2] - box[0]) / 2
    const halfY = (box[3] - box[1]) / 2
    const left = box[0]
    const bottom = box[1]
    const extent = Math.abs(this.x) + Math.abs(this.y) + halfX + halfY
    const ownRadius = shapeType === TYPE_CIRCLE ? halfX : 0
    for (let i = 0; i < count; i++) {
      const index = found[i]
      const k = index * 4
      const otherType = traits[index] & SHAPE_TYPE
      const otherHalfX = (tightBoxes[k + 2] - tightBoxes[k]) / 2
      const otherHalfY = (tightBoxes[k + 3] - tightBoxes[k + 1]) / 2
      const radius = ownRadius + (otherType === TYPE_CIRCLE ? otherHalfX : 0)
      const gapX = Math.abs(tightBoxes[k] + otherHalfX - left - halfX) - halfX - otherHalfX + radius
      const gapY = Math.abs(tightBoxes[k + 1] + otherHalfY - bottom - halfY) - halfY - otherHalfY + radius
      // Adding the absolute value clamps at zero, without a branch.
      const outX = (gapX + Math.abs(gapX)) / 2
      const outY = (gapY + Math.abs(gapY)) / 2
      const squared = outX * outX + outY * outY
      const margin = toleranceAt(extent, otherHalfX + otherHalfY)
      if (squared > (radius + margin) * (radius + margin)) continue
      const collider = at[index]!
      if (!filter.accepts(collider)) continue
      const isDeep =
        radius > margin ? squared < (radius - margin) * (radius - margin) : gapX < -margin && gapY < -margin
      const isCertain = isDeep && shapeType !== TYPE_OTHER && otherType !== TYPE_OTHER
      if (isCertain || this.#overlapsExactly(geometry, index)) entities.add(collider.entity)
    }
  }

  #overlapsExactly(geometry: Geometry2D, index: number): boolean {
    const { geometries, positions } = this.shapes
    const narrow = this.#narrow
    narrow.x = this.x - positions[index * 4]
    narrow.y = this.y - positions[index * 4 + 1]
    narrow.measureGeometries(geometry, geometries[index]!)
    return narrow.gap < 0
  }
}
