import earcut from 'earcut'

type Points = ArrayLike<number>

const TRIANGLE: readonly number[] = [0, 1, 2]
const QUAD: readonly number[] = [0, 1, 2, 0, 2, 3]

/** A polygon's normal, whose length is twice its area. `points` holds xyz for `count` corners. */
export function areaNormal(points: Points, count: number): [number, number, number] {
  let x = 0
  let y = 0
  let z = 0
  for (let at = 3; at < (count - 1) * 3; at += 3) {
    // Measured from the first corner, to keep precision far from the origin.
    const ax = points[at] - points[0]
    const ay = points[at + 1] - points[1]
    const az = points[at + 2] - points[2]
    const bx = points[at + 3] - points[0]
    const by = points[at + 4] - points[1]
    const bz = points[at + 5] - points[2]
    x += ay * bz - az * by
    y += az * bx - ax * bz
    z += ax * by - ay * bx
  }
  return [x, y, z]
}

/** Cuts a polygon into exactly `count - 2` triangles that wind as it does. Gives three corner numbers for each. */
export function triangulate(points: Points, count: number): readonly number[] {
  if (count === 3) return TRIANGLE
  const flat = flatten(points, count)
  if (count === 4 && turn(flat, 0, 1, 2) > 0 && turn(flat, 0, 2, 3) > 0) return QUAD
  const triangles = earcut(flat)
  if (triangles.length < (count - 2) * 3) restoreDroppedCorners(triangles, flat, count)
  return triangles
}

/**
 * Projects a polygon to 2D by dropping the axis that it faces most. The other two axes are ordered so that the polygon
 * runs anticlockwise, as earcut's triangles always do.
 */
function flatten(points: Points, count: number): number[] {
  const normal = areaNormal(points, count)
  let facing = Math.abs(normal[0]) > Math.abs(normal[1]) ? 0 : 1
  if (Math.abs(normal[2]) > Math.abs(normal[facing])) facing = 2
  const u = (facing + (normal[facing] < 0 ? 2 : 1)) % 3
  const v = 3 - facing - u
  const flat: number[] = []
  for (let at = 0; at < count * 3; at += 3) flat.push(points[at + u] - points[u], points[at + v] - points[v])
  return flat
}

/** Positive where a, b, c run anticlockwise, and 0 where they lie on a line. */
function turn(flat: number[], a: number, b: number, c: number): number {
  const x = flat[a * 2]
  const y = flat[a * 2 + 1]
  return (flat[b * 2] - x) * (flat[c * 2 + 1] - y) - (flat[b * 2 + 1] - y) * (flat[c * 2] - x)
}

/**
 * earcut drops corners that repeat or lie on a line. This adds a thin triangle for each of them, so that no crack opens
 * between the face and its neighbours.
 */
function restoreDroppedCorners(triangles: number[], flat: number[], count: number): void {
  const length = (count - 2) * 3
  const used = new Set(triangles)
  const start = triangles[0] ?? 0
  let anchor = start
  for (let step = 1; step < count && triangles.length < length; step++) {
    const corner = (start + step) % count
    const next = (corner + 1) % count
    if (used.has(corner)) anchor = corner
    else triangles.push(turn(flat, anchor, corner, next) === 0 ? anchor : corner, corner, next)
  }
  while (triangles.length < length) triangles.push(0, 0, 0)
}
