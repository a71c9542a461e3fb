import { fileError, type ParseOptions } from '../../base/files/file-error.js'
import { toBytes } from '../../base/files/to-bytes.js'
import { HEADER_SIZE, readPcxHeader, type PcxHeader } from './pcx-header.js'
import { findPalette } from './pcx-palette.js'

/** A decoded PCX image. */
export interface PcxImage {
  /** In pixels. */
  readonly width: number
  /** In pixels. */
  readonly height: number
  /** Four bytes per pixel, top row first. Opaque, palette index 255 included, unless the file has an alpha plane. */
  readonly rgba: Uint8Array<ArrayBuffer>
}

/** A byte of this value or more starts a run. Its low six bits say how often the next byte repeats. */
const RUN = 0xc0

/** Reads a PCX image of 2 to 256 colours, or of 24 or 32 bits. Throws a `PlaysetError` for a bad file. */
export function parsePcx(source: Uint8Array | ArrayBuffer, { file }: ParseOptions = {}): PcxImage {
  const bytes = toBytes(source, file)
  const header = readPcxHeader(bytes, file)
  const { width, height, bits, planes, bytesPerLine } = header
  const pixelsEnd = findPixelsEnd(bytes, header)
  if (pixelsEnd > bytes.length) {
    const problem = `the file ends before its ${width} by ${height} pixels do. Copy or save it again.`
    throw fileError('PCX_TRUNCATED', { file }, problem)
  }
  const palette = bits * planes > 8 ? undefined : findPalette(bytes, header, pixelsEnd, file)

  const rgba = new Uint8Array(width * height * 4).fill(255)
  const row = new Uint8Array(planes * bytesPerLine)
  const readRow = rowReader(bytes, header)
  for (let y = 0, at = 0; y < height; y++) {
    readRow(row)
    for (let x = 0; x < width; x++, at += 4) {
      if (palette) {
        const color = paletteIndex(row, x, header) * 3
        for (let channel = 0; channel < 3; channel++) rgba[at + channel] = palette[color + channel]
      } else {
        for (let plane = 0; plane < planes; plane++) rgba[at + plane] = row[plane * bytesPerLine + x]
      }
    }
  }
  return { width, height, rgba }
}

/**
 * The offset at which the pixels end, which is past the file's end if the file is cut short. This allocates nothing, so
 * a damaged header is caught before memory is spent on it.
 */
function findPixelsEnd(bytes: Uint8Array, { isCompressed, height, planes, bytesPerLine }: PcxHeader): number {
  let missing = height * planes * bytesPerLine
  if (!isCompressed) return HEADER_SIZE + missing
  let at = HEADER_SIZE
  while (missing > 0 && at < bytes.length) {
    const isRun = bytes[at] >= RUN
    missing -= isRun ? bytes[at] - RUN : 1
    at += isRun ? 2 : 1
  }
  return missing > 0 ? Infinity : at
}

/** Gives a function that fills in the next row. Some encoders let a run carry on from one row into the next. */
function rowReader(bytes: Uint8Array, { isCompressed }: PcxHeader): (row: Uint8Array) => void {
  let at = HEADER_SIZE
  let repeats = 0
  let value = 0
  return (row) => {
    for (let i = 0; i < row.length; i++) {
      while (repeats === 0) {
        repeats = isCompressed && bytes[at] >= RUN ? bytes[at++] - RUN : 1
        value = bytes[at++]
      }
      row[i] = value
      repeats--
    }
  }
}

/** Pixels are packed from a byte's high end, and the first plane has the lowest bits of the index. */
function paletteIndex(row: Uint8Array, x: number, { bits, planes, bytesPerLine }: PcxHeader): number {
  const bit = x * bits
  let index = 0
  for (let plane = 0; plane < planes; plane++) {
    const byte = row[plane * bytesPerLine + (bit >> 3)]
    index |= ((byte >> (8 - bits - (bit & 7))) & ((1 << bits) - 1)) << (plane * bits)
  }
  return index
}
