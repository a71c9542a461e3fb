import { Vector3, type Box3 } from 'three'
import {
  CIRCLE,
  EDGE,
  FIRST,
  FOURTH,
  LINE,
  PAINT,
  QUAD_SIZE,
  RECT,
  RIM,
  SECOND,
  STYLE,
  THIRD,
  TRIANGLE,
} from './shape-layout.js'
import type { ShapeRow } from './shape-row.js'

const point = /* @__PURE__ */ new Vector3()

/** Turns the shape that a `ShapeRow` holds into quads, as shape-layout.ts has them. */
export class ShapeQuads {
  /** Packed, as `unpackColor` reads them. */
  fillColor = 0
  strokeColor = 0
  #floats: Float32Array = new Float32Array(0)
  #next = 0

  constructor(private readonly row: ShapeRow) {}

  get count(): number {
    const { outline, kind, fillOpacity, strokeOpacity } = this.row
    if (!outline) return 1
    if (kind === 'line') return outline.count - 1
    return (
      (fillOpacity > 0 ? outline.triangles.length / 3 + outline.count : 0) + (strokeOpacity > 0 ? outline.count : 0)
    )
  }

  write(floats: Float32Array): void {
    const { outline, fillOpacity, strokeOpacity } = this.row
    this.#floats = floats
    this.#next = 0
    if (!outline) return this.#writeRounded()
    if (fillOpacity > 0) this.#writeFill()
    if (strokeOpacity > 0) this.#writeSegments()
  }

  /** Sets a box round them. */
  measure(box: Box3): void {
    const { outline, kind, centre, halfSize, strokeWidth } = this.row
    box.min.set(-halfSize.x, -halfSize.y, 0)
    box.max.set(halfSize.x, halfSize.y, 0)
    if (outline) box.setFromArray(outline.points)
    box.translate(centre).expandByVector(point.set(1, 1, kind === 'line' ? 1 : 0).multiplyScalar(strokeWidth / 2))
  }

  /** Writes the paint and style of the next quad, and gives where it starts. */
  #begin(kind: number): number {
    const { row } = this
    const floats = this.#floats
    const at = this.#next
    this.#next += QUAD_SIZE
    floats[at + PAINT] = this.fillColor
    floats[at + PAINT + 1] = row.fillOpacity
    floats[at + PAINT + 2] = this.strokeColor
    floats[at + PAINT + 3] = row.strokeOpacity
    floats[at + STYLE] = kind
    floats[at + STYLE + 1] = row.strokeWidth
    floats[at + STYLE + 2] = Number(row.isFilled)
    return at
  }

  #writeRounded(): void {
    const { kind, centre, halfSize, cornerRadius, middleAngle, halfArc } = this.row
    const floats = this.#floats
    const at = this.#begin(kind === 'rect' ? RECT : CIRCLE)
    centre.toArray(floats, at + FIRST)
    halfSize.toArray(floats, at + SECOND)
    floats[at + SECOND + 2] = cornerRadius
    floats[at + THIRD] = middleAngle
    floats[at + THIRD + 1] = halfArc
  }

  #writeFill(): void {
    const { triangles, count } = this.row.outline!
    const { z } = this.row.centre
    for (let i = 0; i < triangles.length; i += 3) {
      const at = this.#begin(TRIANGLE)
      this.#writeCorner(at + FIRST, triangles[i])
      this.#writeCorner(at + SECOND, triangles[i + 1])
      this.#writeCorner(at + THIRD, triangles[i + 2])
      this.#floats[at + FOURTH] = z
    }
    for (let i = 0; i < count; i++) {
      const at = this.#begin(RIM)
      this.#writeCorner(at + FIRST, i)
      this.#writeCorner(at + SECOND, (i + 1) % count)
      this.#floats[at + FOURTH] = z
    }
  }

  #writeCorner(at: number, corner: number): void {
    const { points, count } = this.row.outline!
    const { centre } = this.row
    const floats = this.#floats
    const own = corner * 3
    const before = ((corner + count - 1) % count) * 3
    const after = ((corner + 1) % count) * 3
    floats[at] = points[own] + centre.x
    floats[at + 1] = points[own + 1] + centre.y
    floats[at + 2] = Math.atan2(points[own + 1] - points[before + 1], points[own] - points[before])
    floats[at + 3] = Math.atan2(points[after + 1] - points[own + 1], points[after] - points[own])
  }

  #writeSegments(): void {
    const { points, count } = this.row.outline!
    const isClosed = this.row.kind === 'polygon'
    const floats = this.#floats
    for (let i = 0; i < (isClosed ? count : count - 1); i++) {
      const at = this.#begin(isClosed ? EDGE : LINE)
      for (let nth = 0; nth < 4; nth++) {
        point.fromArray(points, ((i + nth - 1 + count) % count) * 3).add(this.row.centre)
        point.toArray(floats, at + FIRST + nth * 4)
      }
      floats[at + FIRST + 3] = Number(isClosed || i > 0)
      floats[at + FOURTH + 3] = Number(isClosed || i < count - 2)
    }
  }
}
