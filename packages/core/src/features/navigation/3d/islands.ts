import type { NavMesh } from './nav-mesh.js'
import { byPlace, type Polygon, type Tile } from './polygon.js'
import { WHOLE_TILES } from './tile-store.js'

/** Polygons between any two of which an agent can go there and back. */
export interface Island {
  /** In a fixed order. Empty for `MAINLAND`. */
  readonly polygons: readonly Polygon[]
  /** Whether a one-way link leads off it. */
  readonly hasExit: boolean
}

/** Stands for every island that is too large to go over. */
export const MAINLAND: Island = { polygons: [], hasExit: true }

/** Finds the islands of a mesh as they are asked for. */
export class Islands {
  readonly #byPolygon = new Map<Polygon, Island>()

  constructor(private readonly mesh: NavMesh) {}

  clear(): void {
    this.#byPolygon.clear()
  }

  of(start: Polygon): Island {
    return this.#byPolygon.get(start) ?? this.#flood(start)
  }

  #flood(start: Polygon): Island {
    const found = new Set([start])
    const tiles = new Set<Tile>()
    let hasExit = false
    let isLarge = false
    for (const polygon of found) {
      if (!polygon.link) tiles.add(polygon.tile)
      isLarge = tiles.size > WHOLE_TILES || this.#byPolygon.has(polygon)
      if (isLarge) break
      for (const portal of this.mesh.portalsOf(polygon)) {
        const next = portal.beyond(polygon)
        if (next.link?.oneWay) hasExit ||= next.portals[0] === portal
        else found.add(next)
      }
    }
    const island = isLarge ? MAINLAND : { polygons: [...found].filter(({ link }) => !link).sort(byPlace), hasExit }
    for (const polygon of found) this.#byPolygon.set(polygon, island)
    return island
  }
}
