import { grown, type Vec3 } from '../../../engine.js'
import { Quadtree, type Boxes } from '../2d/quadtree.js'
import type { Shape3D } from './shape-3d.js'
import type { Shapes3D } from './shapes-3d.js'

/**
 * The static and kinematic shapes, by their bounds as seen from above. Every awake body searches it in each tick, which
 * costs a small part of a search in Rapier.
 */
export class ObstacleTree implements Boxes {
  boxes: Float64Array = new Float64Array(0)
  filters: Int32Array = new Int32Array(0)
  /** The result of the last search, in no order. */
  readonly found: Shape3D[] = []
  readonly #tree: Quadtree = new Quadtree(this)
  readonly #box = new Float64Array(4)

  constructor(private readonly shapes: Shapes3D) {
    this.update(shapes.obstacles)
  }

  /** Takes note of shapes that are new or have moved. Those that are gone stay in the tree, and are never found. */
  update(changed: Iterable<Shape3D>): void {
    const count = this.shapes.at.length
    if (this.boxes.length < count * 4) {
      this.boxes = grown(this.boxes, count * 4)
      // Every shape is on every layer, as far as the tree knows.
      this.filters = new Int32Array(this.boxes.length / 2).fill(-1)
    }
    for (const shape of changed) {
      if (!shape.isObstacle) continue
      const { middle, half } = shape.bounds
      const { index } = shape.collider
      this.boxes.set([middle.x - half.x, middle.z - half.z, middle.x + half.x, middle.z + half.z], index * 4)
      this.#tree.put(index)
    }
  }

  /** Finds the shapes whose bounds are within `reach` of a point along each axis. */
  search({ x, y, z }: Vec3, reach: number): void {
    const box = this.#box
    const tree = this.#tree
    box[0] = x - reach
    box[1] = z - reach
    box[2] = x + reach
    box[3] = z + reach
    this.found.length = 0
    for (let i = 0, count = tree.search(box, 0); i < count; i++) {
      const shape = this.shapes.at[tree.found[i]]
      if (shape?.isObstacle && Math.abs(shape.bounds.middle.y - y) <= shape.bounds.half.y + reach)
        this.found.push(shape)
    }
  }
}
