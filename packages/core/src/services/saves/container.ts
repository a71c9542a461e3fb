// The envelope of saves and replays: a header, JSON, then the typed arrays that the JSON points to. See docs/save-format.md.

import type { ErrorCode } from '../../base/errors/error-code.js'
import { PlaysetError } from '../../base/errors/playset-error.js'
import type { NumberArray } from '../../kernel/ecs/plain-data.js'
import { checksum } from './checksum.js'
import { fromJson, toJson, type ConstantText } from './tagged-json.js'

/** A kind of file. */
export interface Format {
  /** For messages. */
  readonly name: string
  /** The first four bytes, read as a little-endian number. */
  readonly magic: number
  readonly version: number
  /** The error for each way in which an envelope can be unusable. */
  readonly codes: Readonly<Record<'foreign' | 'tooNew' | 'tooLarge' | 'truncated' | 'corrupt', ErrorCode>>
}

export const MAX_FILE_BYTES = 2 ** 30
/** Magic, version, two spare words, and the checksum. The lengths that follow are covered by it. */
const HEADER_WORDS = 8
const JSON_START = 48

/** By a file's buffer: the large values that were written into it, which need not be read again while they are alive. */
const constantsIn = /* @__PURE__ */ new WeakMap<ArrayBufferLike, readonly ConstantText[] | undefined>()

const padded = (length: number): number => Math.ceil(length / 16) * 16

/** An error that reads "This save ...". */
export function formatError({ name }: Format, code: ErrorCode, problem: string, cause?: unknown): PlaysetError {
  return new PlaysetError(code, `This ${name} ${problem}`, { cause })
}

/** The error for a file whose content makes no sense. */
export function damagedError(format: Format, cause: unknown): PlaysetError {
  return formatError(format, format.codes.corrupt, 'is damaged, and cannot be opened. Use another copy of it.', cause)
}

/** Throws a `TypeError` for what is no plain data. */
export function pack(format: Format, data: unknown): Uint8Array {
  const arrays: { array: NumberArray; offset: number }[] = []
  let arrayBytes = 0
  const constants: ConstantText[] = []
  function place(array: NumberArray): number {
    const offset = arrayBytes
    arrays.push({ array, offset })
    arrayBytes += padded(array.byteLength)
    return offset
  }
  const json = new TextEncoder().encode(toJson(data, place, constants))
  const start = JSON_START + padded(json.length)
  if (start + arrayBytes > MAX_FILE_BYTES)
    throw formatError(
      format,
      format.codes.tooLarge,
      'would be over the limit of 1 GiB. Keep less data in components and services.',
    )
  const bytes = new Uint8Array(start + arrayBytes)
  const words = new Int32Array(bytes.buffer)
  bytes.set(json, JSON_START)
  for (const { array, offset } of arrays) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), start + offset)
  }
  words.set([format.version, bytes.length, json.length], HEADER_WORDS)
  words.set([format.magic, format.version, 0, 0, ...checksum(words.subarray(HEADER_WORDS))])
  if (constants.length > 0) constantsIn.set(bytes.buffer, constants)
  return bytes
}

/** A file's bytes, in place. */
export function viewOfFile(format: Format, source: Uint8Array | ArrayBuffer): Uint8Array {
  const given = ArrayBuffer.isView(source) ? source : new Uint8Array(source?.byteLength ? source : (0 as never))
  if (given.byteLength > MAX_FILE_BYTES)
    throw formatError(
      format,
      format.codes.tooLarge,
      'is over the limit of 1 GiB, so Playset did not write it. Choose another file.',
    )
  return new Uint8Array(given.buffer, given.byteOffset, given.byteLength)
}

/** A copy of a file that the caller gave, and may go on to overwrite. */
export function copyOfFile(format: Format, source: Uint8Array | ArrayBuffer): Uint8Array {
  const view = viewOfFile(format, source)
  const copy = view.slice()
  constantsIn.set(copy.buffer, constantsIn.get(view.buffer))
  return copy
}

/** The typed arrays in the result are views of `source`. */
export function unpack(format: Format, source: Uint8Array | ArrayBuffer): unknown {
  const view = viewOfFile(format, source)
  const bytes = view.byteOffset % 8 === 0 ? view : view.slice()
  const { buffer, byteOffset, length } = bytes
  const words = new Int32Array(buffer, byteOffset, length >> 2)
  if (words[0] !== format.magic)
    throw formatError(format, format.codes.foreign, `is not a Playset ${format.name}. Choose another file.`)
  if (words[1] > format.version && words[1] === words[HEADER_WORDS]) {
    throw formatError(
      format,
      format.codes.tooNew,
      `has format ${words[1]}, and this Playset reads up to ${format.version}. Update the game.`,
    )
  }
  if (!(length >= JSON_START && length >= words[HEADER_WORDS + 1])) {
    throw formatError(format, format.codes.truncated, `ends early, at ${length} bytes. Use another copy of it.`)
  }
  const expected = [format.magic, words[HEADER_WORDS], 0, 0, ...checksum(words.subarray(HEADER_WORDS))]
  const jsonLength = words[HEADER_WORDS + 2]
  try {
    if (length !== words[HEADER_WORDS + 1] || expected.some((word, i) => word !== words[i]))
      throw new Error('Its length or its checksum is wrong.')
    const arrays = bytes.subarray(JSON_START + padded(jsonLength))
    const json = new TextDecoder().decode(bytes.subarray(JSON_START, JSON_START + jsonLength))
    return fromJson(json, arrays, constantsIn.get(buffer))
  } catch (cause) {
    throw damagedError(format, cause)
  }
}
