import { DataUtils } from 'three'
import { fileError, type PlaysetError } from '#core'

/** Linear RGBA as half floats, top row first. */
export interface HdrImage {
  readonly width: number
  readonly height: number
  readonly halves: Uint16Array
}

const MAX_SIDE = 8192
/** 256 MB once decoded. */
const MAX_PIXELS = 8192 * 4096
const MAX_HEADER_BYTES = 65_536
const MAX_HALF = 65_504
const HALF_ONE = 0x3c00
/** A pixel's exponent is biased by 128, and its three mantissas have 8 bits. */
const EXPONENT_OFFSET = 136

interface HdrHeader {
  readonly width: number
  readonly height: number
  readonly isTopDown: boolean
  readonly isLeftToRight: boolean
  /** Where the first row starts, in bytes. */
  readonly dataStart: number
}

/** Decodes a Radiance RGBE file, run-length encoded or plain. */
export function decodeHdr(bytes: Uint8Array, file: string): HdrImage {
  const { width, height, isTopDown, isLeftToRight, dataStart } = readHeader(bytes, file)
  const row = new Uint8Array(width * 4)
  let halves: Uint16Array | undefined
  let at = dataStart
  for (let y = 0; y < height; y++) {
    at = readRow(bytes, at, row)
    if (at > bytes.length) {
      throw unreadable(file, `it is cut short or damaged in row ${y + 1} of ${height}. Copy or save it again.`)
    }
    // Not before a row has been read, so that a header alone cannot take 256 MB.
    halves ??= new Uint16Array(width * height * 4)
    const first = (isTopDown ? y : height - 1 - y) * width
    for (let x = 0; x < width; x++) {
      const to = (first + (isLeftToRight ? x : width - 1 - x)) * 4
      const scale = 2 ** (row[x * 4 + 3] - EXPONENT_OFFSET)
      for (let c = 0; c < 3; c++) halves[to + c] = DataUtils.toHalfFloat(Math.min(row[x * 4 + c] * scale, MAX_HALF))
      halves[to + 3] = HALF_ONE
    }
  }
  return { width, height, halves: halves! }
}

function unreadable(file: string, problem: string): PlaysetError {
  return fileError('HDR_UNREADABLE', { file }, problem)
}

function readHeader(bytes: Uint8Array, file: string): HdrHeader {
  const text = new TextDecoder('latin1').decode(bytes.subarray(0, MAX_HEADER_BYTES))
  const size = /\n(?<ySign>[-+])Y +(?<rows>\d+) +(?<xSign>[-+])X +(?<columns>\d+) *\r?\n/.exec(text)
  const { ySign, rows, xSign, columns } = size?.groups ?? {}
  const width = Number(columns)
  const height = Number(rows)
  if (!size || width * height === 0)
    throw unreadable(file, 'its header has no size such as "-Y 512 +X 1024". Save it again.')
  if (/FORMAT=\S*xyze/i.test(text.slice(0, size.index))) throw unreadable(file, 'its colours are XYZ. Save it as RGB.')
  if (Math.max(width, height) > MAX_SIDE || width * height > MAX_PIXELS) {
    const problem = `${width} by ${height} pixels is over the limit of ${MAX_SIDE} a side and ${MAX_PIXELS} in all. Scale the image down.`
    throw fileError('IMAGE_TOO_LARGE', { file }, problem)
  }
  return {
    width,
    height,
    isTopDown: ySign === '-',
    isLeftToRight: xSign === '+',
    dataStart: size.index + size[0].length,
  }
}

/** Fills `row` with RGBE pixels. Gives where the next row starts, which is past the end if this one is damaged. */
function readRow(bytes: Uint8Array, start: number, row: Uint8Array): number {
  const width = row.length / 4
  const isPacked = width >= 8 && bytes[start] === 2 && bytes[start + 1] === 2 && bytes[start + 2] < 128
  if (!isPacked) {
    row.set(bytes.subarray(start, start + row.length))
    return start + row.length
  }
  if (bytes[start + 2] * 256 + bytes[start + 3] !== width) return Infinity
  let at = start + 4
  for (let channel = 0; channel < 4; channel++) {
    for (let x = 0; x < width;) {
      const code = bytes[at++]
      const isRun = code > 128
      const end = x + (isRun ? code - 128 : code)
      if (!(end > x && end <= width)) return Infinity
      // A run repeats one byte. Otherwise each pixel has its own.
      for (; x < end; x++) {
        row[x * 4 + channel] = bytes[at]
        if (!isRun) at++
      }
      if (isRun) at++
    }
  }
  return at
}
