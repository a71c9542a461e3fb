import type { ConvexPart } from '../shared/collider-info.js'

/** The side or corner of a part that lies lowest along a normal: how low it is, and its extent across the normal. */
export class Side {
  level = 0
  from = 0
  to = 0

  /** The part is at `x` and `y`. A `sign` of -1 turns the normal round for `level`, and not for the extent. */
  measure(
    { vertices }: ConvexPart,
    x: number,
    y: number,
    normalX: number,
    normalY: number,
    sign: number,
    tolerance: number,
  ): this {
    this.level = this.from = Infinity
    this.to = -Infinity
    for (let v = 0; v < vertices.length; v += 2) {
      this.level = Math.min(this.level, sign * (normalX * (vertices[v] + x) + normalY * (vertices[v + 1] + y)))
    }
    for (let v = 0; v < vertices.length; v += 2) {
      if (sign * (normalX * (vertices[v] + x) + normalY * (vertices[v + 1] + y)) > this.level + tolerance) continue
      const along = normalX * (vertices[v + 1] + y) - normalY * (vertices[v] + x)
      this.from = Math.min(this.from, along)
      this.to = Math.max(this.to, along)
    }
    return this
  }
}
