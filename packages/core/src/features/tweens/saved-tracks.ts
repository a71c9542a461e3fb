// A snapshot costs time by its bytes, and rollback takes one in every tick. So tracks are saved as small as plain copying
// can make them: each column in the narrowest form that holds it, and ends only for the axes that are written.

import { isSaved, PlaysetError, type World } from '../../engine.js'
import { EASES } from './eases.js'
import { WIDTH, type ColorEnds, type TrackColumns, type TrackList } from './track-list.js'
import type { FieldName, TweenedField, TweenedFields } from './tweened-field.js'

const SAVED_COLUMNS = [
  'id',
  'entity',
  'field',
  'axes',
  'flags',
  'ease',
  'ticks',
  'age',
  'repeats',
  'listener',
  'scope',
] as const

type Column = TrackColumns[keyof TrackColumns]

/** One number stands for a column that has it in every row. */
type SavedColumn = number | Column | Int16Array

/** The running tweens of a save. Its `field` column holds places in `fields`, and its `scope` column scenes, from 1. */
export interface SavedTracks {
  readonly size: number
  readonly fields: readonly FieldName[]
  readonly columns: Readonly<Record<(typeof SAVED_COLUMNS)[number], SavedColumn>>
  /** A start and a goal for each axis of each track. */
  readonly ends: Float64Array
  readonly colors: readonly (readonly [row: number, from: string | undefined, to: string])[]
}

function narrowed(column: Column, size: number): SavedColumn {
  const first = column[0]
  let row = 1
  while (row < size && column[row] === first) row++
  if (row === size) return first
  const used = column.subarray(0, size)
  if (!(used instanceof Float64Array)) return used
  let bits = 0
  for (let i = 0; i < size; i++) {
    const whole = used[i] | 0
    if (whole !== used[i]) return used
    bits |= whole < 0 ? ~whole : whole
  }
  return bits < 2 ** 15 ? new Int16Array(used) : new Int32Array(used)
}

function countAxes(axes: Uint8Array, size: number): number {
  let count = 0
  for (let row = 0; row < size; row++) for (let bits = axes[row]; bits !== 0; bits &= bits - 1) count++
  return count
}

/** The ends of the rows that `isKept` refuses stay 0. */
function packEnds({ columns: { axes, from, to }, size }: TrackList, isKept?: (row: number) => boolean): Float64Array {
  const ends = new Float64Array(countAxes(axes, size) * 2)
  for (let row = 0, at = 0; row < size; row++) {
    const isCopied = isKept?.(row) ?? true
    for (let axis = 0; axis < WIDTH; axis++) {
      if (!(axes[row] & (1 << axis))) continue
      if (isCopied) {
        ends[at] = from[row * WIDTH + axis]
        ends[at + 1] = to[row * WIDTH + axis]
      }
      at += 2
    }
  }
  return ends
}

function unpackEnds({ columns: { axes, from, to }, size }: TrackList, ends: Float64Array): void {
  for (let row = 0, at = 0; row < size; row++) {
    for (let axis = 0; axis < WIDTH; axis++) {
      if (!(axes[row] & (1 << axis))) continue
      from[row * WIDTH + axis] = ends[at++]
      to[row * WIDTH + axis] = ends[at++]
    }
  }
}

/** Some of its columns are views of the list's own, so it has to be written or hashed before the next tick. */
export function saveTracks(
  world: World,
  list: TrackList,
  fields: readonly TweenedField[],
  hasValues?: (row: number) => boolean,
): SavedTracks | undefined {
  list.compact()
  const { size, columns } = list
  if (size === 0) return undefined
  const field = new Int32Array(size)
  const scope = new Int32Array(size)
  // Fields are numbered anew, since their numbers in a world depend on what it has tweened before.
  const used: FieldName[] = []
  const places = new Int32Array(fields.length)
  for (let row = 0; row < size; row++) {
    const number = columns.field[row]
    places[number] ||= used.push(fields[number].saved)
    field[row] = places[number] - 1
    if (columns.scope[row] !== 0) scope[row] = world.openScopes.indexOf(columns.scope[row]) + 1
  }
  const all = { ...columns, field, scope }
  const colors = Array.from(list.colors, ([row, { from, to }]) => [row, from, to] as const)
  return {
    size,
    fields: used,
    columns: Object.fromEntries(
      SAVED_COLUMNS.map((name) => [name, narrowed(all[name], size)]),
    ) as SavedTracks['columns'],
    ends: packEnds(list, hasValues),
    colors: hasValues ? colors.filter(([row]) => hasValues(row)) : colors,
  }
}

/** Leaves out scenes, and the values that were read from what is only for show, such as a camera's zoom. */
export function hashTracks(world: World, list: TrackList, fields: readonly TweenedField[]): unknown {
  const saved = saveTracks(world, list, fields, (row) => {
    const entity = list.columns.entity[row]
    const { definition } = fields[list.columns.field[row]]
    if (definition?.options.presentation) return false
    return definition?.kind !== 'component' || (world.has(entity, definition) && isSaved(world, entity, definition))
  })
  return saved && { ...saved, columns: { ...saved.columns, scope: undefined } }
}

function need(condition: boolean): void {
  if (!condition) throw new PlaysetError('SAVE_CORRUPT', 'This save has damaged tweens. Use another copy of it.')
}

export function restoreTracks(
  list: TrackList,
  fields: TweenedFields,
  saved: SavedTracks | undefined,
  scopes: readonly number[],
): void {
  list.colors = new Map(saved?.colors.map(([row, from, to]): [number, ColorEnds] => [row, { from, to }]))
  if (!saved) return list.reset(0)
  const { size, ends } = saved
  need(Number.isInteger(size) && size > 0 && size * 2 <= ends.length)
  list.reset(size)
  for (const name of SAVED_COLUMNS) {
    const column = saved.columns[name]
    need(typeof column === 'number' || column.length === size)
    if (typeof column === 'number') list.columns[name].fill(column, 0, size)
    else list.columns[name].set(column)
  }
  const numbers = saved.fields.map((name) => fields.get(name).number)
  const { field, scope, axes, ease, ticks } = list.columns
  for (let row = 0; row < size; row++) {
    need(numbers[field[row]] >= 0 && axes[row] > 0 && ease[row] < EASES.length && ticks[row] >= 1)
    field[row] = numbers[field[row]]
    scope[row] = scopes[scope[row]] ?? 0
  }
  need(countAxes(axes, size) * 2 === ends.length)
  unpackEnds(list, ends)
}
