// JSON that also holds what JSON cannot, as `{ $: kind }`. See docs/save-format.md.
// Both ways walk the data themselves: a replacer would get a Date as a string, and a reviver cannot give `undefined`.

import { builtInName, MAX_DATA_DEPTH, NUMBER_ARRAYS, type NumberArray } from '../../kernel/ecs/plain-data.js'

/** The deepest value of a field, and room for the levels of the file round it. */
const MAX_DEPTH = MAX_DATA_DEPTH + 20

type Place = (array: NumberArray) => unknown

/** `place` gives the offset of each typed array. Throws a `TypeError` for what is no plain data. */
export function toJson(data: unknown, place: Place): string {
  return JSON.stringify(tag(data, place, false, 0))
}

/** Like `toJson`, for comparing: keys are sorted, and those whose value is `undefined` are left out. */
export function toCanonicalJson(data: unknown, place: Place): string {
  return JSON.stringify(tag(data, place, true, 0))
}

/** A `place` that spells an array out, so that equal texts mean equal numbers. */
export function spellOut(array: NumberArray): string {
  const isFloat = array instanceof Float64Array || array instanceof Float32Array
  if (!isFloat || !array.some((item) => Object.is(item, -0))) return array.join()
  return Array.from(array, (item) => (Object.is(item, -0) ? '-0' : item)).join()
}

/** The typed arrays in the result are views of `arrays`. */
export function fromJson(json: string, arrays: Uint8Array): unknown {
  return untag(JSON.parse(json), arrays)
}

/**
 * Plain data as a text, with all that a save keeps and JSON does not, such as `Infinity` and typed arrays. A service that
 * keeps the text of what never changes has nothing to walk in a snapshot. Throws a `TypeError` for what is no plain data.
 */
export function dataToText(data: unknown): string {
  return toJson(data, spellOut)
}

/** The data that `dataToText` was given. */
export function textToData(text: string): unknown {
  return fromJson(text, new Uint8Array(0))
}

function tag(value: unknown, place: Place, isCanonical: boolean, depth: number): unknown {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value
  if (typeof value === 'number') {
    return Number.isFinite(value) && !Object.is(value, -0) ? value : { $: value === 0 ? '-0' : String(value) }
  }
  if (value === undefined) return { $: 'undefined' }
  if (typeof value !== 'object') throw new TypeError(`a ${typeof value} is no plain data`)
  if (depth > MAX_DEPTH) throw new TypeError(`it contains itself, or is over ${MAX_DEPTH} levels deep`)
  if (Array.isArray(value)) {
    const items: unknown[] = []
    for (let i = 0; i < value.length; i++) items.push(tag(value[i], place, isCanonical, depth + 1))
    return items
  }
  const kind = builtInName(value)
  if (kind in NUMBER_ARRAYS) return { $: kind, at: place(value as NumberArray), length: (value as NumberArray).length }
  if (kind !== 'Object') throw new TypeError(`a ${kind} is no plain data`)
  let entries = Object.entries(value)
  if (isCanonical) entries = entries.filter(([, item]) => item !== undefined).sort(([a], [b]) => (a < b ? -1 : 1))
  for (const entry of entries) entry[1] = tag(entry[1], place, isCanonical, depth + 1)
  return '$' in value ? { $: 'Object', at: entries } : Object.fromEntries(entries)
}

/** Changes `value` in place. */
function untag(value: unknown, arrays: Uint8Array): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) value[i] = untag(value[i], arrays)
    return value
  }
  const { $: kind, at, length } = value as { $?: string; at: number | string; length: number }
  if (kind === undefined) return Object.fromEntries(untag(Object.entries(value), arrays) as [string, unknown][])
  if (kind === 'Object') return Object.fromEntries(untag(at, arrays) as [string, unknown][])
  if (kind === 'undefined') return undefined
  if (!Object.hasOwn(NUMBER_ARRAYS, kind)) return Number(kind)
  const Kind = NUMBER_ARRAYS[kind as keyof typeof NUMBER_ARRAYS]
  if (typeof at === 'string') return new Kind(at === '' ? [] : at.split(',').map(Number))
  if (!(at >= 0 && at + length * Kind.BYTES_PER_ELEMENT <= arrays.length))
    throw new Error('An array lies outside the file.')
  return new Kind(arrays.buffer as ArrayBuffer, arrays.byteOffset + at, length)
}
