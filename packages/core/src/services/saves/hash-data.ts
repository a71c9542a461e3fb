import type { NumberArray } from '../../kernel/ecs/plain-data.js'
import { checksum, digest } from './checksum.js'
import { toCanonicalJson } from './tagged-json.js'

/** `checksum` takes whole blocks of this many bytes. */
const BLOCK_BYTES = 16

/**
 * 16 hex digits for any plain data, whatever the order of its keys and the bits of its NaNs. Throws a `TypeError` for
 * what is no plain data.
 */
export function hashData(data: unknown): string {
  return hashArray(new TextEncoder().encode(toCanonicalJson(data, hashArray)))
}

/** Reads the array where it is, since a copy of a world's columns would take as long as their checksum. */
function hashArray(given: NumberArray): string {
  const array = withOneNaN(given)
  const view = new Uint8Array(array.buffer, array.byteOffset, array.byteLength)
  const bytes = view.byteOffset % 4 === 0 ? view : view.slice()
  const wholeBytes = bytes.length - (bytes.length % BLOCK_BYTES)
  const rest = new Uint8Array(BLOCK_BYTES)
  rest.set(bytes.subarray(wholeBytes))
  const lanes = checksum(new Int32Array(bytes.buffer, bytes.byteOffset, wholeBytes / 4))
  return digest([...lanes, ...new Int32Array(rest.buffer), bytes.length])
}

/** Processors differ in the bits of the NaNs that they make, and so may one engine's interpreter and its compiler. */
function withOneNaN(array: NumberArray): NumberArray {
  const isDouble = array instanceof Float64Array
  if (!(isDouble ? hasNaN(array) : array instanceof Float32Array && array.includes(NaN))) return array
  const copy = array.slice()
  const words = new Int32Array(copy.buffer)
  const width = isDouble ? 2 : 1
  for (let i = 0; i < array.length; i++) if (Number.isNaN(array[i])) words.fill(-1, i * width, (i + 1) * width)
  return copy
}

function hasNaN(array: Float64Array): boolean {
  for (let i = 0; i < array.length; i++) if (array[i] !== array[i]) return true
  return false
}
