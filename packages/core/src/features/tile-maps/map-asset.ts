import { defineAsset, extensionOf, PlaysetError, type LoadContext } from '../../engine.js'
import type { LdtkProject, TiledMap } from '../../formats.js'
import { toMapLevel, type MapLevel } from './map-levels.js'

export interface MapFile {
  readonly map: TiledMap
  /** Of all the files that it was parsed from, so that a restore can tell whether any has changed since the save. */
  readonly checksum: number
  /** Of an LDtk project: all its levels, and the one that this is. */
  readonly levels?: readonly MapLevel[]
  readonly level?: MapLevel
}

const LEVEL_MARK = '#level='

/** What `mapAsset` takes in place of a URL. Saves hold these strings, so they must not change. */
export const mapKeyOf = (src: string, level: string): string => (level ? src + LEVEL_MARK + level : src)

/** 32-bit FNV-1a. */
export function checksumOf(bytes: Uint8Array): number {
  let hash = 0x811c9dc5
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193)
  return hash >>> 0
}

/** An LDtk project, which its levels share. */
const projectAsset = /* @__PURE__ */ defineAsset<{ project: LdtkProject; levels: MapLevel[]; checksum: number }>({
  name: 'map',
  async load(url, { read }) {
    const [bytes, { parseLdtkProject }] = await Promise.all([read(url), import('./ldtk-parser.js')])
    const project = parseLdtkProject(bytes, { file: url })
    return { project, levels: project.levels.map(toMapLevel), checksum: checksumOf(bytes) }
  },
})

/** A parsed Tiled map with its tilesets and templates, or a level of LDtk. Each parser is fetched with its first file. */
export const mapAsset = /* @__PURE__ */ defineAsset<MapFile>({
  name: 'map',
  load(key, context) {
    const [url, level = ''] = key.split(LEVEL_MARK)
    return level || extensionOf(url).startsWith('ldtk') ? loadLevel(url, level, context) : loadTiledMap(url, context)
  },
})

async function loadLevel(url: string, name: string, { read, load }: LoadContext): Promise<MapFile> {
  const { project, levels, checksum } = await load(projectAsset, url)
  let ownChecksum = 0
  const map = await project.readLevel(name, async (fileUrl) => {
    const bytes = await read(fileUrl)
    ownChecksum = checksumOf(bytes)
    return bytes
  })
  const index = project.levels.indexOf(project.findLevel(name))
  // The index counts, since an update of the game may give a saved map another level of the same file.
  return { map, checksum: checksum + ownChecksum + index, levels, level: levels[index] }
}

async function loadTiledMap(url: string, context: LoadContext): Promise<MapFile> {
  const { parseTiledMap } = await import('./map-parser.js')
  // A sum, so that the order in which the files arrive does not matter.
  let checksum = 0
  let own: Uint8Array | undefined
  try {
    const map = await parseTiledMap(url, async (fileUrl) => {
      const bytes = await context.read(fileUrl)
      own ??= bytes
      checksum += checksumOf(bytes)
      return bytes
    })
    return { map, checksum }
  } catch (thrown) {
    // LDtk can also save a project as `.json`, and a blob's URL has no extension.
    const isOtherKind = thrown instanceof PlaysetError && thrown.code === 'TILED_WRONG_FILE'
    if (isOtherKind && new TextDecoder().decode(own).includes('"jsonVersion"')) return loadLevel(url, '', context)
    throw thrown
  }
}
