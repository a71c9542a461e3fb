import { listNames } from '../../base/errors/list-names.js'
import { messageOf } from '../../base/errors/playset-error.js'
import { excerpt, type ParseOptions } from '../../base/files/file-error.js'
import type { Read } from '../../base/files/read.js'
import { isStandInError } from '../../base/files/reject-stand-in.js'
import type { Fields } from '../tiled/fields.js'
import type { TiledMap } from '../tiled/tiled-map.js'
import { readDefinitions } from './definitions.js'
import { openLdtkFile } from './ldtk-file.js'
import { listLevels, type LdtkLevel } from './list-levels.js'
import { readLevel } from './read-level.js'

/** A message lists at most this many levels. */
const MAX_LISTED = 40

/** A project of the LDtk editor. */
export interface LdtkProject {
  /** The levels of all its worlds, in the file's order. There is at least one. */
  readonly levels: readonly LdtkLevel[]
  /** The level with this name or `iid`, or the first one for ''. Throws if there is none. */
  findLevel(name: string): LdtkLevel
  /** That level in the form of a Tiled map. `read` is asked for its file, if levels are saved separately. */
  readLevel(name: string, read: Read): Promise<TiledMap>
}

/** Reads an `.ldtk` file. Paths in it are joined to `file`. Throws a `PlaysetError` that names the place of a fault. */
export function parseLdtkProject(
  bytes: Uint8Array | ArrayBuffer,
  { file = 'Unnamed file' }: ParseOptions = {},
): LdtkProject {
  const root = openLdtkFile(bytes, file)
  if (!root.has('defs')) {
    let fix = root.has('tilesets') ? 'Leave "level" out for a Tiled map' : 'Check the path'
    if (root.has('layerInstances')) fix = 'It is one level: give its project, and its name as "level"'
    throw root.error('LDTK_INVALID', `this is not an LDtk project. ${fix}.`)
  }
  const definitions = readDefinitions(root)
  const records = listLevels(root, definitions)
  const levels = [...records.keys()]
  if (levels.length === 0) throw root.invalid('the project has no levels')

  function findLevel(wanted: string): LdtkLevel {
    const isWanted = ({ name, iid, world }: LdtkLevel): boolean => [name, iid, `${world}/${name}`].includes(wanted)
    const level = wanted ? levels.find(isWanted) : levels[0]
    if (level) return level
    const names = listNames(
      levels.map(({ name }) => JSON.stringify(name)),
      MAX_LISTED,
    )
    throw root.error('UNKNOWN_LEVEL', `there is no level ${excerpt(wanted)}. Use one of ${names}.`)
  }

  return {
    levels,
    findLevel,
    async readLevel(name, read) {
      const level = findLevel(name)
      return readLevel(await withLayers(records.get(level)!, read), level, definitions)
    },
  }
}

/** A level's record, from its own file if the project does not have its layers. */
async function withLayers(record: Fields, read: Read): Promise<Fields> {
  const path = record.has('layerInstances') ? null : record.path('externalRelPath')
  const whole = path ? openLdtkFile(await readLevelFile(record, path, read), path).at(record.where) : record
  if (!whole.has('layerInstances')) throw whole.wrongValue('layerInstances', 'a list')
  return whole
}

async function readLevelFile(record: Fields, path: string, read: Read): Promise<Uint8Array | ArrayBuffer> {
  try {
    return await read(path)
  } catch (cause) {
    if (isStandInError(cause)) throw cause
    const problem = `could not read ${path} (${messageOf(cause)}). Keep the folder of levels beside the project.`
    throw record.error('LDTK_FILE_MISSING', problem, { cause })
  }
}
