import { grown } from '../../engine.js'
import { LinkFinder } from './link-finder.js'
import { Regions } from './regions.js'
import { Sectors, type Box, type Sector } from './sectors.js'
import { Segment, type Walls } from './walls.js'
import { byPlace, Waypoint } from './waypoint.js'

/** How many portals a wholly open side of a sector has. */
const PORTALS_PER_SIDE = 4

/** What a change to the walls has done to a graph. */
export interface GraphChange {
  /** The ids of the waypoints that went or came. */
  readonly replaced: readonly number[]
  /** The sectors that have lost or gained a waypoint, or may have. */
  readonly touched: readonly Sector[]
}

function idsIn(sectors: readonly Sector[]): number[] {
  const ids: number[] = []
  for (const { waypoints } of sectors) for (let i = 0; i < waypoints.length; i++) ids.push(waypoints[i].id)
  return ids
}

/**
 * Which waypoints see each other. Within a sector a shortest path bends only at that sector's corners, and every
 * opening between sectors has a portal. So links never leave a sector, and yet no gap is missed, however narrow.
 */
export class VisibilityGraph {
  readonly sectors: Sectors
  readonly regions = new Regions(this)
  /** Counts the changes to its walls. */
  version = 0
  /** By id. Some are no longer in any sector. */
  readonly waypoints: Waypoint[] = []
  /** By id: the x and y of a waypoint. */
  points: Float64Array = new Float64Array(0)
  /** By id: the ids of a portal's two sectors, or the id of a corner's sector twice. */
  sectorIds: Int32Array = new Int32Array(0)
  /** Every sector's id is less than this. */
  sectorIdLimit = 0
  /** By id, for each of a waypoint's two `sectorIds`: where its links start and end in `linksIn` that sector. */
  linkRanges: Int32Array = new Int32Array(0)
  // By sector id.
  readonly #sectors: Sector[] = []
  readonly #links: (Int32Array | undefined)[] = []
  readonly #linkFinder = new LinkFinder()
  readonly #freeIds: number[] = []
  readonly #freeSectorIds: number[] = []
  readonly #segment = new Segment()

  constructor(public walls: Walls) {
    this.sectors = new Sectors(walls)
    this.#replace([], this.sectors.touching(this.sectors.root.box))
  }

  /** Takes walls with the same bounds, which differ only within `changes`. */
  update(walls: Walls, changes: readonly Box[]): GraphChange {
    this.walls = walls
    this.version++
    const { gone, fresh } = this.sectors.update(walls, changes)
    const went = idsIn(gone)
    const touched = this.#replace(gone, fresh)
    return { replaced: went.concat(idsIn(fresh)), touched }
  }

  /** For each waypoint of a sector, the ids of those that a shortest path could take next. Found when first needed. */
  linksIn(sectorId: number): Int32Array {
    this.#links[sectorId] ??= this.#findLinks(this.#sectors[sectorId])
    return this.#links[sectorId]
  }

  /**
   * It always tests from the same end, so that rounding cannot make the answer depend on the order of the arguments.
   */
  canSee(a: Waypoint, b: Waypoint): boolean {
    const isInOrder = a.x < b.x || (a.x === b.x && a.y < b.y)
    const from = isInOrder ? a : b
    const to = isInOrder ? b : a
    return this.walls.isClear(this.#segment.set(from.x, from.y, to.x, to.y))
  }

  #findLinks(sector: Sector): Int32Array {
    const { waypoints } = sector
    const count = this.#linkFinder.link(sector, this.walls)
    const { pairs } = this.#linkFinder
    const ends = new Int32Array(waypoints.length)
    const ids = new Int32Array(waypoints.length)
    for (let i = 0; i < count * 2; i++) ends[pairs[i]]++
    for (let i = 0, start = 0; i < waypoints.length; i++) {
      const id = waypoints[i].id
      ids[i] = id
      const at = id * 4 + (this.sectorIds[id * 2] === sector.id ? 0 : 2)
      const end = start + ends[i]
      ends[i] = this.linkRanges[at] = start
      this.linkRanges[at + 1] = end
      start = end
    }
    const links = new Int32Array(count * 2)
    for (let i = 0; i < count * 2; i++) links[ends[pairs[i]]++] = ids[pairs[i ^ 1]]
    return links
  }

  /** Gives the fresh sectors and those next to them. */
  #replace(gone: readonly Sector[], fresh: readonly Sector[]): Sector[] {
    for (const sector of gone) {
      this.#freeSectorIds.push(sector.id)
      for (const waypoint of sector.waypoints) {
        if (waypoint.id >= 0) this.#freeIds.push(waypoint.id)
        waypoint.id = -1
      }
    }
    for (const sector of fresh) {
      sector.id = this.#freeSectorIds.pop() ?? this.sectorIdLimit++
      this.#sectors[sector.id] = sector
      this.#links[sector.id] = undefined
    }
    for (const sector of fresh) for (const corner of sector.waypoints) this.#add(corner)

    const isFresh = new Set(fresh)
    const touched = new Set(fresh)
    for (const sector of fresh) {
      for (const next of this.sectors.touching(sector.box)) {
        touched.add(next)
        for (let axis = 0; axis < 2; axis++) {
          if (sector.box[axis + 2] === next.box[axis]) this.#addPortals(sector, next, axis)
          else if (next.box[axis + 2] === sector.box[axis] && !isFresh.has(next)) this.#addPortals(next, sector, axis)
        }
      }
    }
    for (const sector of touched) {
      sector.waypoints = sector.waypoints.filter(({ id }) => id >= 0).toSorted(byPlace)
      this.#links[sector.id] = undefined
      for (const waypoint of sector.waypoints) {
        if (waypoint.islands) waypoint.islands[waypoint.sectors.indexOf(sector)] = undefined
      }
    }
    return [...touched]
  }

  #add(waypoint: Waypoint): void {
    const id = this.#freeIds.pop() ?? this.waypoints.length
    waypoint.id = id
    this.waypoints[id] = waypoint
    if (id * 2 === this.points.length) {
      this.points = grown(this.points, id * 2 + 2)
      this.sectorIds = grown(this.sectorIds, id * 2 + 2)
      this.linkRanges = grown(this.linkRanges, id * 4 + 4)
    }
    const { points, sectorIds } = this
    points[id * 2] = waypoint.x
    points[id * 2 + 1] = waypoint.y
    sectorIds[id * 2] = waypoint.sectors[0].id
    sectorIds[id * 2 + 1] = waypoint.sectors[waypoint.sectors.length - 1].id
  }

  #addPortals(low: Sector, high: Sector, axis: number): void {
    const at = high.box[axis]
    const from = Math.max(low.box[1 - axis], high.box[1 - axis])
    const length = Math.min(low.box[3 - axis], high.box[3 - axis]) - from
    if (length <= 0) return
    const side =
      axis === 0 ? this.#segment.set(at, from, at, from + length) : this.#segment.set(from, at, from + length, at)
    const spans = this.walls.freeSpans(side)
    const sectors = [low, high]
    for (let s = 0; s < spans.length; s += 2) {
      const share = spans[s + 1] - spans[s]
      for (let i = 0, count = Math.ceil(share * PORTALS_PER_SIDE); i < count; i++) {
        const along = from + length * (spans[s] + (share * (i + 0.5)) / count)
        const portal = axis === 0 ? new Waypoint(at, along) : new Waypoint(along, at)
        portal.sectors = sectors
        this.#add(portal)
        for (const sector of sectors) sector.waypoints.push(portal)
      }
    }
  }
}
