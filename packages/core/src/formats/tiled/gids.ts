import type { Fields } from './fields.js'
import type { TiledTileset } from './tiled-map.js'

/** `cell & GID_MASK` is the gid of a stored Tiled cell: its tile's number across all tilesets. */
export const GID_MASK = 0x0fffffff
/** `cell >>> FLAGS_SHIFT` is the four flags of a stored Tiled cell, which flip and turn its tile. */
export const FLAGS_SHIFT = 28

/** Every Tiled cell's column and row lie strictly within plus or minus this, so that one number can hold both. */
export const CELL_LIMIT = 2 ** 24

/** The limit on the cells in all of a map's layers together, which then take 256 MB. */
export const MAX_CELLS = 2 ** 26

/** The tileset that holds a gid. `tilesets` is sorted by `firstGid`. If none holds it, the error names `referrer`. */
export function tilesetOf(tilesets: TiledTileset[], gid: number, referrer: Fields): TiledTileset {
  const tileset = tilesets.findLast(({ firstGid }) => firstGid <= gid)
  if (tileset) {
    const id = gid - tileset.firstGid
    if (tileset.tiles.has(id) || (tileset.image && id < (tileset.tileCount || Infinity))) return tileset
  }
  throw referrer.error(
    'TILED_UNKNOWN_GID',
    `no tileset has a tile with gid ${gid}. Restore its tileset, or erase it in Tiled.`,
  )
}
