import type { Entity, Vec3 } from '../../../engine.js'
import { include, noTiles, type Grid, type TileRange } from './grid.js'
import type { Link } from './links.js'
import { distance, lengthOf, Polygon, Portal, Spot, Tile } from './polygon.js'
import { addPortal, copyOf, joinTiles } from './portals.js'
import type { TileSource } from './tile-store.js'
import { TileTable } from './tile-table.js'

/** How many rings of tiles round a point are searched for a floor. */
const SEARCH_RINGS = 4
/** The steps along x and z to the tile on each side. Opposite sides differ in the lowest bit. */
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const
const ALL_SIDES = 15

/** Where the agents of one profile can walk: copies of tiles, joined to each other and by the links. */
export class NavMesh {
  /** The tiles whose polygons or portals were replaced, for the planner to take. */
  changed: TileRange | undefined
  /** Whether every tile is built, so that a wide search builds nothing. */
  isWhole = false
  /** A polygon for each link whose ends both hold. */
  linkPolygons: Polygon[] = []
  /** The other links, each with an end that has no floor. */
  looseLinks: { readonly entity: Entity; readonly end: Vec3 }[] = []
  readonly tiles = new TileTable()
  #links: readonly Link[] | undefined
  /** How many portals have been given an id, and the ids that are free again. */
  #idCount = 0
  readonly #freeIds: number[] = []
  readonly #point = { x: 0.5, y: 0.5, z: 0.5 }

  constructor(
    readonly grid: Grid,
    private source: TileSource,
  ) {}

  /** Takes its tiles from a source from now on, and drops those that the source does not have. */
  follow(source: TileSource, isWhole: boolean): void {
    this.source = source
    this.isWhole = isWhole
    for (const tile of this.tiles) if (source.peek(tile.x, tile.z) !== tile.original) this.#remove(tile)
  }

  /** Does ahead of time what searches over these tiles would. */
  joinAll(tiles: Iterable<Tile>): void {
    for (const { x, z } of [...tiles].filter(({ polygons }) => polygons.length > 0)) this.#join(this.#tileAt(x, z))
  }

  /** Gets the mesh ready for searches. */
  update(links: readonly Link[]): void {
    if (links !== this.#links) this.#attach(links)
  }

  /** All the portals of a polygon, for which it builds the tiles round it. */
  portalsOf(polygon: Polygon): readonly Portal[] {
    if (polygon.tile.joinedSides !== ALL_SIDES) this.#join(polygon.tile)
    return polygon.portals
  }

  idOf(portal: Portal): number {
    if (portal.id < 0) portal.id = this.#freeIds.pop() ?? this.#idCount++
    return portal.id
  }

  /** Finds the floor that something at a point stands on, or else the nearest. It may be told which ones count. */
  locate(point: Vec3, out: Spot, accepts?: (polygon: Polygon) => boolean): Spot {
    const { tileSize, profile } = this.grid
    const tileX = Math.floor(point.x / tileSize)
    const tileZ = Math.floor(point.z / tileSize)
    const { polygons } = this.#tileAt(tileX, tileZ)
    out.polygon = undefined
    let least = Infinity
    for (let i = 0; i < polygons.length; i++) {
      if (polygons[i].contains(point.x, point.z)) least = this.#tryPolygon(polygons[i], point, out, least, accepts)
    }
    if (least < profile.radius / 4) return out
    for (let ring = 0; ring <= SEARCH_RINGS && (ring - 1) * tileSize < least; ring++) {
      for (let x = tileX - ring; x <= tileX + ring; x++) {
        const stride = Math.abs(x - tileX) === ring ? 1 : ring * 2
        for (let z = tileZ - ring; z <= tileZ + ring; z += stride) {
          if (gapTo(point, x * tileSize, z * tileSize, (x + 1) * tileSize, (z + 1) * tileSize) >= least) continue
          for (const polygon of this.#tileAt(x, z).polygons)
            least = this.#tryPolygon(polygon, point, out, least, accepts)
        }
      }
    }
    return out
  }

  /** Like `locate`, among a list of polygons at any distance. */
  locateAmong(polygons: readonly Polygon[], point: Vec3, out: Spot): Spot {
    let least = Infinity
    out.polygon = undefined
    for (let i = 0; i < polygons.length; i++) least = this.#tryPolygon(polygons[i], point, out, least, undefined)
    return out
  }

  /** Puts a polygon's nearest point into `out` if its gap is below `least`. Gives the lesser of the two. */
  #tryPolygon(
    polygon: Polygon,
    point: Vec3,
    out: Spot,
    least: number,
    accepts: ((polygon: Polygon) => boolean) | undefined,
  ): number {
    if (gapTo(point, polygon.minX, polygon.minZ, polygon.maxX, polygon.maxZ) >= least) return least
    const near = this.#point
    polygon.nearest(point.x, point.z, near)
    // A step up or down counts for next to nothing. Beyond that, things are above their floor rather than below it.
    const above = point.y - near.y
    const excess = Math.max(0, Math.abs(above) - this.grid.climb * this.grid.cellHeight)
    const gap = lengthOf(near.x - point.x, near.z - point.z) + excess * (above > 0 ? 0.5 : 2) + Math.abs(above) / 64
    if (!(gap < least) || (accepts && !accepts(polygon))) return least
    out.set(near, polygon)
    return gap
  }

  #tileAt(x: number, z: number): Tile {
    return this.tiles.get(x, z) ?? this.tiles.add(copyOf(this.source.tileAt(x, z)))
  }

  #remove(tile: Tile): void {
    const { x, z } = tile
    this.tiles.delete(tile)
    this.#links = undefined
    this.#noteChange(tile)
    for (const { portals } of tile.polygons) portals.forEach(this.#release)
    SIDES.forEach(([stepX, stepZ], side) => {
      const next = this.tiles.get(x + stepX, z + stepZ)
      if (!next) return
      next.joinedSides &= ~(1 << (side ^ 1))
      for (const polygon of next.polygons) {
        polygon.portals = polygon.portals.filter((portal) => portal.beyond(polygon).tile !== tile)
      }
    })
  }

  /** Every search that has seen the portal is dropped before its id is used again. */
  readonly #release = (portal: Portal): void => {
    if (portal.id >= 0) this.#freeIds.push(portal.id)
    portal.id = -1
  }

  #noteChange({ x, z }: Tile): void {
    this.changed = include(this.changed ?? noTiles(), { minX: x, minZ: z, maxX: x, maxZ: z })
  }

  #join(tile: Tile): void {
    SIDES.forEach(([stepX, stepZ], side) => {
      if (tile.joinedSides & (1 << side)) return
      const next = this.#tileAt(tile.x + stepX, tile.z + stepZ)
      const [first, second] = side & 1 ? [next, tile] : [tile, next]
      joinTiles(this.grid, first, second, stepX === 0 ? 'z' : 'x')
      tile.joinedSides |= 1 << side
      next.joinedSides |= 1 << (side ^ 1)
    })
  }

  #attach(links: readonly Link[]): void {
    for (const { portals } of this.linkPolygons) {
      for (const portal of portals) {
        portal.a.portals = portal.a.portals.filter((other) => other !== portal)
        this.#noteChange(portal.a.tile)
        this.#release(portal)
      }
    }
    this.#links = links
    this.linkPolygons = []
    this.looseLinks = []
    for (const link of links) {
      const ends = [link.start, link.end].map((end) => this.locate(end, new Spot()))
      const holds = (end: Spot, i: number): boolean =>
        !!end.polygon && distance(end, i === 0 ? link.start : link.end) <= this.grid.profile.height
      const loose = ends.findIndex((end, i) => !holds(end, i))
      if (loose >= 0) this.looseLinks.push({ entity: link.entity, end: loose === 0 ? link.start : link.end })
      if (loose >= 0 || distance(ends[0], ends[1]) === 0) continue
      const { x, z } = ends[0].polygon!.tile
      const polygon = new Polygon(Object.assign(new Tile(x, z), { joinedSides: ALL_SIDES }), [], [])
      polygon.link = link
      for (const end of ends) {
        const point = { x: end.x, y: end.y, z: end.z }
        addPortal(new Portal(end.polygon!, polygon, point, point, -1, -1))
        this.#noteChange(end.polygon!.tile)
      }
      this.linkPolygons.push(polygon)
    }
  }
}

/** The distance from a point to a box, as seen from above. */
export function gapTo({ x, z }: Vec3, minX: number, minZ: number, maxX: number, maxZ: number): number {
  return lengthOf(Math.max(0, minX - x, x - maxX), Math.max(0, minZ - z, z - maxZ))
}
