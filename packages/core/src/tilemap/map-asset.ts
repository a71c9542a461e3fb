import type { AssetType } from '../assets/asset-cache.js'
import type { TiledMap } from '../tiled/tiled-map.js'

/** A parsed map, with its tilesets and templates. The parser is fetched with the first one. */
export const mapAsset: AssetType<TiledMap> = {
  name: 'map',
  load: async (url, { read }) => (await import('../tiled/parse-tiled-map.js')).parseTiledMap(url, read),
}
