import { axisOf, composeMatrix, MATRIX_SIZE, NO_TURN, type Point } from '../../../engine.js'
import type { TurnedShape } from '../shared/space.js'
import { ZERO } from '../shared/vectors.js'
import { Geometry2D } from './geometry-2d.js'

/**
 * The geometry of one kind of shape in queries. A loop mostly asks with the same size or rotation each time, so only
 * what differs from the last query is worked out again.
 */
export class QueryGeometry {
  #geometry: Geometry2D | undefined
  // What the geometry was last given. The numbers are no `#` fields, since V8 would box them.
  private radius = NaN
  private width = NaN
  private height = NaN
  #points: readonly Point[] = []
  #quaternion = NO_TURN
  readonly #pose = Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1)
  readonly #matrix = new Float64Array(MATRIX_SIZE)

  constructor(private readonly upAxis: 1 | 2) {}

  /** The result is lent until the next call. Throws `InvalidShape` for values that make no shape. */
  of(shape: TurnedShape): Geometry2D {
    const isSame = this.#geometry !== undefined && this.#hasShape(shape)
    if (!isSame) this.#setShape(shape)
    const geometry = this.#geometry!
    const { quaternion } = shape
    if (isSame && quaternion === this.#quaternion) return geometry
    this.#quaternion = quaternion
    const pose = this.#pose
    pose[3] = quaternion.x
    pose[4] = quaternion.y
    pose[5] = quaternion.z
    pose[6] = quaternion.w
    composeMatrix(pose, this.#matrix, 0)
    geometry.setAxes(this.#matrix, this.upAxis)
    return geometry
  }

  #hasShape({ shape, radius, size, points }: TurnedShape): boolean {
    if (shape === 'polygon') return isSameOutline(points, this.#points)
    return shape === 'circle' ? radius === this.radius : size.x === this.width && size.y === this.height
  }

  #setShape(shape: TurnedShape): void {
    const isPolygon = shape.shape === 'polygon'
    // The list is copied, because convex parts are cached by list, and a game may refill this one for each query.
    const values = isPolygon && Array.isArray(shape.points) ? { ...shape, points: shape.points.slice() } : shape
    if (this.#geometry) this.#geometry.setShape(values)
    else this.#geometry = new Geometry2D(values, ZERO)
    this.radius = shape.radius
    this.width = shape.size.x
    this.height = shape.size.y
    if (isPolygon) this.#points = shape.points.map((point) => [axisOf(point, 'x', 0), axisOf(point, 'y', 1)] as Point)
  }
}

/** `given` has not been checked. */
function isSameOutline(given: readonly Point[], known: readonly Point[]): boolean {
  if (!Array.isArray(given) || given.length !== known.length) return false
  for (let i = 0; i < known.length; i++) {
    const point: unknown = given[i]
    if (typeof point !== 'object' || point === null) return false
    if (axisOf(point, 'x', 0) !== axisOf(known[i], 'x', 0) || axisOf(point, 'y', 1) !== axisOf(known[i], 'y', 1))
      return false
  }
  return true
}
