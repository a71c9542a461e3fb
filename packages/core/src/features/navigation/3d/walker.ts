import type { NavMesh } from './nav-mesh.js'
import { lengthOf, type Polygon, type Portal, type Spot } from './polygon.js'

const MAX_SLIDES = 3
/** No straight line crosses more polygons. */
const MAX_CROSSINGS = 1024

/** Follows straight lines over a mesh, as seen from above. It runs for every agent in every tick, and makes no garbage. */
export class Walker {
  /** After a `cast`: the polygon that the line ended in, the first that it crossed into, and the share that was free. */
  polygon!: Polygon
  firstCrossed: Polygon | undefined
  share = 0.5
  /** The edge of `polygon` that stopped it, as an offset among its corners, or -1. */
  #wall = -1

  constructor(private readonly mesh: NavMesh) {}

  /** Says whether the line from a spot gets to a point without leaving the mesh. */
  cast({ x, z, polygon: first }: Spot, toX: number, toZ: number): boolean {
    let polygon = first!
    this.firstCrossed = undefined
    this.share = 0
    for (let crossings = 0; crossings < MAX_CROSSINGS; crossings++) {
      let leaves = 1
      let edge = -1
      for (let at = 0; at < polygon.corners.length; at += 3) {
        const end = polygon.side(at, toX, toZ)
        if (end >= -1e-9) continue
        const start = polygon.side(at, x, z)
        const share = start > end ? start / (start - end) : 0
        if (share >= leaves) continue
        leaves = share
        edge = at
      }
      this.polygon = polygon
      this.share = Math.max(this.share, leaves)
      this.#wall = edge
      if (edge < 0) return true
      const portal = this.#portalAt(polygon, x + (toX - x) * this.share, z + (toZ - z) * this.share, edge)
      if (!portal) return false
      polygon = portal.beyond(polygon)
      this.firstCrossed ??= polygon
    }
    return false
  }

  /** Moves a spot to a point, or as near as sliding along the mesh's border brings it. */
  slide(spot: Spot, toX: number, toZ: number): void {
    for (let slides = 0; slides <= MAX_SLIDES; slides++) {
      const isFree = this.cast(spot, toX, toZ)
      const { polygon, share } = this
      spot.x = isFree ? toX : spot.x + (toX - spot.x) * share
      spot.z = isFree ? toZ : spot.z + (toZ - spot.z) * share
      spot.polygon = polygon
      if (isFree) break
      const { corners, centre } = polygon
      const next = (this.#wall + 3) % corners.length
      const alongX = corners[next] - corners[this.#wall]
      const alongZ = corners[next + 2] - corners[this.#wall + 2]
      const along = ((toX - spot.x) * alongX + (toZ - spot.z) * alongZ) / (alongX * alongX + alongZ * alongZ)
      // A hair inside the border, rounding cannot put it outside.
      spot.x += (centre.x - spot.x) * 1e-6
      spot.z += (centre.z - spot.z) * 1e-6
      toX = spot.x + alongX * along
      toZ = spot.z + alongZ * along
    }
    spot.y = spot.polygon!.heightAt(spot.x, spot.z)
  }

  /** The portal at a point of an edge. Two edges may lie on one line, so it may also be on the other of them. */
  #portalAt(polygon: Polygon, x: number, z: number, edge: number): Portal | undefined {
    const portals = this.mesh.portalsOf(polygon)
    let found: Portal | undefined
    for (let i = 0; i < portals.length; i++) {
      const portal = portals[i]
      const { left, right } = portal
      const own = portal.a === polygon ? portal.edgeA : portal.edgeB
      if (own < 0) continue
      if (
        own !== edge &&
        Math.abs(polygon.side(edge, left.x, left.z)) + Math.abs(polygon.side(edge, right.x, right.z)) > 1e-9
      )
        continue
      const length = lengthOf(right.x - left.x, right.z - left.z)
      const along = ((x - left.x) * (right.x - left.x) + (z - left.z) * (right.z - left.z)) / length
      if (along >= -1e-9 && along <= length + 1e-9 && (!found || portal.precedes(found))) found = portal
    }
    return found
  }
}
