// A map that is made from the fields of a `TileMap`, with no file.

import { excerpt } from '../../engine.js'
import {
  GID_MASK,
  MAX_CELLS,
  plainMap,
  plainObject,
  plainObjectLayer,
  plainTile,
  plainTileLayer,
  plainTileset,
  type TiledLayer,
  type TiledObject,
  type TiledTile,
} from '../../formats.js'
import { checksumOf, type MapFile } from './map-asset.js'

/**
 * The rows of a layer, from the top. A row is numbers, or a string whose characters are in the `legend`. 0 is an empty
 * cell, and 1 the tileset's first tile. A short row ends in empty cells.
 */
export type TileRows = readonly (string | readonly number[] | Uint8Array | Uint16Array | Uint32Array | Int32Array)[]

/**
 * What each character stands for: the number of a tile, the class of a map object that fills its cell, or both. A tile
 * has its character as its class. A space and a `.` are empty unless they are listed.
 */
export type TileLegend = Readonly<
  Record<string, number | string | { readonly tile?: number; readonly object?: string }>
>

/** The fields of `TileMap` that such a map is made from. */
export interface ArrayMapValues {
  readonly tiles: TileRows | Readonly<Record<string, TileRows>> | null
  readonly legend: TileLegend
  readonly tileset: string
  readonly tileSize: number | readonly [width: number, height: number]
  readonly tileMargin: number
  readonly tileSpacing: number
}

const ONLY_LAYER = 'Tiles'
const OBJECT_LAYER = 'Objects'
const MAX_SIDE = 65_536
const MAX_OBJECTS = 2 ** 20
const TILE_ADVICE = "Give 0 for an empty cell, and count the tileset's tiles from 1"

/** By the stored value of `tiles`, which is frozen. */
const checksums = /* @__PURE__ */ new WeakMap<object, number>()

const checksumOfData = (data: unknown): number => checksumOf(new TextEncoder().encode(JSON.stringify(data)))

/** Equal for equal values, whichever arrays hold them. `tiles` must be set. */
export function arrayChecksumOf({ tiles, legend, tileset, tileSize, tileMargin, tileSpacing }: ArrayMapValues): number {
  if (!checksums.has(tiles!)) checksums.set(tiles!, checksumOfData(tiles))
  return checksumOfData([checksums.get(tiles!), legend, tileset, tileSize, tileMargin, tileSpacing])
}

const isTile = (value: unknown): value is number => typeof value === 'number' && (value & GID_MASK) === value
const isLength = (value: unknown, min: number): boolean =>
  Number.isInteger(value) && (value as number) >= min && (value as number) <= MAX_SIDE
const isRow = (row: unknown): boolean => typeof row === 'string' || Array.isArray(row) || ArrayBuffer.isView(row)

/** The map, or what is wrong with the values. `tiles` must be set. */
export function arrayMap(values: ArrayMapValues): MapFile | string {
  const { tiles, tileset, tileSize, tileMargin: margin, tileSpacing: spacing } = values
  const [tileWidth, tileHeight] = Array.isArray(tileSize) ? tileSize : [tileSize, tileSize]
  if (!isLength(tileWidth, 1) || !isLength(tileHeight, 1)) {
    return `"tileSize" is ${JSON.stringify(tileSize)}. Give whole pixels from 1 to ${MAX_SIDE}, as one number or [width, height].`
  }
  if (!isLength(margin, 0) || !isLength(spacing, 0)) {
    return `"tileMargin" is ${margin} and "tileSpacing" is ${spacing}. Give whole pixels from 0 to ${MAX_SIDE}.`
  }
  const legend = readLegend(values.legend)
  if (typeof legend === 'string') return legend
  const given: [string, TileRows][] = Array.isArray(tiles) ? [[ONLY_LAYER, tiles]] : Object.entries(tiles!)
  if (!given.every(([, rows]) => Array.isArray(rows) && rows.every(isRow))) {
    return `"tiles" is not rows. Give [[1, 0], [1, 1]] or ['#.', '##'], or such rows for each layer, as in { Floor: rows }.`
  }
  // A character may take two UTF-16 units.
  const layerRows = given.map(([, rows]) => rows.map((row) => (typeof row === 'string' ? Array.from(row) : row)))
  const height = layerRows.reduce((most, rows) => Math.max(most, rows.length), 0)
  const width = layerRows.flat().reduce((most, row) => Math.max(most, row.length), 0)
  if (Math.max(width, height) > MAX_SIDE || width * height * given.length > MAX_CELLS) {
    return `"tiles" is over the limit of ${MAX_SIDE} cells a side, or ${MAX_CELLS} in all layers. Split it into several maps.`
  }

  const layers: TiledLayer[] = []
  const objects: TiledObject[] = []
  for (const [index, rows] of layerRows.entries()) {
    const [name] = given[index]
    const cells = new Uint32Array(width * height)
    for (const [y, row] of rows.entries()) {
      for (let x = 0; x < row.length; x++) {
        const item = row[x]
        const entry = typeof item === 'string' ? legend.get(item) : undefined
        const tile = entry ? entry.tile : item
        if (!isTile(tile)) {
          const fault =
            typeof item === 'string' ? `${excerpt(item)}. Add it to "legend"` : `${String(item)}. ${TILE_ADVICE}`
          return `the cell (${x}, ${y}) of the layer ${excerpt(name)} is ${fault}.`
        }
        cells[y * width + x] = tile
        if (!entry?.object) continue
        if (objects.length === MAX_OBJECTS)
          return `"tiles" is over the limit of ${MAX_OBJECTS} objects. Use tiles for most.`
        const box = { x: x * tileWidth, y: y * tileHeight, width: tileWidth, height: tileHeight }
        objects.push(plainObject({ id: (index * height + y) * width + x + 1, className: entry.object, ...box }))
      }
    }
    layers.push(plainTileLayer(name, { width, height, cells }))
  }
  if ([...legend.values()].some(({ object }) => object)) layers.push(plainObjectLayer(OBJECT_LAYER, objects))

  const image = { path: tileset, width: 0, height: 0, transparentColor: null }
  const tilesets = [
    plainTileset({ name: 'tileset', image, tileWidth, tileHeight, margin, spacing, tiles: classesOf(legend) }),
  ]
  return {
    map: plainMap({ width, height, tileWidth, tileHeight, tilesets, layers }),
    checksum: arrayChecksumOf(values),
  }
}

type Legend = ReadonlyMap<string, { readonly tile: number; readonly object: string }>

function readLegend(given: TileLegend): Legend | string {
  const legend = new Map([' ', '.'].map((character) => [character, { tile: 0, object: '' }]))
  for (const [character, value] of Object.entries(given ?? {})) {
    const asRecord =
      typeof value === 'string' ? { object: value } : typeof value === 'object' && value ? value : { tile: value }
    const { tile = 0, object = '', ...unknown }: { tile?: unknown; object?: unknown } = asRecord
    if (
      Array.from(character).length !== 1 ||
      !isTile(tile) ||
      typeof object !== 'string' ||
      Object.keys(unknown).length > 0
    ) {
      const fix = "Give each single character a tile's number from 1, an object's class, or { tile, object }."
      return `"legend" has ${JSON.stringify(value)} for ${excerpt(character)}. ${fix}`
    }
    legend.set(character, { tile, object })
  }
  return legend
}

/** A tile's class is the first character that stands for it alone. */
function classesOf(legend: Legend): Map<number, TiledTile> {
  const tiles = new Map<number, TiledTile>()
  for (const [className, { tile, object }] of legend) {
    if (tile > 0 && !object && !tiles.has(tile - 1)) tiles.set(tile - 1, plainTile({ id: tile - 1, className }))
  }
  return tiles
}
