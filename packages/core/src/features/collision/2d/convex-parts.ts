import earcut from 'earcut'
import { axisOf, hypot, type Point } from '../../../engine.js'
import { InvalidShape } from '../shared/space.js'

/** The check that an outline does not cross itself takes quadratic time, so its points are limited. */
const MAX_POINTS = 2048

const CROSSES_ITSELF = 'is a polygon that crosses itself. List its points in order round it.'

type Corner = readonly [x: number, y: number]

/** Positive where the path from `a` through `b` to `c` turns left. */
const turn = (a: Corner, b: Corner, c: Corner): number => (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])

const turnAt = (ring: readonly Corner[], i: number): number =>
  turn(ring.at(i - 1)!, ring[i], ring[(i + 1) % ring.length])

const doubleArea = (ring: readonly Corner[]): number =>
  ring.reduce((sum, corner, i) => sum + turn(ring[0], corner, ring[(i + 1) % ring.length]), 0)

/** Results by list of points. A list never changes, and a level often shares one among many colliders. */
const known = /* @__PURE__ */ new WeakMap<object, readonly Float64Array[]>()

/**
 * Cuts a polygon into convex ones, as a `Collider` does. Each is counter-clockwise, as x, y pairs. The result is cached
 * by the list, so change neither afterwards. Throws `INVALID_COLLIDER` for a polygon that no collider would take. The
 * message has no subject ("is a polygon with no area. ..."), so that the caller can name the shape.
 */
export function convexParts(points: readonly Point[]): readonly Float64Array[] {
  let parts = known.get(points)
  if (parts) return parts
  const ring = cleanRing(points)
  const isConvex = ring.every((_, i) => turnAt(ring, i) > 0)
  const rings = isConvex ? [ring] : mergedTriangles(ring)
  // An outline that crosses itself exactly at a corner passes the earlier check, but its parts' areas do not add up.
  const covered = rings.reduce((sum, part) => sum + doubleArea(part), 0)
  if (Math.abs(covered - doubleArea(ring)) > covered * 1e-6) throw new InvalidShape(CROSSES_ITSELF)
  parts = rings.map((part) => Float64Array.from(part.flat()))
  known.set(points, parts)
  return parts
}

/** The outline counter-clockwise, without repeated corners and corners on a straight line. */
function cleanRing(points: readonly Point[]): Corner[] {
  if (!Array.isArray(points) || points.length < 3 || points.length > MAX_POINTS) {
    throw new InvalidShape(`is a polygon of ${points?.length ?? 0} points. Give 3 to ${MAX_POINTS}, each as [x, y].`)
  }
  const ring = points.map((point: Point, i): Corner => {
    const [x, y] = typeof point === 'object' && point ? [axisOf(point, 'x', 0), axisOf(point, 'y', 1)] : []
    if (Number.isFinite(x) && Number.isFinite(y)) return [x as number, y as number]
    throw new InvalidShape(`is a polygon whose point ${i} is ${JSON.stringify(point)}. Give [x, y] as finite numbers.`)
  })
  dropStraightCorners(ring)
  const extent = ring.reduce((most, [x, y]) => Math.max(most, hypot(x - ring[0][0], y - ring[0][1])), 0)
  const area = doubleArea(ring)
  if (crossesItself(ring)) throw new InvalidShape(CROSSES_ITSELF)
  if (Math.abs(area) <= extent * extent * 1e-12) {
    throw new InvalidShape('is a polygon with no area. Give three points or more that are not on one line.')
  }
  return area > 0 ? ring : ring.reverse()
}

function dropStraightCorners(ring: Corner[]): Corner[] {
  for (let before = Infinity; ring.length < before;) {
    before = ring.length
    for (let i = ring.length - 1; i >= 0; i--) if (turnAt(ring, i) === 0) ring.splice(i, 1)
  }
  return ring
}

function crossesItself(ring: readonly Corner[]): boolean {
  for (let i = 0; i < ring.length; i++) {
    const a = ring[i]
    const b = ring[(i + 1) % ring.length]
    for (let j = i + 2; j < ring.length; j++) {
      const c = ring[j]
      const d = ring[(j + 1) % ring.length]
      if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true
    }
  }
  return false
}

/** Hertel and Mehlhorn's method: triangulate, then remove each diagonal whose two sides stay convex together. */
function mergedTriangles(ring: readonly Corner[]): Corner[][] {
  const triangles = earcut(ring.flat())
  const edge = (from: number, to: number): number => from * ring.length + to
  const partOf = new Map<number, number[]>()
  const register = (part: number[]): void =>
    part.forEach((from, i) => partOf.set(edge(from, part[(i + 1) % part.length]), part))
  for (let i = 0; i < triangles.length; i += 3) {
    const triangle = [triangles[i], triangles[i + 1], triangles[i + 2]]
    const area = turn(ring[triangle[0]], ring[triangle[1]], ring[triangle[2]])
    if (area !== 0) register(area > 0 ? triangle : triangle.reverse())
  }
  const startingAt = (part: number[], first: number): number[] => {
    const at = part.indexOf(first)
    return [...part.slice(at), ...part.slice(0, at)]
  }
  for (const key of partOf.keys()) {
    const from = Math.floor(key / ring.length)
    const to = key % ring.length
    const left = partOf.get(key)
    const right = partOf.get(edge(to, from))
    if (!left || !right) continue
    const merged = [...startingAt(left, to).slice(0, -1), ...startingAt(right, from).slice(0, -1)]
    const corners = merged.map((corner) => ring[corner])
    if (corners.some((_, i) => turnAt(corners, i) < 0)) continue
    partOf.delete(key)
    partOf.delete(edge(to, from))
    register(merged)
  }
  return Array.from(new Set(partOf.values()), (part) => dropStraightCorners(part.map((corner) => ring[corner])))
}
