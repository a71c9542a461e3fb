import { grown, type Vec3 } from '../../../engine.js'
import { Path } from '../2d/path.js'
import { Quadtree, type Boxes } from '../2d/quadtree.js'
import { partOf } from '../shared/vectors.js'
import { boundsTouch, overlapInterval, TOLERANCE, type Bounds } from './narrow-phase-3d.js'
import type { Shape3D } from './shape-3d.js'

/** Up to this many shapes are checked one by one, which costs less than keeping them in the tree. */
const FEW_SHAPES = 32

/** The tree's boxes are larger by this much, so that rounding never hides a shape from the exact test. */
const MARGIN = TOLERANCE * 10

/**
 * The shapes that Rapier has yet to be told of, and so cannot find. Where each of a crowd moves and then searches, they
 * are many, so a quadtree holds their bounds as seen along the axis on which they are least spread. A shape enters it
 * only when a search needs that, and stays in it afterwards, since it is likely to be pending again in the same place.
 */
export class PendingShapes implements Boxes {
  boxes: Float64Array = new Float64Array(0)
  filters: Int32Array = new Int32Array(0)
  /** The shapes, in no order. One that was deleted may linger, with `isPending` false. */
  readonly #shapes: Shape3D[] = []
  #count = 0
  /** The shapes that the tree lacks, or has in an earlier place. */
  readonly #outdated: Shape3D[] = []
  #tree: Quadtree = new Quadtree(this)
  /** The axis that the tree leaves out, at first y. */
  #flatAxis = 1
  #wasSearched = false
  readonly #box = new Float64Array(4)
  readonly #path = new Path()

  /** `at` has all shapes, by entity index. */
  constructor(private readonly at: readonly (Shape3D | undefined)[]) {}

  get size(): number {
    return this.#count
  }

  /** Adds a shape, or takes note of its new bounds. */
  add(shape: Shape3D): void {
    if (!shape.isPending) {
      shape.isPending = true
      this.#shapes.push(shape)
      this.#count++
    }
    if (shape.isOutdated) return
    shape.isOutdated = true
    this.#outdated.push(shape)
  }

  /** Forgets a shape for good. */
  delete(shape: Shape3D): void {
    if (shape.isPending) this.#count--
    shape.isPending = false
    this.#tree.remove(shape.collider.index)
    // With nothing pending, no step would drop the shapes that linger.
    if (this.#count === 0) this.clear()
  }

  list(): Shape3D[] {
    return this.#shapes.filter(({ isPending }) => isPending)
  }

  clear(): void {
    if (this.#wasSearched) this.#chooseFlatAxis()
    this.#wasSearched = false
    for (const shape of this.#shapes) shape.isPending = shape.isOutdated = false
    this.#shapes.length = this.#outdated.length = this.#count = 0
  }

  /** Adds the shapes whose bounds touch these to `found`. */
  findNear(bounds: Bounds, found: Shape3D[]): void {
    if (this.#shapes.length <= FEW_SHAPES) {
      for (const shape of this.#shapes) if (shape.isPending && boundsTouch(bounds, shape.bounds)) found.push(shape)
      return
    }
    const tree = this.#updatedTree()
    this.#writeBox(bounds, this.#box, 0)
    for (let i = 0, count = tree.search(this.#box, 0); i < count; i++) {
      const shape = this.at[tree.found[i]]!
      if (shape.isPending && boundsTouch(bounds, shape.bounds)) found.push(shape)
    }
  }

  /** Adds the shapes whose bounds a moving box meets to `found`. */
  findAlong(bounds: Bounds, direction: Vec3, distance: number, found: Shape3D[]): void {
    const offer = (shape: Shape3D): void => {
      if (shape.isPending && overlapInterval(bounds, direction, distance, shape.bounds)) found.push(shape)
    }
    if (this.#shapes.length <= FEW_SHAPES) return this.#shapes.forEach(offer)
    const box = this.#box
    const path = this.#path
    this.#writeBox(bounds, box, 0)
    path.minX = box[0]
    path.minY = box[1]
    path.maxX = box[2]
    path.maxY = box[3]
    path.moveX = partOf(direction, (this.#flatAxis + 1) % 3)
    path.moveY = partOf(direction, (this.#flatAxis + 2) % 3)
    path.endAt(distance)
    this.#updatedTree().cast(path, (index) => offer(this.at[index]!))
  }

  #updatedTree(): Quadtree {
    const outdated = this.#outdated
    this.#wasSearched = true
    if (this.boxes.length < this.at.length * 4) {
      this.boxes = grown(this.boxes, this.at.length * 4)
      // Every shape is on every layer, as far as the tree knows.
      this.filters = new Int32Array(this.boxes.length / 2).fill(-1)
    }
    while (outdated.length > 0) {
      const shape = outdated.pop()!
      shape.isOutdated = false
      if (!shape.isPending) continue
      this.#writeBox(shape.bounds, this.boxes, shape.collider.index * 4)
      this.#tree.put(shape.collider.index)
    }
    return this.#tree
  }

  #writeBox({ middle, half }: Bounds, boxes: Float64Array, at: number): void {
    for (let k = 0; k < 2; k++) {
      const axis = (this.#flatAxis + 1 + k) % 3
      boxes[at + k] = partOf(middle, axis) - partOf(half, axis) - MARGIN
      boxes[at + k + 2] = partOf(middle, axis) + partOf(half, axis) + MARGIN
    }
  }

  /** Starts a new tree if the shapes are clearly flatter on another axis, as those of a game seen from the side are. */
  #chooseFlatAxis(): void {
    const shapes = this.#shapes
    const spreads = [0, 0, 0]
    for (let i = 1; i < shapes.length; i++) {
      const { middle } = shapes[i].bounds
      const earlier = shapes[i >> 1].bounds.middle
      for (let axis = 0; axis < 3; axis++) spreads[axis] += Math.abs(partOf(middle, axis) - partOf(earlier, axis))
    }
    const least = Math.min(...spreads)
    if (spreads[this.#flatAxis] <= least * 2) return
    this.#flatAxis = spreads.indexOf(least)
    this.#tree = new Quadtree(this)
  }
}
