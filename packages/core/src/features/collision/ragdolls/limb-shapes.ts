import {
  cross,
  decomposeMatrix,
  dot,
  inverseTurn,
  lengthOf,
  minus,
  plus,
  rotated,
  scaled,
  turnProduct,
  unit,
  type Quat,
  type Vec3,
} from '../../../engine.js'
import { AXES, UP, vector, ZERO } from '../shared/vectors.js'
import type { Segment } from './choose-limbs.js'

/** The share of the vertices that may lie beyond each side of a shape, as spikes and straps do. */
const OUTLIERS = 0.02

/** A cross-section that is this many times wider than deep, or more, gets a box. */
const MAX_ROUND_RATIO = 1.4

/** Where `overlaps` looks along each axis of a shape. */
const STEPS = [-1, -0.5, 0, 0.5, 1]

/** A capsule along Y, or a box. */
export interface LimbShape {
  readonly position: Vec3
  readonly quaternion: Quat
  /** Half its size. A capsule's radius is `x`. */
  readonly half: Vec3
  readonly isBox: boolean
}

export function centreOf(points: readonly Vec3[]): Vec3 {
  return scaled(
    points.reduce((sum, point) => plus(sum, point), ZERO),
    1 / (points.length || 1),
  )
}

/** The way that a limb points: to the middle of the joints at its end, or else of its skin. */
export function directionOf({ origin, children, points }: Segment): Vec3 {
  const way = minus(centreOf(children.length > 0 ? children.map((child) => child.origin) : points), origin)
  if (!(lengthOf(way) > 0)) return UP
  if (children.length < 2) return unit(way)
  // A trunk's joints lie all round it, so it takes the nearest axis of the model.
  const axis = AXES.reduce((best, next) => (Math.abs(way[next]) > Math.abs(way[best]) ? next : best))
  return { ...ZERO, [axis]: Math.sign(way[axis]) }
}

/** Fits a shape to a limb's skin, in the model's space at rest. No side is shorter than `thinnest`. */
export function fitShape(segment: Segment, thinnest: number): LimbShape {
  const { origin, children } = segment
  const y = directionOf(segment)
  const z = unit(cross(Math.abs(y.x) < 0.7 ? vector(1, 0, 0) : UP, y))
  const axes = [cross(y, z), y, z]
  // Along its length it also reaches its joints, which a coarse mesh may have no vertex near.
  const joints = segment.parent ? [origin, ...(children.length === 1 ? [children[0].origin] : [])] : []
  const points = segment.points.length > 0 ? segment.points : [origin]
  const ranges = axes.map((axis) => {
    const places = Float64Array.from(points, (point) => dot(point, axis)).sort()
    const skipped = Math.floor(places.length * OUTLIERS)
    const ends = [places[skipped], places[places.length - 1 - skipped]]
    if (axis === y) ends.push(...joints.map((joint) => dot(joint, axis)))
    return { low: Math.min(...ends), high: Math.max(...ends) }
  })
  const position = ranges.reduce((sum, { low, high }, i) => plus(sum, axes[i], (low + high) / 2), ZERO)
  const [width, length, depth] = ranges.map(({ low, high }) => Math.max(thinnest, high - low) / 2)
  const radius = (width + depth) / 2
  const isFlat = Math.max(width, depth) > Math.min(width, depth) * MAX_ROUND_RATIO || length * MAX_ROUND_RATIO < radius
  // A round trunk would roll on and on.
  const isBox = isFlat || children.length > 1 || !segment.parent
  const { quaternion } = decomposeMatrix(Float64Array.from([...axes, ZERO].flatMap((axis) => [axis.x, axis.y, axis.z])))
  const half = isBox ? vector(width, length, depth) : vector(radius, Math.max(radius, length), radius)
  return { position, quaternion: quaternionOf(quaternion), half, isBox }
}

export const quaternionOf = ([x, y, z, w]: readonly number[]): Quat => ({ x, y, z, w })

/** Whether two shapes overlap, as far as a grid of points in a box, or a row of balls in a capsule, tells. */
export function overlaps(a: LimbShape, b: LimbShape): boolean {
  if (lengthOf(minus(a.position, b.position)) > lengthOf(a.half) + lengthOf(b.half)) return false
  return reachesInto(a, b) || reachesInto(b, a)
}

function reachesInto({ position, quaternion, half, isBox }: LimbShape, other: LimbShape): boolean {
  const radius = isBox ? 0 : half.x
  const back = inverseTurn(other.quaternion)
  const centre = rotated(minus(position, other.position), back)
  const turn = turnProduct(back, quaternion)
  for (const x of isBox ? STEPS : [0]) {
    for (const z of isBox ? STEPS : [0]) {
      for (const y of STEPS) {
        const point = plus(centre, rotated(vector(half.x * x, (half.y - radius) * y, half.z * z), turn))
        if (distanceTo(other, point) <= radius) return true
      }
    }
  }
  return false
}

/** From a shape's surface to a point in its own space. It is 0 inside. */
function distanceTo({ half, isBox }: LimbShape, { x, y, z }: Vec3): number {
  const radius = isBox ? 0 : half.x
  const beyond = (place: number, extent: number): number => Math.max(0, Math.abs(place) - (extent - radius))
  return Math.max(0, lengthOf(vector(beyond(x, half.x), beyond(y, half.y), beyond(z, half.z))) - radius)
}
