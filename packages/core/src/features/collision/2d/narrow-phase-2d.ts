import type { ConvexPart } from '../shared/collider-info.js'
import type { Geometry2D } from './geometry-2d.js'

/**
 * The narrow phase: how a moving part `a` and a resting part `b` meet. Inputs and results are fields, so that no number
 * is boxed on its way through a call, and the loops are plain because they are the hottest of 2D collision.
 */
export class NarrowPhase2D {
  /** Input: the position of `a` minus that of `b`. */
  x = 0
  y = 0
  /** Input to `sweep`: how far `a` moves per unit of time. */
  moveX = 0
  moveY = 0
  /** Input to `sweep`: how deep the parts may overlap without a hit. This lets shapes slide over seams. */
  tolerance = 0

  /**
   * Result of `measure`: the distance between the parts, negative where they overlap. Near corners it may be too small.
   */
  gap = 0
  /** Result of `measure` and `sweep`: the normal, pointing away from `b`. */
  normalX = 0
  normalY = 0
  /** Result of `sweep`: when the parts come to overlap by `tolerance`, or -1 if they already do. */
  time = 0
  /** Result of `backOff`: when the parts just touch, and 0 at the earliest. */
  touchTime = 0
  // When two polygons stop overlapping. It is no `#` field, because those start as `undefined`, and V8 then boxes every
  // number that is stored in them.
  private leaves = 0

  /** Like `measure`, for the nearest two parts of two geometries. */
  measureGeometries(a: Geometry2D, b: Geometry2D): void {
    let gap = Infinity
    let normalX = 0
    let normalY = 0
    for (let i = 0; i < a.parts.length; i++) {
      for (let j = 0; j < b.parts.length; j++) {
        this.measure(a.parts[i], b.parts[j])
        if (this.gap >= gap) continue
        gap = this.gap
        normalX = this.normalX
        normalY = this.normalY
      }
    }
    this.gap = gap
    this.normalX = normalX
    this.normalY = normalY
  }

  measure(a: ConvexPart, b: ConvexPart): void {
    this.gap = -Infinity
    this.#measureFaces(b, a, 1)
    this.#measureFaces(a, b, -1)
    if (a.faces.length === 0 && (b.faces.length === 0 || this.gap > 0)) this.#measureCorners(b, a, 1)
    else if (b.faces.length === 0 && this.gap > 0) this.#measureCorners(a, b, -1)
    this.gap -= a.radius + b.radius
  }

  /** Whether the parts hit each other at any time from 0 on. */
  sweep(a: ConvexPart, b: ConvexPart): boolean {
    if (a.radius + b.radius > 0) {
      if (a.faces.length > 0 ? this.#sweepAtFace(a, b, -1) : this.#sweepAtFace(b, a, 1)) return this.time < Infinity
      this.measure(a, b)
      this.time = this.gap < -this.tolerance ? -1 : Infinity
      if (this.time < 0) return true
      if (a.faces.length === 0) this.#sweepRound(b, a, 1)
      else this.#sweepRound(a, b, -1)
      return this.time < Infinity
    }
    this.time = -1
    this.leaves = Infinity
    if (!this.#sweepFaces(b, a, 1) || !this.#sweepFaces(a, b, -1) || this.time >= this.leaves) return false
    if (this.time < 0) this.measure(a, b)
    return true
  }

  /** After `sweep`, works out `touchTime`. */
  backOff(): void {
    const closing = -(this.normalX * this.moveX + this.normalY * this.moveY)
    this.touchTime = this.time > 0 && closing > 0 ? Math.max(0, this.time - this.tolerance / closing) : 0
  }

  // In what follows, `side` is 1 where the first part is `b`, and -1 where it is `a`.

  /** Keeps the face that the other part's vertices are furthest outside of. */
  #measureFaces({ faces }: ConvexPart, { vertices }: ConvexPart, side: number): void {
    for (let f = 0; f < faces.length; f += 3) {
      const nx = faces[f]
      const ny = faces[f + 1]
      let least = Infinity
      for (let v = 0; v < vertices.length; v += 2) least = Math.min(least, nx * vertices[v] + ny * vertices[v + 1])
      const gap = least + side * (nx * this.x + ny * this.y) - faces[f + 2]
      if (gap <= this.gap) continue
      this.gap = gap
      this.normalX = nx * side
      this.normalY = ny * side
    }
  }

  /** A circle's centre that is outside a part may be nearest to one of its corners. */
  #measureCorners({ vertices, faces }: ConvexPart, circle: ConvexPart, side: number): void {
    const x = circle.vertices[0] + side * this.x
    const y = circle.vertices[1] + side * this.y
    for (let v = 0, f = 0; v < vertices.length; v += 2, f += 3) {
      const dx = x - vertices[v]
      const dy = y - vertices[v + 1]
      const before = (f === 0 ? faces.length : f) - 3
      // The centre has to be past the end of the edge that arrives here, and before the start of the one that leaves.
      if (faces.length > 0 && (faces[before] * dy < faces[before + 1] * dx || faces[f] * dy > faces[f + 1] * dx))
        continue
      const distance = Math.sqrt(dx * dx + dy * dy)
      this.gap = distance
      this.normalX = distance > 0 ? (dx / distance) * side : 1
      this.normalY = distance > 0 ? (dy / distance) * side : 0
      return
    }
  }

  /**
   * The swept separating-axis test, for the faces of one polygon. Gives false if a face separates the two at all times.
   */
  #sweepFaces({ faces }: ConvexPart, { vertices }: ConvexPart, side: number): boolean {
    for (let f = 0; f < faces.length; f += 3) {
      const nx = faces[f]
      const ny = faces[f + 1]
      let least = Infinity
      for (let v = 0; v < vertices.length; v += 2) least = Math.min(least, nx * vertices[v] + ny * vertices[v + 1])
      const gap = least + side * (nx * this.x + ny * this.y) - faces[f + 2] + this.tolerance
      const closing = -side * (nx * this.moveX + ny * this.moveY)
      if (gap < 0) {
        if (closing < 0) this.leaves = Math.min(this.leaves, gap / closing)
      } else if (closing <= 0) {
        return false
      } else if (gap / closing > this.time) {
        this.time = gap / closing
        this.normalX = nx * side
        this.normalY = ny * side
      }
    }
    return true
  }

  /**
   * A fast path for the usual case of `#sweepRound`: the circle is outside a face, and either never reaches it or hits
   * it between its ends. Gives false in any other case.
   */
  #sweepAtFace({ vertices, faces }: ConvexPart, circle: ConvexPart, side: number): boolean {
    const reach = Math.max(0, circle.radius - this.tolerance)
    const x = circle.vertices[0] + side * this.x
    const y = circle.vertices[1] + side * this.y
    const moveX = side * this.moveX
    const moveY = side * this.moveY
    for (let v = 0, f = 0; f < faces.length; v += 2, f += 3) {
      const nx = faces[f]
      const ny = faces[f + 1]
      const dx = x - vertices[v]
      const dy = y - vertices[v + 1]
      const height = nx * dx + ny * dy
      if (!(height > reach)) continue
      const closing = -(nx * moveX + ny * moveY)
      if (closing <= 0) {
        this.time = Infinity
        return true
      }
      const time = (height - reach) / closing
      const next = v + 2 < vertices.length ? v + 2 : 0
      const along = nx * (dy + moveY * time) - ny * (dx + moveX * time)
      const edge = nx * (vertices[next + 1] - vertices[v + 1]) - ny * (vertices[next] - vertices[v])
      if (!(along > 0 && along < edge)) return false
      this.time = time
      this.normalX = nx * side
      this.normalY = ny * side
      return true
    }
    return false
  }

  /** Casts a circle's centre at the other part grown by both radii: straight along its edges, round at its corners. */
  #sweepRound({ vertices, faces, radius }: ConvexPart, circle: ConvexPart, side: number): void {
    const reach = Math.max(0, radius + circle.radius - this.tolerance)
    const x = circle.vertices[0] + side * this.x
    const y = circle.vertices[1] + side * this.y
    const moveX = side * this.moveX
    const moveY = side * this.moveY
    const speedSquared = moveX * moveX + moveY * moveY
    for (let v = 0, f = 0; v < vertices.length; v += 2, f += 3) {
      const dx = x - vertices[v]
      const dy = y - vertices[v + 1]
      const approach = -(dx * moveX + dy * moveY)
      // This uses the path's distance to the corner, which stays precise from far away, unlike the usual quadratic.
      const across = dx * moveY - dy * moveX
      const within = reach * reach * speedSquared - across * across
      if (approach > 0 && within > 0) {
        const time = Math.max(0, (approach - Math.sqrt(within)) / speedSquared)
        if (time < this.time) {
          const nx = dx + moveX * time
          const ny = dy + moveY * time
          const length = Math.sqrt(nx * nx + ny * ny) * side
          this.time = time
          this.normalX = nx / length
          this.normalY = ny / length
        }
      }
      if (faces.length === 0) return

      const nx = faces[f]
      const ny = faces[f + 1]
      const closing = -(nx * moveX + ny * moveY)
      const height = nx * dx + ny * dy
      if (closing <= 0 || height < 0) continue
      const time = Math.max(0, (height - reach) / closing)
      const next = (v + 2) % vertices.length
      const along = nx * (dy + moveY * time) - ny * (dx + moveX * time)
      const edge = nx * (vertices[next + 1] - vertices[v + 1]) - ny * (vertices[next] - vertices[v])
      if (time > this.time || along < 0 || along > edge) continue
      this.time = time
      this.normalX = nx * side
      this.normalY = ny * side
    }
  }
}

/**
 * How deep shapes near a position may overlap and still slide. It grows with the rounding error far from the origin.
 */
export function toleranceAt(x: number, y: number): number {
  return 1e-5 + (Math.abs(x) + Math.abs(y)) * 1e-14
}
