import type { NumberArray } from '../../kernel/ecs/plain-data.js'
import { checksum, digest } from './checksum.js'
import { toCanonicalJson } from './tagged-json.js'

/** `checksum` takes whole blocks of this many words. */
const BLOCK_WORDS = 4

/**
 * 16 hex digits for any plain data, whatever the order of its keys and the bits of its NaNs. Throws a `TypeError` for
 * what is no plain data.
 */
export function hashData(data: unknown): string {
  return digest(summarise(new TextEncoder().encode(toCanonicalJson(data, summarise))))
}

/**
 * The checksum of an array's whole blocks, then the words that are left over. It reads the array where it is, since a
 * copy of a world's columns would take longer than their checksum.
 */
function summarise(given: NumberArray): number[] {
  const array = withOneNaN(given)
  const { buffer, byteOffset, byteLength } = array
  let words: Int32Array
  if ((byteOffset | byteLength) % 4 === 0) {
    words = new Int32Array(buffer, byteOffset, byteLength / 4)
  } else {
    words = new Int32Array(Math.ceil(byteLength / 4))
    new Uint8Array(words.buffer).set(new Uint8Array(buffer, byteOffset, byteLength))
  }
  const inBlocks = words.length - (words.length % BLOCK_WORDS)
  const summary = checksum(words, inBlocks)
  for (let i = inBlocks; i < words.length; i++) summary.push(words[i])
  return summary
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
