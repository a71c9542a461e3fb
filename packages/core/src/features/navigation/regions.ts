import type { VisibilityGraph } from './visibility-graph.js'
import type { Box, Sector } from './sectors.js'
import { Segment } from './walls.js'
import type { Waypoint } from './waypoint.js'

/** All the places that can be reached from one another. */
export interface Region {
  /** The box round its sectors. */
  readonly box: Box
  /** The version of the graph that it was found in. */
  readonly version: number
}

/** The waypoints of a sector that are connected within it. It lasts as long as the sector and its portals do. */
export interface Island {
  readonly sector: Sector
  readonly portals: Waypoint[]
  region: Region | undefined
}

/** Tells which places are connected. */
export class Regions {
  readonly #segment = new Segment()

  constructor(private readonly graph: VisibilityGraph) {}

  /** The region of a point. `undefined` inside a convex enclosure, which has no waypoint. */
  at(point: { readonly x: number; readonly y: number }): Region | undefined {
    const { graph } = this
    const segment = this.#segment
    const sector = graph.sectors.at(point)
    segment.x = point.x
    segment.y = point.y
    for (let i = 0; i < sector.waypoints.length; i++) {
      const to = sector.waypoints[i]
      segment.toX = to.x
      segment.toY = to.y
      if (!graph.walls.isClear(segment)) continue
      const island = this.#islandOf(to, sector)
      return island.region?.version === graph.version ? island.region : this.#flood(island)
    }
    return undefined
  }

  #flood(start: Island): Region {
    const box = [Infinity, Infinity, -Infinity, -Infinity]
    const region = { box, version: this.graph.version }
    start.region = region
    for (const open = [start]; open.length > 0;) {
      const { sector, portals } = open.pop()!
      for (let k = 0; k < 4; k++) box[k] = k < 2 ? Math.min(box[k], sector.box[k]) : Math.max(box[k], sector.box[k])
      for (const portal of portals) {
        const beyond = this.#islandOf(portal, portal.sectors[portal.sectors[0] === sector ? 1 : 0])
        if (beyond.region === region) continue
        beyond.region = region
        open.push(beyond)
      }
    }
    return region
  }

  #islandOf(waypoint: Waypoint, sector: Sector): Island {
    return waypoint.islands?.[sideOf(waypoint, sector)] ?? this.#fill(waypoint, sector)
  }

  /**
   * Finds a waypoint's island. It follows every line of sight, and not only links, since a corner may be on no shortest
   * path.
   */
  #fill(start: Waypoint, sector: Sector): Island {
    const island: Island = { sector, portals: [], region: undefined }
    const rest = sector.waypoints.filter((other) => other !== start && !other.islands?.[sideOf(other, sector)])
    for (const open = [start]; open.length > 0;) {
      const from = open.pop()!
      from.islands ??= [undefined, undefined]
      from.islands[sideOf(from, sector)] = island
      if (from.sectors.length > 1) island.portals.push(from)
      for (let i = rest.length - 1; i >= 0; i--) {
        if (!this.graph.canSee(from, rest[i])) continue
        open.push(rest[i])
        rest[i] = rest[rest.length - 1]
        rest.pop()
      }
    }
    return island
  }
}

const sideOf = (waypoint: Waypoint, sector: Sector): number => (waypoint.sectors[0] === sector ? 0 : 1)
