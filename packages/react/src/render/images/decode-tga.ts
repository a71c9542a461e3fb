import { TGALoader } from 'three/addons/loaders/TGALoader.js'
import { fileError } from '#core'
import { checkImageSize } from '#core/formats.js'

/** Four bytes per pixel, top row first. */
export interface Pixels {
  readonly width: number
  readonly height: number
  readonly rgba: Uint8Array<ArrayBuffer>
}

const HEADER_SIZE = 18
const DEPTH = 16
const INDEXED = 1
const TRUE_COLOR = 2
const COMPRESSED = 8
const UNSUPPORTED = 'this TGA file is damaged or of a rare kind. Save it with 24 or 32 bits a pixel, or as PNG.'

/** three's loader trusts the header, and makes up whatever the file lacks, so the file is checked first. */
export function decodeTga(bytes: Uint8Array, file: string): Pixels {
  const field = (at: number): number => bytes[at] | (bytes[at + 1] << 8)
  const [idLength, hasPalette, type] = bytes
  const [width, height] = [field(12), field(14)]
  const pixelSize = Math.ceil(bytes[DEPTH] / 8)
  const kind = type & ~COMPRESSED
  checkImageSize(width, height, file)
  if (kind === INDEXED && pixelSize > 1) throw fileError('IMAGE_UNREADABLE', { file }, UNSUPPORTED)

  const start = HEADER_SIZE + idLength + hasPalette * field(5) * Math.ceil(bytes[7] / 8)
  const end =
    type & COMPRESSED ? endOfPackets(bytes, start, width * height, pixelSize) : start + width * height * pixelSize
  if (end > bytes.length) {
    const problem = `this TGA file ends before its ${width} by ${height} pixels do. Copy or save it again.`
    throw fileError('IMAGE_UNREADABLE', { file }, problem)
  }

  const copy = new Uint8Array(bytes.subarray(0, end))
  // 15-bit pixels are stored as 16-bit ones.
  copy[DEPTH] = pixelSize * 8
  let rgba: Uint8Array<ArrayBuffer>
  try {
    rgba = new TGALoader().parse(copy.buffer).data as Uint8Array<ArrayBuffer>
  } catch (cause) {
    throw fileError('IMAGE_UNREADABLE', { file }, UNSUPPORTED, { cause })
  }
  if (kind === TRUE_COLOR && pixelSize === 2) widenChannels(rgba)
  else if (!rgba.some((value, at) => at % 4 === 3 && value > 0)) makeOpaque(rgba)
  return { width, height, rgba }
}

function endOfPackets(bytes: Uint8Array, start: number, pixels: number, pixelSize: number): number {
  let at = start
  while (pixels > 0 && at < bytes.length) {
    const count = (bytes[at] & 0x7f) + 1
    at += 1 + (bytes[at] & 0x80 ? 1 : count) * pixelSize
    pixels -= count
  }
  return pixels > 0 ? Infinity : at
}

/** three leaves 5-bit white at 248, and reads as alpha a bit on whose meaning programs disagree. */
function widenChannels(rgba: Uint8Array): void {
  for (let at = 0; at < rgba.length; at++) rgba[at] |= rgba[at] >> 5
  makeOpaque(rgba)
}

/** Programs that have no alpha to save often write it as zero. */
function makeOpaque(rgba: Uint8Array): void {
  for (let at = 3; at < rgba.length; at += 4) rgba[at] = 255
}
