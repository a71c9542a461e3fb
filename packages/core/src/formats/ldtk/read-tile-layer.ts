import type { Fields } from '../tiled/fields.js'
import { FLAGS_SHIFT } from '../tiled/gids.js'
import { plainTileLayer } from '../tiled/plain-parts.js'
import type { TiledAppearance, TiledFreeTile, TiledTileLayer, TiledTileset } from '../tiled/tiled-map.js'
import { isValue, readValues } from './definitions.js'
import { checkCount, isNumberList, MAX_PIXELS, rawList } from './ldtk-file.js'

const MAX_TILES = 2 ** 22
/** By LDtk's flip bits: the flags of a cell. */
const FLAGS = [0, 8, 4, 12]

interface LayerContext {
  readonly definition: Fields
  readonly tileset: TiledTileset | undefined
  /** The name of the IntGrid layer that an auto layer's rules read. */
  readonly source: string | undefined
  readonly appearance: Partial<TiledAppearance>
}

type Grid = NonNullable<TiledTileLayer['grid']>

/** The cells of an IntGrid layer hold its values, and those of a tile or auto layer the top tile of each. */
export function readTileLayer(layer: Fields, context: LayerContext): TiledTileLayer {
  const { definition, tileset, source, appearance } = context
  const name = layer.text('__identifier')
  const type = layer.text('__type')
  const side = layer.integer('__gridSize', undefined, 1, MAX_PIXELS)
  const width = layer.integer('__cWid', undefined, 1, MAX_PIXELS)
  const height = layer.integer('__cHei', undefined, 1, MAX_PIXELS)
  const grid = { width, height, tileWidth: side, tileHeight: side }
  const cells = new Uint32Array(width * height)
  const read: TiledTileLayer = { ...plainTileLayer(name, { width, height, cells }, appearance), className: type, grid }
  const freeTiles = tileset ? readTiles(layer, definition, tileset, grid) : []

  if (type === 'IntGrid') {
    readIntGrid(layer, cells)
    const values = readValues(definition, name, new Set(cells))
    return tileset ? { ...read, values, freeTiles, ruleSource: name } : { ...read, values }
  }
  let isOnGrid = !tileset || tileset.tileWidth === side
  for (const { x, y, gid, flags, opacity, cell } of freeTiles) {
    isOnGrid &&=
      cells[cell] === 0 && opacity === 1 && x === (cell % width) * side && y === Math.floor(cell / width) * side
    cells[cell] = gid | (flags << FLAGS_SHIFT)
  }
  if (type === 'AutoLayer' && source !== undefined) return { ...read, freeTiles, ruleSource: source }
  return isOnGrid ? read : { ...read, freeTiles }
}

function readIntGrid(layer: Fields, cells: Uint32Array): void {
  if (!layer.has('intGridCsv')) {
    // Before LDtk 0.8 only the cells in use were listed, with values from 0.
    for (const cell of layer.list('intGrid')) {
      cells[cell.integer('coordId', undefined, 0, cells.length - 1)] = cell.integer('v', undefined, -1, 65_534) + 1
    }
    return
  }
  const values = rawList(layer, 'intGridCsv')
  if (values.length !== cells.length)
    throw layer.invalid(`it has ${values.length} values for its ${cells.length} cells`)
  values.forEach((value, cell) => {
    if (!isValue(value)) throw layer.invalid(`the value of cell ${cell + 1} is no whole number from 0 to 65535`)
    cells[cell] = value
  })
}

/** A layer has thousands of tiles, so they are checked here and not wrapped in `Fields`. */
function readTiles(layer: Fields, definition: Fields, tileset: TiledTileset, grid: Grid): TiledFreeTile[] {
  const stored = [...rawList(layer, 'gridTiles'), ...rawList(layer, 'autoLayerTiles')]
  checkCount(layer, stored.length, MAX_TILES, 'tiles')
  const { firstGid, tileWidth, margin, spacing, columns, tileCount } = tileset
  const pivot = definition.point('tilePivotX', 'tilePivotY')
  const slack = grid.tileWidth - tileWidth
  const indexAlong = (pixels: number, count: number): number =>
    Math.max(0, Math.min(count - 1, Math.round(pixels / grid.tileWidth)))
  const tiles: TiledFreeTile[] = []
  stored.forEach((tile, index) => {
    const { px, src, f = 0, a = 1, d } = (tile ?? {}) as Record<string, unknown>
    const flags = typeof f === 'number' ? FLAGS[f] : undefined
    if (!isNumberList(px, 2) || !isNumberList(src, 2) || flags === undefined || typeof a !== 'number') {
      throw layer.invalid(`tile ${index + 1} should have "px" and "src" as pairs, "f" from 0 to 3, and "a" as a number`)
    }
    const column = Math.round((src[0] - margin) / (tileWidth + spacing))
    const id = Math.round((src[1] - margin) / (tileWidth + spacing)) * columns + column
    // LDtk keeps the tiles of an image that has since shrunk, and draws nothing for them.
    if (column < 0 || column >= columns || id < 0 || id >= tileCount) return
    const cell = indexAlong(px[1], grid.height) * grid.width + indexAlong(px[0], grid.width)
    const ruleCell = isNumberList(d, 2) && d[1] >= 0 && d[1] < grid.width * grid.height ? Math.floor(d[1]) : cell
    const x = px[0] + slack * (flags & 8 ? 1 - pivot.x : pivot.x)
    const y = px[1] + slack * (flags & 4 ? 1 - pivot.y : pivot.y)
    tiles.push({ x, y, gid: firstGid + id, flags, opacity: a, cell, ruleCell })
  })
  return tiles
}
