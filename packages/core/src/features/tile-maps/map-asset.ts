import { defineAsset } from '../../engine.js'
import type { TiledMap } from '../../formats.js'

/** A parsed map, with its tilesets and templates. The parser is fetched with the first one. */
export const mapAsset = /* @__PURE__ */ defineAsset<TiledMap>({
  name: 'map',
  async load(url, { read }) {
    const { parseTiledMap } = await import('./map-parser.js')
    return parseTiledMap(url, read)
  },
})
