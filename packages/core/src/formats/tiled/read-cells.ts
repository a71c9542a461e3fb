import { PlaysetError } from '../../base/errors/playset-error.js'
import { importDecompress, type Decompress } from './decompress.js'
import type { Fields } from './fields.js'

/** Decodes the `data` of a finite layer or of a chunk, which must hold exactly `count` cells. */
type ReadCells = (chunk: Fields, count: number) => Uint32Array

/** The decoder for a layer's encoding and compression. */
export async function cellReaderFor(layer: Fields): Promise<ReadCells> {
  const isBase64 = layer.oneOf('encoding', ['csv', 'base64']) === 'base64'
  const isCompressed = isBase64 && layer.text('compression') !== ''
  const decompress = isCompressed
    ? await importDecompress(layer.oneOf('compression', ['zlib', 'gzip', 'zstd']))
    : undefined
  return (chunk, count) => {
    const data = chunk.raw('data')
    if (Array.isArray(data)) return fromList(chunk, data, count)
    return isBase64 ? fromBase64(chunk, count, decompress) : fromCsv(chunk, count)
  }
}

function wrongSize(chunk: Fields, found: number, count: number): PlaysetError {
  const fix = 'Restore the file, or save it again from Tiled.'
  return found > count
    ? chunk.error('TILED_DATA_TOO_LONG', `the data runs past its size of ${count} cells. ${fix}`)
    : chunk.error('TILED_DATA_TRUNCATED', `the data ends after ${Math.floor(found)} of ${count} cells. ${fix}`)
}

/** Gives `value` back if it is an unsigned 32-bit integer, and else throws. */
function checkCell(chunk: Fields, value: unknown, index: number): number {
  if (typeof value === 'number' && value >>> 0 === value) return value
  throw chunk.error('TILED_DATA_CORRUPT', `cell ${index + 1} is not a tile number. Save the file again from Tiled.`)
}

function fromList(chunk: Fields, list: unknown[], count: number): Uint32Array {
  if (list.length !== count) throw wrongSize(chunk, list.length, count)
  return new Uint32Array(count).map((_, index) => checkCell(chunk, list[index], index))
}

function fromCsv(chunk: Fields, count: number): Uint32Array {
  const cells = new Uint32Array(count)
  let found = 0
  for (const [word] of chunk.text('data').matchAll(/[^\s,]+/g)) {
    if (found === count) throw wrongSize(chunk, found + 1, count)
    cells[found] = checkCell(chunk, Number(word), found)
    found++
  }
  if (found < count) throw wrongSize(chunk, found, count)
  return cells
}

function fromBase64(chunk: Fields, count: number, decompress: Decompress | undefined): Uint32Array {
  // The cells are little-endian, as is every machine that runs a browser.
  const bytes = new Uint8Array(count * 4)
  let filled = 0
  function append(piece: Uint8Array): void {
    if (filled + piece.length > bytes.length) throw wrongSize(chunk, count + 1, count)
    bytes.set(piece, filled)
    filled += piece.length
  }
  try {
    const binary = atob(chunk.text('data'))
    const packed = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at))
    if (decompress) decompress(packed, bytes.length, append)
    else append(packed)
  } catch (cause) {
    if (cause instanceof PlaysetError) throw cause
    const problem = 'the data is damaged or cut short. Restore the file, or save it again from Tiled.'
    throw chunk.error('TILED_DATA_CORRUPT', problem, { cause })
  }
  if (filled < bytes.length) throw wrongSize(chunk, filled / 4, count)
  return new Uint32Array(bytes.buffer)
}
