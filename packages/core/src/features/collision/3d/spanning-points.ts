import { cross, dot, lengthOf, minus, unit, type Vec3 } from '../../../engine.js'
import { vector } from '../shared/vectors.js'

/** An extent below this many units, or below this share of the whole, counts as none. */
const FLAT = 1e-5

/** The point of a list of x, y and z. */
export function pointAt(positions: Float32Array, point: number): Vec3 {
  return vector(positions[point * 3], positions[point * 3 + 1], positions[point * 3 + 2])
}

/** Picks points that lie far apart: 1 if all are at one place, 2 for a line, 3 for a plane, and else 4. */
export function spanningPoints(positions: Float32Array): number[] {
  const first = pointAt(positions, 0)
  const offsetOf = (point: number): Vec3 => minus(pointAt(positions, point), first)
  const farthest = (measure: (offset: Vec3) => number): number => {
    let best = 0
    let greatest = 0
    for (let point = 1; point < positions.length / 3; point++) {
      const size = measure(offsetOf(point))
      if (size > greatest) {
        best = point
        greatest = size
      }
    }
    return best
  }
  const second = farthest(lengthOf)
  const length = lengthOf(offsetOf(second))
  const least = Math.max(1, length) * FLAT
  if (!(length >= least)) return [0]
  const along = unit(offsetOf(second))
  const third = farthest((offset) => lengthOf(cross(along, offset)))
  const across = cross(along, offsetOf(third))
  if (lengthOf(across) < least) return [0, second]
  const normal = unit(across)
  const height = (offset: Vec3): number => Math.abs(dot(normal, offset))
  const fourth = farthest(height)
  return height(offsetOf(fourth)) < least ? [0, second, third] : [0, second, third, fourth]
}
