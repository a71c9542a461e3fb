import { CELL_LIMIT, type TiledChunk, type TiledPoint } from '../../formats.js'
import { TileGrid } from './grid.js'
import { chunkOf, type MapLayer } from './loaded-map.js'
import type { MapTile } from './tile-access.js'

/** One number for a cell or a chunk. Keys sort by row, then column. */
export const keyOf = (x: number, y: number): number => (y + CELL_LIMIT) * 2 * CELL_LIMIT + x + CELL_LIMIT

/** The column and row of a key. */
export function placeOf(key: number): TiledPoint {
  return { x: (key % (2 * CELL_LIMIT)) - CELL_LIMIT, y: Math.floor(key / (2 * CELL_LIMIT)) - CELL_LIMIT }
}

/** A layer of a shared file, with one entity's edits on top of it. */
export class EditableLayer implements MapLayer {
  readonly cellBounds = { minX: 0, minY: 0, maxX: -1, maxY: -1 }
  readonly grid: TileGrid
  version = 0
  /** The results of `getTile`, by stored cell value, so that it makes no garbage. */
  readonly knownTiles = new Map<number, MapTile>()
  /** The cells that differ from the file's, by key. */
  readonly edits = new Map<number, number>()
  /** The keys of the cells that play has written, whether or not they differ now. A changed file leaves them as they are. */
  written = new Set<number>()
  readonly #chunkVersions = new Map<number, number>()
  /** The file's rectangles of cells, by the key of each chunk that they reach into. */
  readonly #sources = new Map<number, TiledChunk[]>()
  /** Set where the file has at most one rectangle, as every finite map has. Reading a cell then needs no look-up. */
  readonly #onlySource: readonly TiledChunk[] | undefined

  constructor(
    readonly data: MapLayer['data'],
    readonly path: string,
    readonly z: number,
    mapGrid: TileGrid,
  ) {
    const { grid, values } = data.type === 'tile' ? data : {}
    const { map } = mapGrid
    this.grid = grid ? new TileGrid({ ...map, ...grid, tilesets: values ? [values] : map.tilesets }) : mapGrid
    const sources = data.type === 'tile' ? data.chunks.filter(({ cells }) => cells.length > 0) : []
    if (sources.length <= 1) this.#onlySource = sources
    for (const source of sources) {
      const right = source.x + source.width - 1
      const bottom = source.y + source.height - 1
      this.#include(source.x, source.y)
      this.#include(right, bottom)
      for (let y = chunkOf(source.y); y <= chunkOf(bottom); y++) {
        for (let x = chunkOf(source.x); x <= chunkOf(right); x++) {
          const inChunk = this.#sources.get(keyOf(x, y)) ?? []
          inChunk.push(source)
          this.#sources.set(keyOf(x, y), inChunk)
        }
      }
    }
  }

  cellAt(x: number, y: number): number {
    return (this.edits.size > 0 ? this.edits.get(keyOf(x, y)) : undefined) ?? this.#storedAt(x, y)
  }

  chunkVersion(chunkX: number, chunkY: number): number {
    return this.version === 0 ? 0 : (this.#chunkVersions.get(keyOf(chunkX, chunkY)) ?? 0)
  }

  /** The keys of the chunks that may hold a tile, in order. */
  usedChunks(): number[] {
    return [...new Set([...this.#sources.keys(), ...this.#chunkVersions.keys()])].toSorted((a, b) => a - b)
  }

  /** Sets a cell, and says whether that changed it. */
  write(x: number, y: number, cell: number): boolean {
    if (cell === this.cellAt(x, y)) return false
    if (cell === this.#storedAt(x, y)) this.edits.delete(keyOf(x, y))
    else this.edits.set(keyOf(x, y), cell)
    this.#include(x, y)
    this.version++
    this.#chunkVersions.set(keyOf(chunkOf(x), chunkOf(y)), this.version)
    return true
  }

  /** Makes these the only cells that play has written. A chunk that ends up the same keeps its version. */
  replaceEdits(edits: ReadonlyMap<number, number>): void {
    this.written = new Set(edits.keys())
    for (const key of this.edits.keys()) {
      if (edits.has(key)) continue
      const { x, y } = placeOf(key)
      this.write(x, y, this.#storedAt(x, y))
    }
    for (const [key, cell] of edits) {
      const { x, y } = placeOf(key)
      this.write(x, y, cell)
    }
  }

  /** The cell as the file has it. */
  #storedAt(x: number, y: number): number {
    const sources = this.#onlySource ?? this.#sources.get(keyOf(chunkOf(x), chunkOf(y)))
    for (let i = (sources?.length ?? 0) - 1; i >= 0; i--) {
      const { x: left, y: top, width, height, cells } = sources![i]
      if (x >= left && y >= top && x < left + width && y < top + height) return cells[(y - top) * width + x - left]
    }
    return 0
  }

  #include(x: number, y: number): void {
    const bounds = this.cellBounds
    const isFirst = bounds.maxX < bounds.minX
    if (isFirst || x < bounds.minX) bounds.minX = x
    if (isFirst || y < bounds.minY) bounds.minY = y
    if (isFirst || x > bounds.maxX) bounds.maxX = x
    if (isFirst || y > bounds.maxY) bounds.maxY = y
  }
}
