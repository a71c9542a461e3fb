import type { Entity } from '../../../engine.js'
import type { Triangles } from '../../../formats.js'
import type { ColliderSurface } from '../../collision/index.js'

/** How many triangles share a box in `Placed.runBounds`. */
export const RUN_LENGTH = 32

/** Min x, y, z, then max x, y, z. */
export type Bounds = Float64Array

/** An obstacle's triangles in world space. */
interface Placed {
  readonly positions: Float64Array
  /** For each run of triangles: min x, min z, max x, max z. A tile skips the runs that miss it. */
  readonly runBounds: Float64Array
}

const localBounds = new WeakMap<Triangles, Bounds>()

/** A collider that agents walk on or round, as it was at one moment. It never changes. */
export class Obstacle implements ColliderSurface {
  readonly triangles: Triangles
  readonly matrix: Float64Array
  readonly isConvex: boolean
  /** The corners of the box round its triangles, in world space. */
  readonly #corners: Float64Array
  readonly bounds: Bounds
  #placed: Placed | undefined

  constructor(
    readonly entity: Entity,
    readonly layer: string,
    readonly isStatic: boolean,
    { triangles, matrix, isConvex }: ColliderSurface,
  ) {
    this.triangles = triangles
    this.matrix = matrix
    this.isConvex = isConvex
    const box = localBoundsOf(triangles)
    const corners = new Float64Array(24)
    for (let at = 0; at < 24; at++) corners[at] = box[(at % 3) + 3 * ((Math.floor(at / 3) >> (at % 3)) & 1)]
    this.#corners = transformed(corners, matrix)
    this.bounds = boundsOf(this.#corners)
  }

  /** Whether it fills its bounds, as a box does that is turned by quarter turns or not at all. */
  get fillsBounds(): boolean {
    if (!this.isConvex || this.triangles.positions.length !== 24) return false
    const { bounds } = this
    const isOnSide = (value: number, at: number): boolean =>
      Math.abs(value - bounds[at % 3]) < 1e-6 || Math.abs(value - bounds[(at % 3) + 3]) < 1e-6
    return this.placed.positions.every(isOnSide)
  }

  /** The ground that its bounds cover, as a whole number so that sums do not depend on their order. */
  get area(): number {
    const { bounds } = this
    return Math.min(1e9, Math.ceil((bounds[3] - bounds[0]) * (bounds[5] - bounds[2])))
  }

  get placed(): Placed {
    this.#placed ??= place(this)
    return this.#placed
  }

  /** Whether it is the same collider as `other`, with no corner more than `tolerance` away along any axis. */
  isLike(other: Obstacle | undefined, tolerance: number = 0): boolean {
    if (other === this) return true
    if (other?.entity !== this.entity || other.layer !== this.layer || other.isStatic !== this.isStatic) return false
    if (tolerance === 0 && this.matrix.some((value, at) => value !== other.matrix[at])) return false
    if (this.#corners.some((value, at) => Math.abs(value - other.#corners[at]) > tolerance)) return false
    return other.isConvex === this.isConvex && areEqual(other.triangles, this.triangles)
  }
}

export function areEqual(a: Triangles, b: Triangles): boolean {
  if (a === b) return true
  if (a.positions.length !== b.positions.length || a.indices.length !== b.indices.length) return false
  return a.positions.every((v, at) => v === b.positions[at]) && a.indices.every((v, at) => v === b.indices[at])
}

export function localBoundsOf(triangles: Triangles): Bounds {
  if (!localBounds.has(triangles)) localBounds.set(triangles, boundsOf(triangles.positions))
  return localBounds.get(triangles)!
}

function boundsOf(positions: ArrayLike<number>): Bounds {
  const bounds = new Float64Array(6).fill(Infinity, 0, 3).fill(-Infinity, 3)
  for (let at = 0; at < positions.length; at++) {
    const axis = at % 3
    bounds[axis] = Math.min(bounds[axis], positions[at])
    bounds[axis + 3] = Math.max(bounds[axis + 3], positions[at])
  }
  return bounds
}

function transformed(points: ArrayLike<number>, m: Float64Array): Float64Array {
  const out = new Float64Array(points.length)
  for (let at = 0; at < points.length; at += 3) {
    for (let i = 0; i < 3; i++) {
      out[at + i] = points[at] * m[i] + points[at + 1] * m[3 + i] + points[at + 2] * m[6 + i] + m[9 + i]
    }
  }
  return out
}

function place({ triangles, matrix }: Obstacle): Placed {
  const { indices } = triangles
  const positions = transformed(triangles.positions, matrix)
  const runBounds = new Float64Array(Math.ceil(indices.length / 3 / RUN_LENGTH) * 4)
  for (let i = 0; i < indices.length; i++) {
    const at = Math.floor(i / 3 / RUN_LENGTH) * 4
    if (i % (RUN_LENGTH * 3) === 0) runBounds.fill(Infinity, at, at + 2).fill(-Infinity, at + 2, at + 4)
    for (let axis = 0; axis < 2; axis++) {
      const value = positions[indices[i] * 3 + axis * 2]
      runBounds[at + axis] = Math.min(runBounds[at + axis], value)
      runBounds[at + axis + 2] = Math.max(runBounds[at + axis + 2], value)
    }
  }
  return { positions, runBounds }
}
