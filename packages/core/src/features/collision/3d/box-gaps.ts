// How far a box, sphere or capsule is from a box. A body on a tiled floor asks this of every tile near it in each tick,
// and a call to Rapier costs ten times as much. Everything is in the frame of the box, and is tested against Rapier.

import { dot, lengthOf, minus, plus, rotated, scaled, type Quat, type Vec3 } from '../../../engine.js'
import { UP, vector } from '../shared/vectors.js'

/** The gap between two shapes, which is negative where they overlap, and the normal away from the second. */
export interface Gap {
  readonly distance: number
  readonly normal: Vec3
}

const X = vector(1, 0, 0)
const Z = vector(0, 0, 1)

/** Two edges whose cross product is shorter than this are parallel, and give no axis. */
const PARALLEL = 1e-3

/** The best axis of `gapOfBox` so far, and the gap along it. */
const best = new Float64Array(4)

/** The separating-axis test, by which Rapier chooses the normal of two boxes. Near corners the gap may be too small. */
export function gapOfBox(half: Vec3, position: Vec3, quaternion: Quat, box: Vec3): Gap {
  const u = rotated(X, quaternion)
  const v = rotated(UP, quaternion)
  const w = rotated(Z, quaternion)
  function tryAxis(x: number, y: number, z: number): void {
    const length = Math.sqrt(x * x + y * y + z * z)
    if (length < PARALLEL) return
    const offset = position.x * x + position.y * y + position.z * z
    const reach =
      Math.abs(x) * box.x +
      Math.abs(y) * box.y +
      Math.abs(z) * box.z +
      Math.abs(u.x * x + u.y * y + u.z * z) * half.x +
      Math.abs(v.x * x + v.y * y + v.z * z) * half.y +
      Math.abs(w.x * x + w.y * y + w.z * z) * half.z
    const gap = (Math.abs(offset) - reach) / length
    if (gap <= best[3]) return
    const scale = (offset < 0 ? -1 : 1) / length
    best[0] = x * scale
    best[1] = y * scale
    best[2] = z * scale
    best[3] = gap
  }
  best[3] = -Infinity
  tryAxis(1, 0, 0)
  tryAxis(0, 1, 0)
  tryAxis(0, 0, 1)
  for (let i = 0; i < 3; i++) {
    const { x, y, z } = i === 0 ? u : i === 1 ? v : w
    tryAxis(x, y, z)
    tryAxis(0, -z, y)
    tryAxis(z, 0, -x)
    tryAxis(-y, x, 0)
  }
  return { distance: best[3], normal: vector(best[0], best[1], best[2]) }
}

/** For a capsule, or a sphere, whose `half` is the same on every axis. `undefined` if its core is inside the box. */
export function gapOfCapsule(half: Vec3, position: Vec3, quaternion: Quat, box: Vec3): Gap | undefined {
  const axis = scaled(rotated(UP, quaternion), half.y - half.x)
  function outsideAt(share: number): Vec3 {
    const point = plus(position, axis, share)
    return minus(point, nearestInBox(box, point))
  }
  let low = -1
  let high = 1
  // The distance to a box is convex along a line, so its slope leads to the nearest point of the core.
  if (dot(outsideAt(low), axis) >= 0) high = low
  else if (dot(outsideAt(high), axis) <= 0) low = high
  while (high - low > 1e-4) {
    const middle = (low + high) / 2
    if (dot(outsideAt(middle), axis) > 0) high = middle
    else low = middle
  }
  const way = outsideAt(low)
  const length = lengthOf(way)
  return length > 1e-3 ? { distance: length - half.x, normal: scaled(way, 1 / length) } : undefined
}

/** The point of a box that is nearest to another. */
export function nearestInBox({ x, y, z }: Vec3, point: Vec3): Vec3 {
  return vector(within(point.x, x), within(point.y, y), within(point.z, z))
}

function within(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value))
}
