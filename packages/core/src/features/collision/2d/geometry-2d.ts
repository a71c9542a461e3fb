import { cos, sin, type Vec2 } from '../../../engine.js'
import type { ColliderGeometry, ConvexPart } from '../shared/collider-info.js'
import { InvalidShape, type ShapeValues } from '../shared/space.js'
import { convexParts } from './convex-parts.js'

/** An unevenly scaled circle becomes a polygon of this many sides, which is at most 0.3% smaller than the ellipse. */
const ELLIPSE_SIDES = 48

/**
 * A part that can be rewritten. It is relative to its entity's position, so that a move does not change it and
 * precision holds far from the origin.
 */
class OwnPart implements ConvexPart {
  readonly vertices: number[] = []
  readonly faces: number[] = []
  radius = 0
}

/** The part that a ray is cast with. */
export const POINT: ConvexPart = { vertices: [0, 0], faces: [], radius: 0 }

/** Shape types. An upright box or a circle is fully described by its bounds, so tests on it need not read its parts. */
export const TYPE_BOX = 0
export const TYPE_CIRCLE = 1
export const TYPE_OTHER = 2

/** A 2D shape under its entity's rotation and scale, in convex parts. */
export class Geometry2D implements ColliderGeometry {
  readonly parts: OwnPart[] = []
  shapeType: number = TYPE_OTHER
  readonly box = [0.5, 0.5, 0.5, 0.5]
  /** The x axis, then the y axis, of the last matrix given to `setAxes`, on the collision plane. */
  readonly axes = [NaN, NaN, NaN, NaN]
  isShared = false
  private radius = 0
  #outlines: readonly ArrayLike<number>[] | undefined
  /** The outline of a rect, which `setShape` rewrites. */
  #corners: [number[]] | undefined

  /** Throws `InvalidShape` for values that make no shape. */
  constructor(
    values: ShapeValues,
    private readonly offset: Readonly<Vec2>,
  ) {
    if (!Number.isFinite(offset.x + offset.y)) throw new InvalidShape('has an offset that is no number. Give [x, y].')
    this.setShape(values)
  }

  /** Takes another shape, which counts from the next `setAxes`. Where it throws `InvalidShape`, nothing has changed. */
  setShape({ shape, size, radius, points }: ShapeValues): void {
    if (shape === 'polygon') {
      this.#outlines = convexParts(points)
    } else if (shape === 'circle') {
      if (!(radius > 0 && radius < Infinity)) throw new InvalidShape(`has the radius ${radius}. Give a number above 0.`)
      this.#outlines = undefined
    } else {
      const x = size.x / 2
      const y = size.y / 2
      if (!(x > 0 && y > 0 && x + y < Infinity)) {
        throw new InvalidShape(`has the size (${size.x}, ${size.y}). Give numbers above 0.`)
      }
      this.#corners ??= [[x, y, x, y, x, y, x, y]]
      const corners = this.#corners[0]
      corners[0] = corners[6] = -x
      corners[1] = corners[3] = -y
      corners[2] = corners[4] = x
      corners[5] = corners[7] = y
      this.#outlines = this.#corners
    }
    this.radius = shape === 'circle' ? radius : 0
  }

  /** Whether `setAxes` would change nothing. */
  hasAxes(matrix: Float64Array, up: 1 | 2): boolean {
    const { axes } = this
    return matrix[0] === axes[0] && matrix[up] === axes[1] && matrix[up * 3] === axes[2] && matrix[up * 4] === axes[3]
  }

  /** Rotates and scales the shape by a world matrix, projected on the plane of x and the axis `up`. */
  setAxes(matrix: Float64Array, up: 1 | 2): void {
    const { axes, parts, box } = this
    const a = matrix[0]
    const b = matrix[up]
    const c = matrix[up * 3]
    const d = matrix[up * 4]
    axes[0] = a
    axes[1] = b
    axes[2] = c
    axes[3] = d
    const area = a * d - b * c
    const stretch = a * a + b * b + c * c + d * d
    const isRound = this.radius > 0 && stretch - 2 * Math.abs(area) <= stretch * 1e-14
    // Seen edge on, as after a quarter turn out of the plane, rounding leaves a sliver with no usable normals.
    const isFlat = Math.abs(area) <= stretch * 1e-13 && stretch < Infinity
    if (!isFlat && !isRound) this.#outlines ??= [ellipse(this.radius)]
    const count = isFlat ? 0 : isRound ? 1 : this.#outlines!.length
    while (parts.length < count) parts.push(new OwnPart())
    if (parts.length > count) parts.length = count
    for (let i = 0; i < count; i++) {
      this.#place(parts[i], isRound ? POINT.vertices : this.#outlines![i], area < 0)
      parts[i].radius = isRound ? this.radius * Math.sqrt(Math.abs(area)) : 0
    }

    box[0] = box[1] = count > 0 ? Infinity : 0
    box[2] = box[3] = count > 0 ? -Infinity : 0
    for (let i = 0; i < count; i++) {
      const { vertices, radius } = parts[i]
      for (let k = 0; k < vertices.length; k++) {
        box[k & 1] = Math.min(box[k & 1], vertices[k] - radius)
        box[2 + (k & 1)] = Math.max(box[2 + (k & 1)], vertices[k] + radius)
      }
    }
    this.shapeType = count !== 1 ? TYPE_OTHER : isRound ? TYPE_CIRCLE : isUpright(parts[0]) ? TYPE_BOX : TYPE_OTHER
  }

  #place({ vertices, faces }: OwnPart, outline: ArrayLike<number>, isMirrored: boolean): void {
    const { axes, offset } = this
    const { length } = outline
    for (let i = 0; i < length; i += 2) {
      const from = isMirrored ? length - 2 - i : i
      const x = outline[from] + offset.x
      const y = outline[from + 1] + offset.y
      vertices[i] = axes[0] * x + axes[2] * y
      vertices[i + 1] = axes[1] * x + axes[3] * y
    }
    if (vertices.length !== length) vertices.length = length
    measureFaces(vertices, faces)
  }
}

/** Fills the `faces` of a `ConvexPart` from its `vertices`. */
export function measureFaces(vertices: readonly number[], faces: number[]): void {
  const { length } = vertices
  let at = 0
  for (let i = 0; length > 2 && i < length; i += 2) {
    const next = i + 2 < length ? i + 2 : 0
    const x = vertices[next + 1] - vertices[i + 1]
    const y = vertices[i] - vertices[next]
    const size = Math.sqrt(x * x + y * y)
    faces[at++] = x / size
    faces[at++] = y / size
    faces[at++] = (x * vertices[i] + y * vertices[i + 1]) / size
  }
  if (faces.length !== at) faces.length = at
}

function isUpright({ faces }: ConvexPart): boolean {
  for (let i = 0; i < faces.length; i += 3) if (faces[i] * faces[i + 1] !== 0) return false
  return true
}

function ellipse(radius: number): number[] {
  return Array.from({ length: ELLIPSE_SIDES * 2 }, (_, i) => {
    const angle = ((i >> 1) / ELLIPSE_SIDES) * Math.PI * 2
    return radius * (i & 1 ? sin(angle) : cos(angle))
  })
}
