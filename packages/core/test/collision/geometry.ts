// The obvious slow geometry that collision is held against. It shares nothing with the source: no convex parts and no
// separating axes, only distances between edges, and counting crossings.

export type Xy = readonly [x: number, y: number]

/** A polygon, or a circle round one point. */
export interface Outline {
  points: readonly Xy[]
  radius: number
}

const cross = (o: Xy, a: Xy, b: Xy) => (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0])

const edgesOf = ({ points }: Outline) => points.map((point, i) => [point, points[(i + 1) % points.length]] as const)

function toSegment([x, y]: Xy, a: Xy, b: Xy) {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]]
  const along = Math.max(0, Math.min(1, ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy) || 0))
  return Math.sqrt((a[0] + dx * along - x) ** 2 + (a[1] + dy * along - y) ** 2)
}

function contains(outline: Outline, [x, y]: Xy) {
  const crossed = edgesOf(outline).filter(
    ([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]),
  )
  return crossed.length % 2 === 1
}

/** The distance between two outlines, or some number below zero where they overlap. */
export function gapBetween(p: Outline, q: Outline) {
  if (contains(p, q.points[0]) || contains(q, p.points[0])) return -1
  let least = Infinity
  const others = edgesOf(q)
  for (const [a, b] of edgesOf(p)) {
    for (const [c, d] of others) {
      if (cross(a, b, c) * cross(a, b, d) < 0 && cross(c, d, a) * cross(c, d, b) < 0) return -1
      least = Math.min(least, toSegment(a, c, d), toSegment(c, a, b))
    }
  }
  return least - p.radius - q.radius
}

function reachOf({ points, radius }: Outline) {
  return radius + points.reduce((most, point) => Math.max(most, toSegment(point, points[0], points[0])), 0)
}

export const overlaps = (p: Outline, q: Outline) =>
  toSegment(p.points[0], q.points[0], q.points[0]) <= reachOf(p) + reachOf(q) && gapBetween(p, q) < 0

export const shifted = ({ points, radius }: Outline, dx: number, dy: number): Outline => ({
  points: points.map(([x, y]) => [x + dx, y + dy]),
  radius,
})

/** How far `p` gets along a unit direction before it meets `q`: the first corner of either to reach the other. */
export function castDistance(p: Outline, [dx, dy]: Xy, q: Outline) {
  if (overlaps(p, q)) return 0
  const reach = p.radius + q.radius
  return Math.min(
    ...p.points.map((point) => rayDistance(point, [dx, dy], q, reach)),
    ...q.points.map((point) => rayDistance(point, [-dx, -dy], p, reach)),
  )
}

function rayDistance([x, y]: Xy, [dx, dy]: Xy, outline: Outline, reach: number) {
  const times = [Infinity]
  for (const [a, b] of edgesOf(outline)) {
    const [ox, oy, ex, ey] = [a[0] - x, a[1] - y, b[0] - a[0], b[1] - a[1]]
    if (reach > 0) times.push(ox * dx + oy * dy - Math.sqrt(reach ** 2 - (ox * dy - oy * dx) ** 2))
    for (const side of [reach, -reach]) {
      const [sx, sy] = [ox + (ey * side) / Math.hypot(ex, ey), oy - (ex * side) / Math.hypot(ex, ey)]
      const along = (sx * dy - sy * dx) / (dx * ey - dy * ex)
      if (along >= 0 && along <= 1) times.push((sx * ey - sy * ex) / (dx * ey - dy * ex))
    }
  }
  return Math.min(...times.filter((time) => time >= 0))
}
