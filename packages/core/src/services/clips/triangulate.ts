import type { Vec2 } from '../../kernel/ecs/fields.js'

/** Joins two points, given by their places in the list. */
export interface Edge {
  readonly from: number
  readonly to: number
  readonly lengthSquared: number
}

export interface Triangle {
  readonly a: number
  readonly b: number
  readonly c: number
  /** Negative where the corners run clockwise. */
  readonly doubleArea: number
}

/** Positive where `c` is left of the line from `a` to `b`. */
const sideOf = (a: Vec2, b: Vec2, c: Vec2): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)

const isBetween = (a: Vec2, b: Vec2, point: Vec2): boolean =>
  Math.abs(sideOf(a, b, point)) <= 1e-9 * gapSquared(a, b) &&
  (point.x - a.x) * (point.x - b.x) + (point.y - a.y) * (point.y - b.y) < 0

const gapSquared = (a: Vec2, b: Vec2): number => (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y)

/**
 * Joins a few distinct points by the shortest edges that do not cross, which leaves triangles between them. Points on one
 * line give edges alone.
 */
export function triangulate(points: readonly Vec2[]): { edges: Edge[]; triangles: Triangle[] } {
  const candidates = points
    .flatMap((point, to) =>
      points.slice(0, to).map((other, from) => ({ from, to, lengthSquared: gapSquared(other, point) })),
    )
    .filter(({ from, to }) => !points.some((point) => isBetween(points[from], points[to], point)))
    .toSorted((a, b) => a.lengthSquared - b.lengthSquared)
  const straddles = (line: Edge, { from, to }: Edge): boolean =>
    sideOf(points[line.from], points[line.to], points[from]) * sideOf(points[line.from], points[line.to], points[to]) <
    0
  const edges: Edge[] = []
  for (const edge of candidates) {
    if (!edges.some((other) => straddles(edge, other) && straddles(other, edge))) edges.push(edge)
  }

  const triangles: Triangle[] = []
  for (const { from: a, to: b } of edges) {
    for (const { from, to: c } of edges) {
      if (from !== b || !edges.some((edge) => edge.from === a && edge.to === c)) continue
      const doubleArea = sideOf(points[a], points[b], points[c])
      const isInside = (point: Vec2): boolean =>
        [a, b, c].every((corner, i) => sideOf(points[corner], points[[b, c, a][i]], point) * doubleArea > 0)
      if (doubleArea !== 0 && !points.some(isInside)) triangles.push({ a, b, c, doubleArea })
    }
  }
  return { edges, triangles }
}
