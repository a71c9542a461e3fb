import { byAge } from '../../../engine.js'
import { buildTile, finish, TILE_STEPS } from './build-tile.js'
import { include, noTiles, tileCount, type Grid } from './grid.js'
import type { Edits, Level } from './level.js'
import { Obstacle, type Bounds } from './obstacle.js'
import type { Tile } from './polygon.js'
import { TileTable } from './tile-table.js'

/** A level of up to this many tiles is built whole at first. In a larger one, a tile is built when it is first needed. */
export const WHOLE_TILES = 512

/** Gives a mesh the tiles that it copies. */
export interface TileSource {
  /** Builds the tile if need be. */
  tileAt(x: number, z: number): Tile
  /** `undefined` for a tile that is not built. */
  peek(x: number, z: number): Tile | undefined
}

/** The work for a level's coming edits. */
interface Rebuild {
  readonly edits: Edits
  /** The bounds of what the edits add and take away. */
  readonly boxes: readonly Bounds[]
  readonly tiles: TileTable
  /** The present tiles that have yet to be built anew, and the build of the last of them. */
  readonly queue: Tile[]
  build: Generator<void, Tile> | undefined
  stepsLeft: number
}

/** Builds and keeps the tiles of one profile, for the level as it is and as it is about to be. They are not joined. */
export class TileStore {
  readonly tiles = new TileTable()
  /** Whether every tile is built, so that a wide search builds nothing. */
  isWhole = false
  /** Whether `update` has seen the level as it is. */
  isCurrent = false
  #rebuild: Rebuild | undefined

  readonly present: TileSource = {
    tileAt: (x, z) => this.tiles.get(x, z) ?? this.tiles.add(finish(this.#build(x, z, undefined))),
    peek: (x, z) => this.tiles.get(x, z),
  }

  /** It is the same as `present` while no rebuild is under way. */
  readonly coming: TileSource = {
    tileAt: (x, z) => {
      const rebuild = this.#rebuildAt(x, z)
      if (!rebuild) return this.present.tileAt(x, z)
      return rebuild.tiles.get(x, z) ?? rebuild.tiles.add(finish(this.#build(x, z, rebuild.edits)))
    },
    peek: (x, z) => (this.#rebuildAt(x, z)?.tiles ?? this.tiles).get(x, z),
  }

  constructor(
    readonly grid: Grid,
    private readonly level: Level,
  ) {}

  /** Builds a new level whole, if it is small enough. */
  update(): void {
    const range = noTiles()
    for (const obstacle of this.level.obstacles.values()) {
      if (this.#counts(obstacle)) include(range, this.grid.tilesUnder(obstacle.bounds))
    }
    this.isCurrent = true
    if (this.grid.profile.ground !== undefined) return
    // A size of agent that first comes in the middle of play must not stop the game for the whole level.
    this.isWhole = (this.isWhole || this.level.isNew) && tileCount(range) <= WHOLE_TILES
    if (!this.isWhole) return
    for (let x = range.minX; x <= range.maxX; x++)
      for (let z = range.minZ; z <= range.maxZ; z++) this.present.tileAt(x, z)
  }

  /** Does one of `ticksLeft` equal shares of the work for the coming edits. Says whether those change any tile. */
  advanceRebuild(ticksLeft: number): boolean {
    this.#rebuild ??= this.#startRebuild(this.level.coming)
    const rebuild = this.#rebuild
    const { queue, edits, tiles } = rebuild
    let steps = Math.ceil(rebuild.stepsLeft / ticksLeft)
    rebuild.stepsLeft -= steps
    for (; steps > 0 && queue.length > 0; steps--) {
      const { x, z } = queue.at(-1)!
      rebuild.build ??= this.#build(x, z, edits)
      const step = rebuild.build.next()
      if (!step.done) continue
      tiles.add(step.value)
      queue.pop()
      rebuild.build = undefined
    }
    return rebuild.boxes.length > 0
  }

  forgetRebuild(): void {
    this.#rebuild = undefined
  }

  /** Drops the tiles that edits bear on, and puts in those that were built for them. */
  willEdit(edits: Edits): void {
    const { boxes, tiles } = this.#rebuild?.edits === edits ? this.#rebuild : this.#startRebuild(edits)
    for (const tile of this.#tilesUnder(boxes)) this.tiles.delete(tile)
    for (const tile of tiles) this.tiles.add(tile)
    this.#rebuild = undefined
    this.isCurrent = false
  }

  #startRebuild(edits: Edits): Rebuild {
    const obstacles = [...edits].flatMap(([entity, now]) => [now, this.level.obstacles.get(entity)])
    const boxes = obstacles.filter((obstacle) => this.#counts(obstacle)).map(({ bounds }) => bounds)
    const queue = this.#tilesUnder(boxes)
    return { edits, boxes, tiles: new TileTable(), queue, build: undefined, stepsLeft: queue.length * TILE_STEPS }
  }

  #rebuildAt(x: number, z: number): Rebuild | undefined {
    return this.#rebuild?.boxes.some((bounds) => this.grid.bearsOn(bounds, x, z)) ? this.#rebuild : undefined
  }

  #tilesUnder(boxes: readonly Bounds[]): Tile[] {
    return [...this.tiles].filter(({ x, z }) => boxes.some((bounds) => this.grid.bearsOn(bounds, x, z)))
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
    const { ground } = this.grid.profile
    if (ground !== undefined) obstacles.unshift(groundUnder(this.grid, x, z, ground))
    // Adding 0 makes -0 into 0, so that a tile is the same whichever of the two first asked for it.
    return buildTile(this.grid, x + 0, z + 0, obstacles)
  }
}

/** A cube of side 1 whose top is at 0. It needs no faces, since a box that fills its bounds is made from those. */
const CUBE = {
  positions: /* @__PURE__ */ Float32Array.from(
    { length: 24 },
    (_, at) => ((Math.floor(at / 3) >> (at % 3)) & 1) - +(at % 3 === 1),
  ),
  indices: /* @__PURE__ */ new Uint32Array(0),
}

/** A box with its top at `height` that covers a tile and those round it. */
function groundUnder({ tileSize }: Grid, x: number, z: number, height: number): Obstacle {
  const side = tileSize * 3
  const matrix = Float64Array.of(side, 0, 0, 0, tileSize, 0, 0, 0, side, (x - 1) * tileSize, height, (z - 1) * tileSize)
  return new Obstacle(0, '', true, { triangles: CUBE, matrix, isConvex: true })
}
