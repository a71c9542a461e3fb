// Where two colliders lie flush, each has a corner that the other hides. Rapier takes them one by one, so a body that
// slides over the seam would stop at that corner, or hop over it. Such a pair is left out until the body is above it.

import type { Vec2 } from '../../../../engine.js'
import type { ConvexPart } from '../../shared/collider-info.js'
import type { Shapes } from '../shapes.js'
import { KINEMATIC, STATIC } from '../traits.js'
import { Side } from '../part-side.js'

/** In metres: how far apart two outlines may be and still be flush. */
const FLUSH = 0.004

/** In metres. Rapier makes contacts within 0.02, so a body that is higher above a seam needs no help. */
const NEAR = 0.04

/** In metres. A body's corners count as level where their heights differ by less than this. */
const LEVEL = 0.01

/** The cosine of the sharpest bend that counts as one surface. */
const SMOOTH = 0.5

/** A corner of a part, at which one of its faces goes on in a face of another part. */
export interface Seam {
  /** In world space. */
  readonly x: number
  readonly y: number
  /** The entity index of the shape that the other face belongs to, and that face's normal. */
  readonly neighbour: number
  readonly normalX: number
  readonly normalY: number
  /** The normal that leans furthest towards the neighbour and is still the surface's own. */
  readonly limitX: number
  readonly limitY: number
  /** 1 where the neighbour lies counter-clockwise from the corner, and -1 where it lies clockwise. */
  readonly side: number
}

const box = new Float64Array(4)
const lowest = new Side()

/** The seams of one part of a static or kinematic shape. `metre` is the length of one, in units. */
export function findSeams(shapes: Shapes, index: number, part: ConvexPart, metre: number): Seam[] {
  const { positions, traits, geometries } = shapes
  const { vertices, faces } = part
  const seams: Seam[] = []
  const reach = FLUSH * metre
  for (let v = 0, f = 0; f < faces.length; v += 2, f += 3) {
    const x = positions[index * 4] + vertices[v]
    const y = positions[index * 4 + 1] + vertices[v + 1]
    const before = (f === 0 ? faces.length : f) - 3
    box.set([x - reach, y - reach, x + reach, y + reach])
    for (const tree of [shapes.staticTree, shapes.movingTree]) {
      for (let i = 0, count = tree.search(box, 0); i < count; i++) {
        const neighbour = tree.found[i]
        if (!(traits[neighbour] & (STATIC | KINEMATIC))) continue
        const corner = { x, y, neighbour, inX: x - positions[neighbour * 4], inY: y - positions[neighbour * 4 + 1] }
        for (const other of geometries[neighbour]!.parts) {
          // Equal shapes share their parts.
          if (other === part && neighbour === index) continue
          addSeams(seams, corner, faces, before, f, 1, other, reach)
          addSeams(seams, corner, faces, f, before, -1, other, reach)
        }
      }
    }
  }
  return seams
}

/**
 * Looks for a face of `other` that runs through a corner, and on beyond it. `inX` and `inY` are relative to `other`.
 * `own` and `hidden` are where the corner's two faces start in `ownFaces`.
 */
function addSeams(
  seams: Seam[],
  { x, y, neighbour, inX, inY }: Record<'x' | 'y' | 'neighbour' | 'inX' | 'inY', number>,
  ownFaces: readonly number[],
  own: number,
  hidden: number,
  side: number,
  { vertices, faces }: ConvexPart,
  reach: number,
): void {
  const ownX = ownFaces[own]
  const ownY = ownFaces[own + 1]
  for (let v = 0, f = 0; f < faces.length; v += 2, f += 3) {
    const normalX = faces[f]
    const normalY = faces[f + 1]
    if (normalX * ownX + normalY * ownY < SMOOTH || Math.abs(normalX * inX + normalY * inY - faces[f + 2]) > reach)
      continue
    const next = (v + 2) % vertices.length
    const start = (normalX * (vertices[v + 1] - inY) - normalY * (vertices[v] - inX)) * side
    const end = (normalX * (vertices[next + 1] - inY) - normalY * (vertices[next] - inX)) * side
    if (Math.min(start, end) > reach || Math.max(start, end) < reach * 2) continue
    // The corner's other face has to run below the surface, or it is a real obstacle.
    if ((ownFaces[hidden] * normalY - ownFaces[hidden + 1] * normalX) * side > 1e-3) continue
    const isCrest = (ownX * normalY - ownY * normalX) * side > 0
    const [limitX, limitY] = isCrest ? [normalX, normalY] : [ownX, ownY]
    seams.push({ x, y, neighbour, normalX, normalY, limitX, limitY, side })
  }
}

/**
 * Whether a part of a rigid shape is on the neighbour's side of a seam and down on its surface, so that it could meet
 * only the hidden corner. It is never so for both sides of one seam. `move` is how far the body goes in this step.
 */
export function isBeforeSeam(
  shapes: Shapes,
  index: number,
  part: ConvexPart,
  seam: Seam,
  move: Vec2,
  metre: number,
): boolean {
  const { positions, extents } = shapes
  const at = index * 4
  const x = positions[at] - seam.x
  const y = positions[at + 1] - seam.y
  const height = lowest.measure(part, x, y, seam.normalX, seam.normalY, 1, 0).level - part.radius
  const size = Math.min(extents[at + 2] - extents[at], extents[at + 3] - extents[at + 1])
  if (height > NEAR * metre || height < -size / 4) return false
  // A body that would run deep into a slope in this step has to be swept against it.
  if (move.x * (seam.normalX - seam.limitX) + move.y * (seam.normalY - seam.limitY) > size / 4) return false
  const { from, to } = lowest.measure(part, x, y, seam.limitX, seam.limitY, 1, LEVEL * metre)
  const nearest = seam.side > 0 ? from : -to
  // Until a box is further over the corner than it has sunk in, its shortest way out is backwards.
  return (from + to) * seam.side > 0 && nearest > Math.min(0, height) - FLUSH * metre
}
