import { byAge, type Vec3 } from '../../../engine.js'
import { buildTile, finish, TILE_STEPS } from './build-tile.js'
import { Grid, include, noTiles, tileCount, type Profile, type TileRange } from './grid.js'
import type { Edits, Level } from './level.js'
import type { Link } from './links.js'
import type { Obstacle } from './obstacle.js'
import { distance, lengthOf, Polygon, Portal, Spot, Tile } from './polygon.js'
import { addPortal, joinTiles } from './portals.js'

/** A level of up to this many tiles is built whole at first. In a larger one, a tile is built when it is first needed. */
export const WHOLE_TILES = 512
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

/** A tile that is being built for the level's coming edits. */
interface Rebuild {
  readonly old: Tile
  build: Generator<void, Tile> | undefined
  tile: Tile | undefined
}

/** Where the agents of one profile can walk. All that it holds follows from the level and the links. */
export class NavMesh {
  readonly grid: Grid
  /** The tiles whose polygons or portals were replaced, for the planner to take. */
  changed: TileRange | undefined
  /** Whether every tile is built, so that a wide search builds nothing. */
  isWhole = false
  /** A polygon for each link whose ends both hold. */
  linkPolygons: Polygon[] = []
  /** By x, then z. */
  readonly #tiles = new Map<number, Map<number, Tile>>()
  #rebuilds: Rebuild[] | undefined
  #rebuiltFor: Edits | undefined
  #stepsLeft = 0
  #links: readonly Link[] | undefined
  #isBuilt = false
  /** How many portals have been given an id, and the ids that are free again. */
  #idCount = 0
  readonly #freeIds: number[] = []
  readonly #point = { x: 0.5, y: 0.5, z: 0.5 }

  constructor(
    profile: Profile,
    private readonly level: Level,
  ) {
    this.grid = new Grid(profile)
  }

  *tiles(): Generator<Tile> {
    for (const column of this.#tiles.values()) yield* column.values()
  }

  /** Gets the mesh ready for searches. */
  update(links: readonly Link[]): void {
    if (!this.#isBuilt) this.#buildWhole()
    if (links !== this.#links) this.#attach(links)
  }

  /** Does one tick's share of the work for the coming edits. It only saves time later, and changes no result. */
  advanceRebuild(): void {
    const { coming, ticksLeft } = this.level
    if (ticksLeft === 0) return
    if (this.#rebuiltFor !== coming) {
      this.#rebuiltFor = coming
      this.#rebuilds = this.#tilesUnder(coming).map((old) => ({ old, build: undefined, tile: undefined }))
      this.#stepsLeft = this.#rebuilds.length * TILE_STEPS
    }
    let steps = Math.ceil(this.#stepsLeft / ticksLeft)
    this.#stepsLeft -= steps
    for (const rebuild of this.#rebuilds!) {
      for (; steps > 0 && !rebuild.tile; steps--) {
        rebuild.build ??= this.#build(rebuild.old.x, rebuild.old.z, coming)
        const step = rebuild.build.next()
        if (step.done) rebuild.tile = step.value
      }
    }
  }

  forgetRebuild(): void {
    this.#rebuiltFor = this.#rebuilds = undefined
  }

  /** Drops the tiles that edits bear on, and puts in those that were built for them. */
  willEdit(edits: Edits): void {
    const rebuilds = this.#rebuiltFor === edits ? this.#rebuilds! : []
    for (const tile of this.#tilesUnder(edits)) this.#remove(tile)
    for (const { tile } of rebuilds) if (tile) this.#add(tile)
    this.#links = undefined
    this.#isBuilt = false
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
    return this.#tiles.get(x)?.get(z) ?? this.#add(finish(this.#build(x + 0, z + 0, undefined)))
  }

  #add(tile: Tile): Tile {
    if (!this.#tiles.has(tile.x)) this.#tiles.set(tile.x, new Map())
    this.#tiles.get(tile.x)!.set(tile.z, tile)
    return tile
  }

  #remove(tile: Tile): void {
    const { x, z } = tile
    this.#tiles.get(x)!.delete(z)
    this.#noteChange(tile)
    for (const { portals } of tile.polygons) portals.forEach(this.#release)
    SIDES.forEach(([stepX, stepZ], side) => {
      const next = this.#tiles.get(x + stepX)?.get(z + stepZ)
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

  #counts(obstacle: Obstacle | undefined): obstacle is Obstacle {
    const { mask } = this.grid.profile
    return obstacle !== undefined && (mask === null || mask.includes(obstacle.layer))
  }

  #build(x: number, z: number, edits: Edits | undefined): Generator<void, Tile> {
    const found: Obstacle[] = []
    for (const obstacle of this.level.obstacles.values()) {
      if (this.grid.bearsOn(obstacle.bounds, x, z) && !edits?.has(obstacle.entity)) found.push(obstacle)
    }
    for (const obstacle of edits?.values() ?? [])
      if (obstacle && this.grid.bearsOn(obstacle.bounds, x, z)) found.push(obstacle)
    const obstacles = found.filter((obstacle) => this.#counts(obstacle)).sort((a, b) => byAge(a.entity, b.entity))
    return buildTile(this.grid, x, z, obstacles)
  }

  /** The tiles that are built and that edits bear on. */
  #tilesUnder(edits: Edits): Tile[] {
    const obstacles = [...edits].flatMap(([entity, now]) => [now, this.level.obstacles.get(entity)])
    const boxes = obstacles.filter((obstacle) => this.#counts(obstacle)).map(({ bounds }) => bounds)
    return [...this.tiles()].filter(({ x, z }) => boxes.some((bounds) => this.grid.bearsOn(bounds, x, z)))
  }

  #buildWhole(): void {
    const range = noTiles()
    for (const obstacle of this.level.obstacles.values()) {
      if (this.#counts(obstacle)) include(range, this.grid.tilesUnder(obstacle.bounds))
    }
    this.#isBuilt = true
    this.isWhole = tileCount(range) <= WHOLE_TILES
    if (!this.isWhole) return
    for (let x = range.minX; x <= range.maxX; x++) for (let z = range.minZ; z <= range.maxZ; z++) this.#tileAt(x, z)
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
    for (const link of links) {
      const ends = [link.start, link.end].map((end) => this.locate(end, new Spot()))
      const holds = (end: Spot, i: number): boolean =>
        !!end.polygon && distance(end, i === 0 ? link.start : link.end) <= this.grid.profile.height
      if (!ends.every(holds) || distance(ends[0], ends[1]) === 0) continue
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
