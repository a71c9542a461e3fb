import { isSaved, PlaysetError, type World } from '../../engine.js'
import { EASES } from './eases.js'
import { COLUMN_NAMES, emptyColumns, WIDTH, widthOf } from './track-list.js'
import type { ColorEnds, TrackColumns, TrackList } from './track-list.js'
import type { FieldName, TweenedField, TweenedFields } from './tweened-field.js'

/** The running tweens of a save. Its `field` column holds places in `fields`, and its `scope` column scenes, from 1. */
export interface SavedTracks {
  readonly fields: readonly FieldName[]
  readonly columns: Omit<TrackColumns, 'index'>
  readonly colors: readonly (readonly [row: number, from: string | undefined, to: string])[]
}

/** Most of its columns are views of the list's own, so it has to be written or hashed before the next tick. */
export function saveTracks(world: World, list: TrackList, fields: readonly TweenedField[]): SavedTracks | undefined {
  list.compact()
  const { size } = list
  if (size === 0) return undefined
  const names = COLUMN_NAMES.filter((name) => name !== 'index')
  const views = names.map((name) => [name, list.columns[name].subarray(0, size * widthOf(name))])
  const field = new Int32Array(size)
  const scope = new Int32Array(size)
  // Fields are numbered anew, since their numbers in a world depend on what it has tweened before.
  const used: FieldName[] = []
  const places = new Int32Array(fields.length)
  for (let row = 0; row < size; row++) {
    const number = list.columns.field[row]
    places[number] ||= used.push(fields[number].saved)
    field[row] = places[number] - 1
    if (list.columns.scope[row] !== 0) scope[row] = world.openScopes.indexOf(list.columns.scope[row]) + 1
  }
  const colors = Array.from(list.colors, ([row, { from, to }]) => [row, from, to] as const)
  return { fields: used, columns: { ...Object.fromEntries(views), field, scope }, colors }
}

/** Leaves out scenes, and the values that were read from what is only for show, such as a camera's zoom. */
export function hashTracks(world: World, list: TrackList, fields: readonly TweenedField[]): unknown {
  const saved = saveTracks(world, list, fields)
  if (!saved) return undefined
  const { entity, field } = list.columns
  const isSimulated = (row: number): boolean => {
    const { definition } = fields[field[row]]
    if (definition?.options.presentation) return false
    return (
      definition?.kind !== 'component' ||
      (world.has(entity[row], definition) && isSaved(world, entity[row], definition))
    )
  }
  const from = saved.columns.from.slice()
  const to = saved.columns.to.slice()
  for (let row = 0; row < list.size; row++) {
    if (isSimulated(row)) continue
    from.fill(0, row * WIDTH, (row + 1) * WIDTH)
    to.fill(0, row * WIDTH, (row + 1) * WIDTH)
  }
  const colors = saved.colors.filter(([row]) => isSimulated(row))
  return { fields: saved.fields, columns: { ...saved.columns, from, to, scope: undefined }, colors }
}

function isSound({ fields, columns }: SavedTracks): boolean {
  const empty = emptyColumns()
  const size = columns.id.length
  for (const name of COLUMN_NAMES) {
    if (name === 'index') continue
    if (columns[name]?.constructor !== empty[name].constructor || columns[name].length !== size * widthOf(name))
      return false
  }
  const { field, axes, ease, ticks } = columns
  for (let row = 0; row < size; row++) {
    if (!(fields[field[row]] && axes[row] > 0 && ease[row] < EASES.length && ticks[row] >= 1)) return false
  }
  return true
}

/** It copies the saved arrays, as one save may be written over a world several times. */
export function restoreTracks(
  list: TrackList,
  fields: TweenedFields,
  saved: SavedTracks | undefined,
  scopes: readonly number[],
): void {
  if (saved && !isSound(saved))
    throw new PlaysetError('SAVE_CORRUPT', 'This save has damaged tweens. Use another copy of it.')
  const size = saved?.columns.id.length ?? 0
  list.reset(size)
  list.colors = new Map(saved?.colors.map(([row, from, to]): [number, ColorEnds] => [row, { from, to }]))
  if (!saved) return
  for (const name of COLUMN_NAMES) if (name !== 'index') list.columns[name].set(saved.columns[name])
  const numbers = saved.fields.map((name) => fields.get(name).number)
  const { field, scope } = list.columns
  for (let row = 0; row < size; row++) {
    field[row] = numbers[field[row]]
    scope[row] = scopes[scope[row]] ?? 0
  }
}
