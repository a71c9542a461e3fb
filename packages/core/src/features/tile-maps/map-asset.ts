import { defineAsset } from '../../engine.js'
import type { TiledMap } from '../../formats.js'

export interface MapFile {
  readonly map: TiledMap
  /** Of all the files that it was parsed from, so that a restore can tell whether any has changed since the save. */
  readonly checksum: number
}

/** 32-bit FNV-1a. */
function checksumOf(bytes: Uint8Array): number {
  let hash = 0x811c9dc5
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193)
  return hash >>> 0
}

/** A parsed map, with its tilesets and templates. The parser is fetched with the first one. */
export const mapAsset = /* @__PURE__ */ defineAsset<MapFile>({
  name: 'map',
  async load(url, { read }) {
    const { parseTiledMap } = await import('./map-parser.js')
    // A sum, so that the order in which the files arrive does not matter.
    let checksum = 0
    const map = await parseTiledMap(url, async (fileUrl) => {
      const bytes = await read(fileUrl)
      checksum += checksumOf(bytes)
      return bytes
    })
    return { map, checksum }
  },
})
