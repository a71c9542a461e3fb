import { cos, sin } from '../../engine.js'
import type { TiledImage, TiledMap, TiledObject, TiledPicture, TiledTile, TiledTileset } from '../../formats.js'
import type { PixelBox, TileGrid } from './grid.js'

/** The bits of a cell's flags. A diagonal flip comes before the other two. */
export const FLIP_X = 8
export const FLIP_Y = 4
export const FLIP_DIAGONAL = 2
/** On a hexagonal map, the two lowest bits turn the tile instead. */
const TURN_60 = 2
const TURN_120 = 1

/** A tile, and the part of an image that shows it. */
export interface GridTile extends Readonly<PixelBox> {
  readonly tileset: TiledTileset
  /** Local to the tileset. */
  readonly id: number
  /** What the tileset says about it, if anything. */
  readonly data: TiledTile | undefined
  readonly image: TiledImage
}

/** Takes (u, v), in a tile's pixels from its top left, to (x + a u + c v, y + b u + d v). */
export interface TilePlacement {
  a: number
  b: number
  c: number
  d: number
  x: number
  y: number
}

/** Gives an image's real size, which old files leave out. */
type SizeOf = (image: TiledImage) => { readonly width: number; readonly height: number }

/** The tile of a gid that has no flags, if there is one. */
export function findTile(map: TiledMap, gid: number, sizeOf: SizeOf = (image) => image): GridTile | undefined {
  const tileset = map.tilesets.findLast(({ firstGid }) => firstGid <= gid)
  if (!tileset) return undefined
  const id = gid - tileset.firstGid
  const data = tileset.tiles.get(id)
  if (data?.image && data.region) {
    const { x, y, width, height } = data.region
    const whole = sizeOf(data.image)
    return { tileset, id, data, image: data.image, x, y, width: width || whole.width, height: height || whole.height }
  }
  const { image, tileWidth: width, tileHeight: height, margin, spacing } = tileset
  if (!image || (!data && id >= (tileset.tileCount || Infinity))) return undefined
  const columns = tileset.columns || Math.floor((sizeOf(image).width - margin + spacing) / (width + spacing)) || 1
  const x = margin + (id % columns) * (width + spacing)
  const y = margin + Math.floor(id / columns) * (height + spacing)
  return { tileset, id, data, image, x, y, width, height }
}

/** Where a tile with a cell's `flags` sits, from the top left of the cell's box. It stands on the box's bottom left. */
export function placeInCell(grid: TileGrid, tile: GridTile, flags: number): TilePlacement {
  const { orientation, tileWidth, tileHeight } = grid.map
  const fillsCell = tile.tileset.tileRenderSize === 'grid'
  const width = fillsCell ? tileWidth : tile.width
  const height = fillsCell ? tileHeight : tile.height
  const isHexagonal = orientation === 'hexagonal'
  if (isHexagonal || !(flags & FLIP_DIAGONAL)) {
    const degrees = isHexagonal ? (flags & TURN_60 ? 60 : 0) + (flags & TURN_120 ? 120 : 0) : 0
    return fit(tile, width, height, flags, degrees, width / 2, grid.cellHeight - height / 2)
  }
  // A diagonal flip is a quarter turn of a mirror image, and swaps the width and height of what stands in the cell.
  const mirrored = (flags & FLIP_Y ? FLIP_X : 0) | (flags & FLIP_X ? 0 : FLIP_Y)
  return fit(tile, width, height, mirrored, 90, height / 2, grid.cellHeight - width / 2)
}

/** An object that shows a tile. */
export type TileObject = TiledObject & { shape: 'tile' }

/** One picture of an entity of LDtk, as a tile object. */
export function withPicture(object: TiledObject, picture: TiledPicture): TileObject {
  return { ...object, ...picture, shape: 'tile', flags: 0 }
}

/** The tile objects that draw an object: itself, the pieces of an entity of LDtk, or none. */
export function tileObjectsOf(object: TiledObject): TileObject[] {
  return object.shape === 'tile' ? [object] : (object.entity?.pieces.map((piece) => withPicture(object, piece)) ?? [])
}

/** Where a tile object's picture sits, in the map's pixels. */
export function placeObject(grid: TileGrid, tile: GridTile, object: TileObject): TilePlacement {
  const alignment = tile.tileset.objectAlignment
  const width = object.width || tile.width
  const height = object.height || tile.height
  const centerX = alignment.endsWith('left') ? width / 2 : alignment.endsWith('right') ? -width / 2 : 0
  const centerY = alignment.startsWith('top') ? height / 2 : alignment.startsWith('bottom') ? -height / 2 : 0
  const { x, y } = grid.objectToPixel(object.x, object.y)
  return turn(fit(tile, width, height, object.flags, 0, centerX, centerY), object.rotation, x, y)
}

/** Scales a tile to a size, then flips and turns it about its centre, which goes to (x, y) plus the tile offset. */
function fit(
  tile: GridTile,
  width: number,
  height: number,
  flips: number,
  degrees: number,
  x: number,
  y: number,
): TilePlacement {
  const { fillMode, tileOffset } = tile.tileset
  let scaleX = width / tile.width || 1
  let scaleY = height / tile.height || 1
  if (fillMode === 'preserve-aspect-fit') {
    scaleX = Math.min(scaleX, scaleY)
    scaleY = scaleX
  }
  const a = flips & FLIP_X ? -scaleX : scaleX
  const d = flips & FLIP_Y ? -scaleY : scaleY
  const centered = { a, b: 0, c: 0, d, x: (-a * tile.width) / 2, y: (-d * tile.height) / 2 }
  return turn(centered, degrees, x + tileOffset.x * scaleX, y + tileOffset.y * scaleY)
}

/** Turns clockwise about the origin, then moves. Quarter turns are exact. */
function turn({ a, b, c, d, x, y }: TilePlacement, degrees: number, byX: number, byY: number): TilePlacement {
  const exact = (value: number): number => (degrees % 90 === 0 ? Math.round(value) : value)
  const cosine = exact(cos((degrees * Math.PI) / 180))
  const sine = exact(sin((degrees * Math.PI) / 180))
  return {
    a: a * cosine - b * sine,
    b: a * sine + b * cosine,
    c: c * cosine - d * sine,
    d: c * sine + d * cosine,
    x: x * cosine - y * sine + byX,
    y: x * sine + y * cosine + byY,
  }
}
