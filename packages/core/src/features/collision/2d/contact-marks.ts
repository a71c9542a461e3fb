import type { Entity } from '../../../engine.js'
import type { ConvexPart } from '../shared/collider-info.js'
import type { DrawContact, DrawnMatrices } from '../shared/space.js'
import { NarrowPhase2D, toleranceAt } from './narrow-phase-2d.js'
import type { Space2D } from './space-2d.js'

/** Marks where 2D shapes touch. A mark moves with its colliders to where they are drawn. */
export function markContacts2D(
  { pairs, shapes }: Space2D,
  isAlive: (entity: Entity) => boolean,
  drawn: DrawnMatrices,
  mark: DrawContact,
): void {
  const { geometries, positions, upAxis } = shapes
  const narrow = new NarrowPhase2D()
  for (let pair = 0; pair < pairs.count; pair++) {
    const contact = pairs.contacts[pair]
    if (!contact || !isAlive(contact.a) || !isAlive(contact.b)) continue
    const a = pairs.sides[pair * 2]
    const b = pairs.sides[pair * 2 + 1]
    narrow.x = positions[a * 4] - positions[b * 4]
    narrow.y = positions[a * 4 + 1] - positions[b * 4 + 1]
    const nearest = geometries[a] && geometries[b] && nearestParts(geometries[a].parts, geometries[b].parts, narrow)
    if (!nearest) continue
    narrow.measure(...nearest)
    const [x, y] = touchPoint(...nearest, narrow, toleranceAt(positions[a * 4], positions[a * 4 + 1]) * 8)
    const origin = drawn.matrixAt(a).subarray(9)
    const { normalX, normalY } = narrow
    if (upAxis === 1) mark(origin[0] + x, origin[1] + y, origin[2], normalX, normalY, 0)
    else mark(origin[0] + x, origin[1], origin[2] + y, normalX, 0, normalY)
  }
}

function nearestParts(
  ours: readonly ConvexPart[],
  theirs: readonly ConvexPart[],
  narrow: NarrowPhase2D,
): [ConvexPart, ConvexPart] | undefined {
  let nearest: [ConvexPart, ConvexPart] | undefined
  let gap = Infinity
  for (const a of ours) {
    for (const b of theirs) {
      narrow.measure(a, b)
      if (narrow.gap >= gap) continue
      gap = narrow.gap
      nearest = [a, b]
    }
  }
  return nearest
}

/**
 * Where two parts touch, relative to `a`: a circle's deepest point, or the mean of the corners inside the other part.
 */
function touchPoint(
  a: ConvexPart,
  b: ConvexPart,
  { x, y, normalX, normalY }: NarrowPhase2D,
  margin: number,
): [x: number, y: number] {
  if (a.radius > 0) return [a.vertices[0] - normalX * a.radius, a.vertices[1] - normalY * a.radius]
  if (b.radius > 0) return [b.vertices[0] - x + normalX * b.radius, b.vertices[1] - y + normalY * b.radius]
  const ours = cornersOf(a, 0, 0)
  const inside = [
    ...ours.filter(([px, py]) => holds(b, px + x, py + y, margin)),
    ...cornersOf(b, -x, -y).filter(([px, py]) => holds(a, px, py, margin)),
  ]
  // Two bars that cross have no corner inside each other.
  const corners = inside.length > 0 ? inside : ours
  const mean = (axis: number): number => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length
  return [mean(0), mean(1)]
}

function cornersOf({ vertices }: ConvexPart, x: number, y: number): number[][] {
  const corners = []
  for (let v = 0; v < vertices.length; v += 2) corners.push([vertices[v] + x, vertices[v + 1] + y])
  return corners
}

function holds({ faces }: ConvexPart, x: number, y: number, margin: number): boolean {
  for (let f = 0; f < faces.length; f += 3) if (faces[f] * x + faces[f + 1] * y > faces[f + 2] + margin) return false
  return true
}
