import { excerpt } from '../../base/files/file-error.js'
import type { Fields } from '../tiled/fields.js'
import { GID_MASK } from '../tiled/gids.js'
import { noProperties, plainTile, plainTileset } from '../tiled/plain-parts.js'
import type { TiledProperties, TiledTile, TiledTileset } from '../tiled/tiled-map.js'
import { checkCount, MAX_PIXELS, readNumbers } from './ldtk-file.js'

const MAX_TILESETS = 1024
/** Half of the gids, which leaves the rest for the pictures of entities. */
const MAX_TILES = (GID_MASK + 1) / 2
const MAX_VALUE = 65_535
/** The values of an IntGrid are laid out as the pixels of a picture this wide. */
const VALUE_COLUMNS = 256

/** What the levels of a project share, each by its `uid`. */
export interface Definitions {
  readonly tilesets: ReadonlyMap<number, TiledTileset>
  readonly layers: ReadonlyMap<number, Fields>
  readonly entities: ReadonlyMap<number, Fields>
  /** The first gid that no tileset has. */
  readonly nextGid: number
  readonly gridSize: number
  /** The name of each level, by its `iid`. */
  readonly levelNames: Map<string, string>
  /** The project's path. Paths are relative to it, also those in a level's own file. */
  readonly file: string
}

export function readDefinitions(project: Fields): Definitions {
  const definitions = project.child('defs')
  const byUid = (key: string, kind: string): Map<number, Fields> =>
    new Map(
      definitions
        .list(key)
        .map((record) => [record.integer('uid'), record.at(`${kind} ${excerpt(record.text('identifier'))}`)]),
    )
  const records = byUid('tilesets', 'tileset')
  checkCount(project, records.size, MAX_TILESETS, 'tilesets')
  const tilesets = new Map<number, TiledTileset>()
  let nextGid = 1
  for (const [uid, record] of records) {
    const tileset = readTileset(record, nextGid)
    tilesets.set(uid, tileset)
    nextGid += tileset.tileCount
    checkCount(record, nextGid, MAX_TILES, 'tiles in all tilesets')
  }
  return {
    tilesets,
    layers: byUid('layers', 'layer'),
    entities: byUid('entities', 'entity'),
    nextGid,
    gridSize: project.integer('defaultGridSize', 16, 1, MAX_PIXELS),
    levelNames: new Map(),
    file: project.file,
  }
}

function readTileset(record: Fields, firstGid: number): TiledTileset {
  const side = record.integer('tileGridSize', undefined, 1, MAX_PIXELS)
  const margin = record.integer('padding', 0)
  const spacing = record.integer('spacing', 0)
  const width = record.integer('pxWid', 0)
  const height = record.integer('pxHei', 0)
  // LDtk counts a tile that the image's edge cuts short.
  const tilesAlong = (length: number): number => Math.max(1, Math.ceil((length - 2 * margin) / (side + spacing)))
  return plainTileset({
    firstGid,
    name: record.text('identifier'),
    image: { path: record.path('relPath') ?? '', width, height, transparentColor: null },
    tileWidth: side,
    tileHeight: side,
    columns: tilesAlong(width),
    tileCount: tilesAlong(width) * tilesAlong(height),
    margin,
    spacing,
    tiles: readTileData(record),
  })
}

/** A tile's first enum tag is its class, and each tag a property that is true. Its custom data is the property `data`. */
function readTileData(tileset: Fields): Map<number, TiledTile> {
  const tiles = new Map<number, TiledTile>()
  function tileOf(id: number): TiledTile {
    if (!tiles.has(id)) tiles.set(id, plainTile({ id }))
    return tiles.get(id)!
  }
  for (const tag of tileset.list('enumTags')) {
    const name = tag.text('enumValueId')
    for (const id of readNumbers(tag, 'tileIds', 0, [])) {
      const tile = tileOf(id)
      tile.className ||= name
      tile.properties[name] = true
    }
  }
  for (const custom of tileset.list('customData')) {
    const data = custom.text('data')
    Object.assign(tileOf(custom.integer('tileId')).properties, { data }, membersOf(data))
  }
  return tiles
}

/** Custom data is free text. Where it is a JSON object, its members become properties too. */
function membersOf(data: string): TiledProperties | undefined {
  try {
    return data.trimStart().startsWith('{') ? JSON.parse(data, (_, value) => value ?? undefined) : undefined
  } catch {
    return undefined
  }
}

/** The values of an IntGrid layer, as tiles of one pixel that fill their cells. `used` may have some that lack a definition. */
export function readValues(layer: Fields | undefined, name: string, used: Iterable<number>): TiledTileset {
  const groups = new Map(
    layer?.list('intGridValuesGroups').map((group) => [group.integer('uid'), group.text('identifier')]),
  )
  const tiles = new Map<number, TiledTile>()
  function add(value: number, className: string, color: string, group?: string): void {
    const properties = Object.assign(noProperties(), group ? { [group]: true } : {}, { value, color })
    tiles.set(value, plainTile({ id: value, className, properties }))
  }
  layer?.list('intGridValues').forEach((record, index) => {
    const value = record.integer('value', index + 1, 0, MAX_VALUE)
    const color = record.color('color')?.slice(0, 7) ?? '#000000'
    if (value > 0) add(value, record.text('identifier'), color, groups.get(record.integer('groupUid', 0)))
  })
  for (const value of used) if (value > 0 && !tiles.has(value)) add(value, '', '#000000')
  const rows = Math.floor([...tiles.keys()].reduce((a, b) => Math.max(a, b), 0) / VALUE_COLUMNS) + 1
  return plainTileset({
    firstGid: 0,
    name,
    image: { path: '', width: VALUE_COLUMNS, height: rows, transparentColor: null },
    tileWidth: 1,
    tileHeight: 1,
    columns: VALUE_COLUMNS,
    // So that no value exists but those in `tiles`.
    tileCount: 1,
    tileRenderSize: 'grid',
    tiles,
  })
}

export const isValue = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= MAX_VALUE
