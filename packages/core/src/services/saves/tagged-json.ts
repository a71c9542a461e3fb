// JSON that also holds what JSON cannot, as `{ $: kind }`. See docs/save-format.md.
// Both ways walk the data themselves: a replacer would get a Date as a string, and a reviver cannot give `undefined`.

import {
  builtInName,
  isKnownCopy,
  MAX_DATA_DEPTH,
  NUMBER_ARRAYS,
  type NumberArray,
} from '../../kernel/ecs/plain-data.js'

/** The deepest value of a field, and room for the levels of the file round it. */
const MAX_DEPTH = MAX_DATA_DEPTH + 20

type Place = (array: NumberArray) => unknown

/** Stands for an object that `isKnownCopy`, in data that is to be encoded. The text of that object is used again. */
export class Constant {
  constructor(readonly value: object) {}
}

/** Where the text of a `Constant` is in a whole text. */
export interface ConstantText {
  readonly start: number
  readonly length: number
  readonly value: WeakRef<object>
}

/** A shorter text is read again faster than it is remembered. */
const MIN_REMEMBERED_LENGTH = 1024

/** No other JSON has this in it, since the quotes of strings are escaped, and objects with a `$` are wrapped. */
const CONSTANT = /\{"\$":"Constant","at":(\d+)\}/g

const texts = /* @__PURE__ */ new WeakMap<object, string>()
const canonicalTexts = /* @__PURE__ */ new WeakMap<object, string>()

interface Encoding {
  readonly place: Place
  readonly isCanonical: boolean
  /** The values of the `Constant`s so far. */
  readonly constants: object[]
}

/**
 * `place` gives the offset of each typed array. The long texts of `Constant`s are added to `found`. Throws a `TypeError` for
 * what is no plain data.
 */
export function toJson(data: unknown, place: Place, found?: ConstantText[]): string {
  return encode(data, place, false, found)
}

/** Like `toJson`, for comparing: keys are sorted, and those whose value is `undefined` are left out. */
export function toCanonicalJson(data: unknown, place: Place): string {
  return encode(data, place, true)
}

/** A `place` that spells an array out, so that equal texts mean equal numbers. */
export function spellOut(array: NumberArray): string {
  const isFloat = array instanceof Float64Array || array instanceof Float32Array
  if (!isFloat || !array.some((item) => Object.is(item, -0))) return array.join()
  return Array.from(array, (item) => (Object.is(item, -0) ? '-0' : item)).join()
}

/** The typed arrays in the result are views of `arrays`. Where one of the `known` texts still stands, its value is shared. */
export function fromJson(json: string, arrays: Uint8Array, known: readonly ConstantText[] = []): unknown {
  const constants: object[] = []
  let shortened = ''
  let end = 0
  for (const { start, length, value: reference } of known) {
    const value = reference.deref()
    if (!value || json.slice(start, start + length) !== texts.get(value)) continue
    shortened += `${json.slice(end, start)}{"$":"Constant","at":${constants.push(value) - 1}}`
    end = start + length
  }
  return untag(JSON.parse(shortened + json.slice(end)), arrays, constants)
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

function encode(data: unknown, place: Place, isCanonical: boolean, found?: ConstantText[]): string {
  const known = isKnownCopy(data) ? (isCanonical ? canonicalTexts : texts) : undefined
  const earlier = known?.get(data as object)
  if (earlier !== undefined) return earlier
  const constants: object[] = []
  const json = JSON.stringify(tag(data, { place, isCanonical, constants }, 0))
  known?.set(data as object, json)
  if (constants.length === 0) return json
  let added = 0
  return json.replace(CONSTANT, (mark: string, at: string, start: number) => {
    const value = constants[Number(at)]
    const text = encode(value, place, isCanonical)
    const { length } = text
    if (length >= MIN_REMEMBERED_LENGTH) found?.push({ start: start + added, length, value: new WeakRef(value) })
    added += length - mark.length
    return text
  })
}

function tag(value: unknown, encoding: Encoding, depth: number): unknown {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value
  if (typeof value === 'number') {
    return Number.isFinite(value) && !Object.is(value, -0) ? value : { $: value === 0 ? '-0' : String(value) }
  }
  if (value === undefined) return { $: 'undefined' }
  if (typeof value !== 'object') throw new TypeError(`a ${typeof value} is no plain data`)
  if (depth > MAX_DEPTH) throw new TypeError(`it contains itself, or is over ${MAX_DEPTH} levels deep`)
  if (Array.isArray(value)) {
    const items: unknown[] = []
    for (let i = 0; i < value.length; i++) items.push(tag(value[i], encoding, depth + 1))
    return items
  }
  const { place, isCanonical, constants } = encoding
  if (value instanceof Constant) return { $: 'Constant', at: constants.push(value.value) - 1 }
  const kind = builtInName(value)
  if (kind in NUMBER_ARRAYS) return { $: kind, at: place(value as NumberArray), length: (value as NumberArray).length }
  if (kind !== 'Object') throw new TypeError(`a ${kind} is no plain data`)
  let entries = Object.entries(value)
  if (isCanonical) entries = entries.filter(([, item]) => item !== undefined).sort(([a], [b]) => (a < b ? -1 : 1))
  for (const entry of entries) entry[1] = tag(entry[1], encoding, depth + 1)
  return '$' in value ? { $: 'Object', at: entries } : Object.fromEntries(entries)
}

/** Changes `value` in place. */
function untag(value: unknown, arrays: Uint8Array, constants: readonly object[]): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) value[i] = untag(value[i], arrays, constants)
    return value
  }
  const { $: kind, at, length } = value as { $?: string; at: number | string; length: number }
  if (kind === undefined)
    return Object.fromEntries(untag(Object.entries(value), arrays, constants) as [string, unknown][])
  if (kind === 'Object') return Object.fromEntries(untag(at, arrays, constants) as [string, unknown][])
  if (kind === 'undefined') return undefined
  if (kind === 'Constant' && typeof at === 'number') return constants[at as number]
  if (!Object.hasOwn(NUMBER_ARRAYS, kind)) return Number(kind)
  const Kind = NUMBER_ARRAYS[kind as keyof typeof NUMBER_ARRAYS]
  if (typeof at === 'string') return new Kind(at === '' ? [] : at.split(',').map(Number))
  if (!(at >= 0 && at + length * Kind.BYTES_PER_ELEMENT <= arrays.length))
    throw new Error('An array lies outside the file.')
  return new Kind(arrays.buffer as ArrayBuffer, arrays.byteOffset + at, length)
}
