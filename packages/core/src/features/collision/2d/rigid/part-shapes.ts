// From the convex parts of a 2D collider to Rapier's shapes.

import { ColliderDesc } from '@dimforge/rapier2d-deterministic-compat'
import { atan2, sineAndCosine } from '../../../../engine.js'
import type { ShapeTable } from '../shape-table.js'
import type { Pose2D } from './rapier-state.js'

/** The share of a shape's size by which rounding may move its vertices. */
const SHAPE_TOLERANCE = 1e-6

const turn = new Float64Array(2)

/** Fills `out` with a shape's parts in a frame: for each, its radius, how many numbers follow, and its vertices. */
export function measureOutline(shapes: ShapeTable, index: number, frame: Pose2D, out: number[]): number[] {
  turn[0] = frame.angle
  sineAndCosine(turn, 0)
  const offsetX = shapes.positions[index * 4] - frame.x
  const offsetY = shapes.positions[index * 4 + 1] - frame.y
  const { parts } = shapes.geometries[index]!
  let at = 0
  for (let i = 0; i < parts.length; i++) {
    const { vertices, radius } = parts[i]
    out[at++] = radius
    out[at++] = vertices.length
    for (let v = 0; v < vertices.length; v += 2) {
      const x = vertices[v] + offsetX
      const y = vertices[v + 1] + offsetY
      out[at++] = x * turn[1] + y * turn[0]
      out[at++] = y * turn[1] - x * turn[0]
    }
  }
  if (out.length !== at) out.length = at
  return out
}

/** Whether two outlines differ by no more than rounding. `size` is that of the shape. */
export function isSameOutline(a: readonly number[], b: readonly number[], size: number): boolean {
  if (a.length !== b.length) return false
  for (let i = 0; i < a.length; i++) if (Math.abs(a[i] - b[i]) > size * SHAPE_TOLERANCE) return false
  return true
}

/** A description for each part of an outline, or `undefined` for a sliver that Rapier's 32 bits cannot hold. */
export function describeParts(outline: readonly number[]): (ColliderDesc | undefined)[] {
  const descriptions = []
  for (let at = 0; at < outline.length; at += 2 + outline[at + 1]) {
    const radius = outline[at]
    const vertices = outline.slice(at + 2, at + 2 + outline[at + 1])
    if (radius > 0) descriptions.push(ColliderDesc.ball(radius).setTranslation(vertices[0], vertices[1]))
    else descriptions.push(rectangle(vertices) ?? polygon(vertices))
  }
  return descriptions
}

/** Rapier's test of two boxes is faster and steadier than that of two polygons. */
function rectangle(vertices: readonly number[]): ColliderDesc | undefined {
  if (vertices.length !== 8) return undefined
  const [ax, ay, bx, by, cx, cy, dx, dy] = vertices
  const width = Math.sqrt((bx - ax) * (bx - ax) + (by - ay) * (by - ay))
  const height = Math.sqrt((dx - ax) * (dx - ax) + (dy - ay) * (dy - ay))
  const skew = Math.abs((bx - ax) * (dx - ax) + (by - ay) * (dy - ay)) / (width * height)
  const taper = (Math.abs(ax + cx - bx - dx) + Math.abs(ay + cy - by - dy)) / Math.min(width, height)
  if (!(skew + taper < SHAPE_TOLERANCE)) return undefined
  return ColliderDesc.cuboid(width / 2, height / 2)
    .setTranslation((ax + cx) / 2, (ay + cy) / 2)
    .setRotation(atan2(by - ay, bx - ax))
}

function polygon(vertices: readonly number[]): ColliderDesc | undefined {
  const [x, y] = vertices
  // The points are relative to the first, so that a part far from its entity's origin keeps its digits.
  const description = ColliderDesc.convexPolyline(Float32Array.from(vertices, (value, i) => value - (i & 1 ? y : x)))
  const raw = description?.shape.intoRaw()
  raw?.free()
  return raw ? description!.setTranslation(x, y) : undefined
}
