import { axisOf, type FieldRule } from '../../../engine.js'

/** What a field that holds a `Mask` takes. One name counts as a list of one. */
export const maskRule = {
  expectation: 'a list of layer names, such as ["walls"], or null',
  accepts: (value: unknown): boolean => value === null || isName(value) || isListOf(value, isName),
} satisfies FieldRule

/** What a field that holds a `Point` or nothing takes. */
export const pointRule: FieldRule = {
  expectation: '[x, y] or [x, y, z] as numbers, or null',
  accepts: (value) => value === null || isPoint(value),
}

export const pointsRule: FieldRule = {
  expectation: 'a list of points, each [x, y] as numbers',
  accepts: (value) => isListOf(value, isPoint),
}

const MAX_HEIGHTS = 1025

export const heightsRule: FieldRule = {
  expectation: 'a list of 2 to 1,025 rows, all lists of the same 2 to 1,025 finite numbers',
  accepts(value) {
    const fits = (list: unknown): list is unknown[] =>
      Array.isArray(list) && list.length >= 2 && list.length <= MAX_HEIGHTS
    if (!fits(value) || !fits(value[0])) return false
    const { length } = value[0]
    return isListOf(value, (row) => fits(row) && row.length === length && isListOf(row, Number.isFinite))
  },
}

function isName(value: unknown): boolean {
  return typeof value === 'string'
}

/** Unlike `every`, it does not pass over the holes of a list. */
function isListOf(value: unknown, isItem: (item: unknown) => boolean): boolean {
  if (!Array.isArray(value)) return false
  for (let i = 0; i < value.length; i++) if (!isItem(value[i])) return false
  return true
}

/** An object may give its second number as `z`, for the `xz` plane. */
function isPoint(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || typeof axisOf(value, 'x', 0) !== 'number') return false
  const y = axisOf(value, 'y', 1)
  const z = axisOf(value, 'z', 2)
  return typeof (y ?? z) === 'number' && typeof (z ?? y) === 'number'
}
