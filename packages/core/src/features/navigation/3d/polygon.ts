import type { Vec3 } from '../../../engine.js'
import type { Link } from './links.js'

/** A square of a mesh, with all its storeys. */
export class Tile {
  readonly polygons: Polygon[] = []
  /** A bit for each side whose portals are made. */
  joinedSides = 0

  constructor(
    readonly x: number,
    readonly z: number,
    /** What it is a copy of. */
    readonly original?: Tile,
  ) {}
}

/** The way between two polygons: a stretch of the edge that they share, or the end of a link, which is a point. */
export class Portal {
  readonly middle: Vec3
  /** A small number that no other portal of its mesh has. It depends on the mesh's past, so it may decide nothing. */
  id = -1

  /** `left` and `right` are as seen from `a`, and `edgeA` and `edgeB` say which edge of each it is on, or -1. */
  constructor(
    readonly a: Polygon,
    readonly b: Polygon,
    readonly left: Vec3,
    readonly right: Vec3,
    readonly edgeA: number,
    readonly edgeB: number,
  ) {
    this.middle = { x: (left.x + right.x) / 2, y: (left.y + right.y) / 2, z: (left.z + right.z) / 2 }
  }

  beyond(from: Polygon): Polygon {
    return from === this.a ? this.b : this.a
  }

  /** An order that does not depend on when the portals were made, to settle ties. */
  precedes(other: Portal): boolean {
    const { middle } = this
    const byPlace = middle.x - other.middle.x || middle.z - other.middle.z || middle.y - other.middle.y
    return (byPlace || (this.b.link?.entity ?? 0) - (other.b.link?.entity ?? 0)) < 0
  }
}

/** A convex piece of floor. To a search, a link is one too: it has no corners, and a portal at each end. */
export class Polygon {
  /** In no fixed order. Those to other tiles are there only once `NavMesh.portalsOf` has been asked. */
  portals: Portal[] = []
  link: Link | undefined
  /** Its place in its tile. */
  readonly order: number
  readonly minX: number = Infinity
  readonly minZ: number = Infinity
  readonly maxX: number = -Infinity
  readonly maxZ: number = -Infinity
  readonly area: number = 0
  readonly centre: Vec3 = { x: 0, y: 0, z: 0 }
  /** Its height if it is level, and otherwise `NaN`. */
  readonly #level: number

  /**
   * `corners` has x, y and z for each. They run so that `side` is positive inside. `surface` has three such points for
   * each of the triangles that give its height.
   */
  constructor(
    readonly tile: Tile,
    readonly corners: readonly number[],
    readonly surface: readonly number[],
  ) {
    this.order = tile.polygons.length
    const count = corners.length / 3
    for (let at = 0; at < corners.length; at += 3) {
      this.minX = Math.min(this.minX, corners[at])
      this.maxX = Math.max(this.maxX, corners[at])
      this.minZ = Math.min(this.minZ, corners[at + 2])
      this.maxZ = Math.max(this.maxZ, corners[at + 2])
      this.centre.x += corners[at] / count
      this.centre.y += corners[at + 1] / count
      this.centre.z += corners[at + 2] / count
      this.area += this.side(at, corners[0], corners[2]) / 2
    }
    const heights = surface.length > 0 ? surface : corners
    this.#level = surface.every((value, at) => at % 3 !== 1 || value === heights[1]) ? heights[1] : NaN
  }

  /** How far a point is inside the edge that starts at an offset in `corners`, times the length of that edge. */
  side(at: number, x: number, z: number): number {
    const { corners } = this
    const next = at + 3 === corners.length ? 0 : at + 3
    return (
      (corners[next + 2] - corners[at + 2]) * (x - corners[at]) - (corners[next] - corners[at]) * (z - corners[at + 2])
    )
  }

  contains(x: number, z: number): boolean {
    if (x < this.minX || x > this.maxX || z < this.minZ || z > this.maxZ) return false
    for (let at = 0; at < this.corners.length; at += 3) if (this.side(at, x, z) < 0) return false
    return true
  }

  /** Fills `out` with its point that is nearest to another as seen from above. */
  nearest(x: number, z: number, out: Vec3): void {
    const { corners } = this
    out.x = x
    out.z = z
    let least = this.contains(x, z) ? 0 : Infinity
    for (let at = 0; at < corners.length && least > 0; at += 3) {
      const next = (at + 3) % corners.length
      const alongX = corners[next] - corners[at]
      const alongZ = corners[next + 2] - corners[at + 2]
      const along = (x - corners[at]) * alongX + (z - corners[at + 2]) * alongZ
      const share = Math.min(1, Math.max(0, along / (alongX * alongX + alongZ * alongZ)))
      const onX = corners[at] + alongX * share
      const onZ = corners[at + 2] + alongZ * share
      const gap = (onX - x) * (onX - x) + (onZ - z) * (onZ - z)
      if (!(gap < least)) continue
      least = gap
      out.x = onX
      out.z = onZ
    }
    out.y = this.heightAt(out.x, out.z)
  }

  /** The height of the triangle that a point is furthest inside, so that one on an edge has a height too. */
  heightAt(x: number, z: number): number {
    if (!Number.isNaN(this.#level)) return this.#level
    const s = this.surface
    let height = this.centre.y
    let deepest = -Infinity
    for (let a = 0; a < s.length && deepest < 0; a += 9) {
      const whole = (s[a + 3] - s[a]) * (s[a + 8] - s[a + 2]) - (s[a + 6] - s[a]) * (s[a + 5] - s[a + 2])
      const u = ((x - s[a]) * (s[a + 8] - s[a + 2]) - (s[a + 6] - s[a]) * (z - s[a + 2])) / whole
      const v = ((s[a + 3] - s[a]) * (z - s[a + 2]) - (x - s[a]) * (s[a + 5] - s[a + 2])) / whole
      const depth = Math.min(u, v, 1 - u - v)
      if (!(depth > deepest)) continue
      deepest = depth
      height = s[a + 1] + (s[a + 4] - s[a + 1]) * u + (s[a + 7] - s[a + 1]) * v
    }
    return height
  }
}

/** A point of a mesh. Its polygon is `undefined` where a search for it found none. */
export class Spot implements Vec3 {
  x = 0.5
  y = 0.5
  z = 0.5
  polygon: Polygon | undefined

  set({ x, y, z }: Vec3, polygon: Polygon | undefined): this {
    this.x = x
    this.y = y
    this.z = z
    this.polygon = polygon
    return this
  }
}

/** An order of the polygons of a mesh that does not depend on when they were made. */
export function byPlace(a: Polygon, b: Polygon): number {
  return a.tile.x - b.tile.x || a.tile.z - b.tile.z || a.order - b.order
}

export function distance(a: Vec3, b: Vec3): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z))
}

/** The length of a vector on the ground. */
export function lengthOf(x: number, z: number): number {
  return Math.sqrt(x * x + z * z)
}
