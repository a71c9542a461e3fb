import type { Fields } from './fields.js'
import type { TiledTileset } from './tiled-map.js'

/** A stored cell has its gid in the low bits and four flags above them. */
export const GID_MASK = 0x0fffffff
export const FLAGS_SHIFT = 28

/** Every cell is nearer to (0, 0) than this, so that one number can stand for its column and row. */
export const CELL_LIMIT = 2 ** 24

/** The tileset that holds a gid, among some sorted by `firstGid`. Throws at `user` if there is no such tile. */
export function tilesetOf(tilesets: TiledTileset[], gid: number, user: Fields): TiledTileset {
  const tileset = tilesets.findLast(({ firstGid }) => firstGid <= gid)
  if (tileset) {
    const id = gid - tileset.firstGid
    if (tileset.tiles.has(id) || (tileset.image && id < (tileset.tileCount || Infinity))) return tileset
  }
  throw user.error(
    'TILED_UNKNOWN_GID',
    `no tileset has a tile with gid ${gid}. Restore its tileset, or erase it in Tiled.`,
  )
}
