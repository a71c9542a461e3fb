import type { ConvexPart } from '../collision/index.js'

/** The shape that agents are planned for: a circle, or an upright box given by half its extent. */
export interface Footprint {
  readonly radius: number
  readonly halfX: number
  readonly halfY: number
}

/** A convex wall, grown by a footprint, so that an agent can be treated as a point. */
export interface Outline {
  /** Counter-clockwise: the outward normal of each face, and its distance from the origin along that. */
  readonly faces: number[]
  /** x, y pairs: where each face starts, moved a skin outwards. */
  readonly corners: number[]
  /** Min x, min y, max x, max y. */
  readonly box: number[]
  /** Two circles with one centre: x, y, then the squared radii of one well inside it and one round it. */
  readonly circles: number[]
  /** The cell of its centre, in a grid with cells of the footprint's size that wraps round. */
  readonly column: number
  readonly row: number
}

/** A curve becomes faces that stand out from it by at most this share of the footprint. */
const MAX_CURVE_ERROR = 0.085
const MAX_HALVINGS = 5
const AXES = [1, 0, 0, 1, -1, 0, 0, -1]

export const sizeOf = ({ radius, halfX, halfY }: Footprint): number => radius + Math.min(halfX, halfY)

/** The skin: how far outside an outline a point is put, so that rounding never leaves it inside. */
export const skinOf = (footprint: Footprint): number => sizeOf(footprint) / 1024

/** Grows a convex part by a footprint. `part` is relative to (`x`, `y`). */
export function outlineOf(part: ConvexPart, x: number, y: number, footprint: Footprint): Outline {
  const skin = skinOf(footprint)
  const { halfX, halfY } = footprint
  // A circle is planned a little smaller, so that it fits a gap of exactly its size. A box is planned a little larger,
  // or it would catch on the corners that it passes.
  const round = part.radius + footprint.radius + (halfX > 0 ? skin : -2 * skin)
  const limit = round / (round + sizeOf(footprint) * MAX_CURVE_ERROR)
  const faces: number[] = []

  /** Adds the faces round a vertex whose normals come after (`ax`, `ay`), up to and including (`bx`, `by`). */
  function turn(vertex: number, ax: number, ay: number, bx: number, by: number, depth: number): void {
    const length = Math.sqrt((ax + bx) * (ax + bx) + (ay + by) * (ay + by))
    let mx = (ax + bx) / length
    let my = (ay + by) / length
    let splits = length / 2 < limit && depth < MAX_HALVINGS
    for (let i = 0; halfX > 0 && i < AXES.length; i += 2) {
      if (ax * AXES[i + 1] - ay * AXES[i] < 1e-6 || AXES[i] * by - AXES[i + 1] * bx < 1e-6) continue
      mx = AXES[i]
      my = AXES[i + 1]
      splits = true
    }
    if (splits) {
      turn(vertex, ax, ay, mx, my, depth + 1)
      return turn(vertex, mx, my, bx, by, depth + 1)
    }
    const reach = round + Math.abs(bx) * halfX + Math.abs(by) * halfY
    faces.push(bx, by, bx * (x + part.vertices[vertex]) + by * (y + part.vertices[vertex + 1]) + reach)
  }

  const normals = part.radius > 0 ? AXES : part.faces
  const stride = part.radius > 0 ? 2 : 3
  for (let i = 0, count = normals.length / stride; i < count; i++) {
    const a = ((i + count - 1) % count) * stride
    const b = i * stride
    const isStraight = normals[a] * normals[b] + normals[a + 1] * normals[b + 1] > 1 - 1e-12
    if (!isStraight) turn(part.radius > 0 ? 0 : i * 2, normals[a], normals[a + 1], normals[b], normals[b + 1], 0)
  }
  return withCorners(faces, skin)
}

function withCorners(faces: number[], skin: number): Outline {
  const corners: number[] = []
  const box = [Infinity, Infinity, -Infinity, -Infinity]
  for (let b = 0, a = faces.length - 3; b < faces.length; a = b, b += 3) {
    const cross = faces[a] * faces[b + 1] - faces[a + 1] * faces[b]
    const x = ((faces[a + 2] + skin) * faces[b + 1] - (faces[b + 2] + skin) * faces[a + 1]) / cross
    const y = ((faces[b + 2] + skin) * faces[a] - (faces[a + 2] + skin) * faces[b]) / cross
    corners.push(x, y)
    box[0] = Math.min(box[0], x)
    box[1] = Math.min(box[1], y)
    box[2] = Math.max(box[2], x)
    box[3] = Math.max(box[3], y)
  }
  const cellOf = (axis: number): number => ((box[axis] + box[axis + 2]) / (skin * 2048) + 2 ** 29) & (2 ** 30 - 1)
  return { faces, corners, box, circles: circlesOf(faces, corners, box, skin), column: cellOf(0), row: cellOf(1) }
}

function circlesOf(faces: number[], corners: number[], box: number[], skin: number): number[] {
  const x = (box[0] + box[2]) / 2
  const y = (box[1] + box[3]) / 2
  let inner = Infinity
  let outer = 0
  for (let i = 0, f = 0; i < corners.length; i += 2, f += 3) {
    inner = Math.min(inner, Math.max(0, faces[f + 2] - faces[f] * x - faces[f + 1] * y - skin))
    outer = Math.max(outer, (corners[i] - x) * (corners[i] - x) + (corners[i + 1] - y) * (corners[i + 1] - y))
  }
  return [x, y, inner * inner, outer]
}
