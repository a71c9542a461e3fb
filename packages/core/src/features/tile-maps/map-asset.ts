import type { AssetType } from '../../engine.js'
import type { TiledMap } from '../../formats.js'

/** A parsed map, with its tilesets and templates. The parser is fetched with the first one. */
export const mapAsset: AssetType<TiledMap> = {
  name: 'map',
  load: async (url, { read }) => (await import('../../formats/tiled/parse-tiled-map.js')).parseTiledMap(url, read),
}
