import { excerpt } from '../../base/files/file-error.js'
import type { Fields } from '../tiled/fields.js'
import type { TiledProperties } from '../tiled/tiled-map.js'
import type { Definitions } from './definitions.js'
import { checkCount, MAX_PIXELS } from './ldtk-file.js'
import { readFields } from './read-fields.js'

const MAX_LEVELS = 65_536

/** A level that touches another. */
export interface LdtkNeighbor {
  /** Its `name`. */
  readonly name: string
  /** Where it lies. `above` and `below` are at another depth, and `overlap` is at the same. */
  readonly direction: 'n' | 'e' | 's' | 'w' | 'ne' | 'nw' | 'se' | 'sw' | 'above' | 'below' | 'overlap'
}

/** What a project says about a level, without its layers. */
export interface LdtkLevel {
  /** Its identifier. If a level of an earlier world has the same one, it is `World/Level`. */
  readonly name: string
  /** Its identifier in the project, which stays when it is renamed. */
  readonly iid: string
  /** The name of its world, or '' in a project with only one. */
  readonly world: string
  /** Its left edge in its world, in pixels. The levels of a linear layout lie edge to edge. */
  readonly x: number
  /** Its top edge in its world, in pixels with Y down. */
  readonly y: number
  /** In pixels. */
  readonly width: number
  /** In pixels. */
  readonly height: number
  /** Its layer of the world. A greater one is above. */
  readonly depth: number
  /** The levels that touch it. In a linear layout they are the one before and the one after. */
  readonly neighbors: readonly LdtkNeighbor[]
  /** Its custom fields. */
  readonly properties: Readonly<TiledProperties>
}

const DIRECTIONS = new Map<string, LdtkNeighbor['direction']>([
  ...(['n', 'e', 's', 'w', 'ne', 'nw', 'se', 'sw'] as const).map((side) => [side, side] as const),
  ['>', 'above'],
  ['<', 'below'],
  ['o', 'overlap'],
])

/** Files from before LDtk 1.0 have only a `uid`. */
const iidOf = (level: Fields): string => level.text('iid') || level.text('uid')

/** Every level of every world, in the file's order, with its record. It fills in `definitions.levelNames`. */
export function listLevels(project: Fields, definitions: Definitions): Map<LdtkLevel, Fields> {
  const worlds = [project, ...project.list('worlds')].map((world) => ({ world, records: world.list('levels') }))
  checkCount(
    project,
    worlds.reduce((count, { records }) => count + records.length, 0),
    MAX_LEVELS,
    'levels',
  )
  const { levelNames, gridSize } = definitions
  const taken = new Set<string>()
  const names = new Map<Fields, string>()
  for (const { world, records } of worlds) {
    for (const record of records) {
      const identifier = record.text('identifier')
      const name = taken.has(identifier) ? `${world.text('identifier')}/${identifier}` : identifier
      taken.add(name)
      names.set(record, name)
      levelNames.set(iidOf(record), name)
    }
  }

  const levels = new Map<LdtkLevel, Fields>()
  for (const { world, records } of worlds) {
    const layout = world.text('worldLayout')
    const isRow = layout === 'LinearHorizontal'
    const isLinear = isRow || layout === 'LinearVertical'
    const next = { x: 0, y: 0 }
    records.forEach((listed, index) => {
      const name = names.get(listed)!
      const record = listed.at(`level ${excerpt(name)}`)
      const width = record.integer('pxWid', undefined, 1, MAX_PIXELS)
      const height = record.integer('pxHei', undefined, 1, MAX_PIXELS)
      const inLine = (step: number, direction: LdtkNeighbor['direction']): LdtkNeighbor[] =>
        records[index + step] ? [{ name: names.get(records[index + step])!, direction }] : []
      const level = {
        name,
        iid: iidOf(record),
        world: world.text('identifier'),
        ...(isLinear ? next : record.point('worldX', 'worldY')),
        width,
        height,
        depth: record.number('worldDepth', 0),
        neighbors: isLinear
          ? [...inLine(-1, isRow ? 'w' : 'n'), ...inLine(1, isRow ? 'e' : 's')]
          : readNeighbors(record, levelNames),
        properties: readFields(record, definitions, { size: gridSize, offset: { x: 0, y: 0 } }).properties,
      }
      levels.set(level, record)
      if (isRow) next.x += width
      else next.y += height
    })
  }
  return levels
}

function readNeighbors(level: Fields, levelNames: ReadonlyMap<string, string>): LdtkNeighbor[] {
  return level.list('__neighbours').flatMap((record) => {
    const name = levelNames.get(record.text('levelIid') || record.text('levelUid'))
    const direction = DIRECTIONS.get(record.text('dir'))
    return name !== undefined && direction ? [{ name, direction }] : []
  })
}
