// JSON that also holds what JSON cannot, as `{ $: kind }`. See docs/save-format.md.
// Both ways walk the data themselves: a replacer would get a Date as a string, and a reviver cannot give `undefined`.

const ARRAYS = { Float64Array, Float32Array, Int32Array, Uint32Array, Uint16Array, Uint8Array }
export type NumberArray = InstanceType<(typeof ARRAYS)[keyof typeof ARRAYS]>

/** Far beyond real data, and well within the stack. */
const MAX_DEPTH = 500

type Place = (array: NumberArray) => unknown

/** `place` gives the offset of each typed array. Throws a `TypeError` for what is no plain data. */
export function toJson(data: unknown, place: Place): string {
  return JSON.stringify(tag(data, place, 0))
}

/** The typed arrays in the result are views of `arrays`. */
export function fromJson(json: string, arrays: Uint8Array): unknown {
  return untag(JSON.parse(json), arrays)
}

function tag(value: unknown, place: Place, depth: number): unknown {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value
  if (typeof value === 'number') {
    return Number.isFinite(value) && !Object.is(value, -0) ? value : { $: value === 0 ? '-0' : String(value) }
  }
  if (value === undefined) return { $: 'undefined' }
  if (typeof value !== 'object') throw new TypeError(`a ${typeof value} is no plain data`)
  if (depth > MAX_DEPTH) throw new TypeError(`it contains itself, or is over ${MAX_DEPTH} levels deep`)
  if (Array.isArray(value)) {
    const items: unknown[] = []
    for (let i = 0; i < value.length; i++) items.push(tag(value[i], place, depth + 1))
    return items
  }
  const kind = Object.prototype.toString.call(value).slice(8, -1)
  if (kind in ARRAYS) return { $: kind, at: place(value as NumberArray), length: (value as NumberArray).length }
  if (kind !== 'Object') throw new TypeError(`a ${kind} is no plain data`)
  const entries = Object.entries(value).filter(([, item]) => item !== undefined)
  for (const entry of entries) entry[1] = tag(entry[1], place, depth + 1)
  return '$' in value ? { $: 'Object', at: entries } : Object.fromEntries(entries)
}

/** Changes `value` in place. */
function untag(value: unknown, arrays: Uint8Array): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) value[i] = untag(value[i], arrays)
    return value
  }
  const { $: kind, at, length } = value as { $?: string; at: number; length: number }
  if (kind === undefined) return Object.fromEntries(untag(Object.entries(value), arrays) as [string, unknown][])
  if (kind === 'Object') return Object.fromEntries(untag(at, arrays) as [string, unknown][])
  if (kind === 'undefined') return undefined
  if (!Object.hasOwn(ARRAYS, kind)) return Number(kind)
  const Kind = ARRAYS[kind as keyof typeof ARRAYS]
  if (!(at >= 0 && at + length * Kind.BYTES_PER_ELEMENT <= arrays.length))
    throw new Error('An array lies outside the file.')
  return new Kind(arrays.buffer as ArrayBuffer, arrays.byteOffset + at, length)
}
