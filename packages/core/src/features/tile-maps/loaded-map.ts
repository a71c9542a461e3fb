import type { TiledLayer, TiledMap } from '../../formats.js'
import type { TileGrid } from './grid.js'

/** Cells are kept, changed and drawn in squares of this many a side. */
export const CHUNK_SIDE = 32

/** The column or row of the chunk that holds a column or row of cells. */
export const chunkOf = (cell: number): number => Math.floor(cell / CHUNK_SIDE)

/** How far apart in z the layers of a map are. */
export const LAYER_SPACING = 0.001

/** A tile, object or image layer of a loaded map. */
export interface MapLayer {
  readonly data: Exclude<TiledLayer, { type: 'group' }>
  /** The names of its groups and its own, joined by `/`. */
  readonly path: string
  /** The map's grid, unless the layer has its own cells or values, as in LDtk. Its `map` is what to find its tiles in. */
  readonly grid: TileGrid
  /** Relative to the map's entity. The last object layer is at 0; with none, the last layer is. */
  readonly z: number
  /** The cells that may be in use, both ends included. Grows when an infinite map is edited. */
  readonly cellBounds: Readonly<{ minX: number; minY: number; maxX: number; maxY: number }>
  /** A cell as stored, edits included: the gid with its flags above it, or 0. */
  cellAt(x: number, y: number): number
  /** The cells that differ from the file's, by `keyOf` their column and row. */
  readonly edits: ReadonlyMap<number, number>
  /** Goes up whenever a cell of this chunk changes. */
  chunkVersion(chunkX: number, chunkY: number): number
  /** Goes up whenever any cell changes. */
  readonly version: number
}

/** One entity's map. Another takes its place when what it is made from changes. */
export interface LoadedMap {
  /** Of its file, or of the tileset of a map from an array. */
  readonly url: string
  readonly map: TiledMap
  /** Back to front, hidden ones included, without the groups. */
  readonly layers: readonly MapLayer[]
  /** The layers that the `hide` field names. */
  readonly hiddenLayers: ReadonlySet<MapLayer>
  /** The ids of the objects that became entities, which the map does not draw. Replaced when it changes. */
  readonly spawnedObjects: ReadonlySet<number>
}
