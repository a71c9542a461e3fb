import { imageFormatOf, type ImageFormat } from './image-format.js'

/** In pixels. */
export interface ImageSize {
  readonly width: number
  readonly height: number
}

type SizeReader = (view: DataView) => ImageSize | undefined

/** An AVIF's properties come before its pixels, well within this many bytes. */
const AVIF_SEARCH_LIMIT = 65_536
/** The letters `ispe`, which start an AVIF's size property. */
const ISPE = 0x69737065

const READERS: Readonly<Record<ImageFormat, SizeReader>> = {
  PNG: (view) => ({ width: view.getUint32(16), height: view.getUint32(20) }),
  GIF: (view) => shortsAt(view, 6),
  TGA: (view) => shortsAt(view, 12),
  KTX2: (view) => ({ width: view.getUint32(20, true), height: view.getUint32(24, true) }),
  PCX: pcxSize,
  BMP: bmpSize,
  JPEG: jpegSize,
  WebP: webpSize,
  AVIF: avifSize,
}

/**
 * The size in the header of a PNG, JPEG, GIF, WebP, AVIF, BMP, PCX, TGA or KTX2 file, as its pixels are stored. `undefined` if
 * it is none of these, or ends too soon to say.
 */
export function readImageSize(bytes: Uint8Array): ImageSize | undefined {
  const format = imageFormatOf(bytes)
  try {
    return format && READERS[format](new DataView(bytes.buffer, bytes.byteOffset, bytes.length))
  } catch (thrown) {
    if (thrown instanceof RangeError) return undefined
    throw thrown
  }
}

function shortsAt(view: DataView, at: number): ImageSize {
  return { width: view.getUint16(at, true), height: view.getUint16(at + 2, true) }
}

function pcxSize(view: DataView): ImageSize {
  const first = shortsAt(view, 4)
  const last = shortsAt(view, 8)
  return { width: last.width - first.width + 1, height: last.height - first.height + 1 }
}

function bmpSize(view: DataView): ImageSize {
  const hasOs2Header = view.getUint8(14) === 12
  if (hasOs2Header) return shortsAt(view, 18)
  // A negative height means that the top row is first.
  return { width: view.getInt32(18, true), height: Math.abs(view.getInt32(22, true)) }
}

function jpegSize(view: DataView): ImageSize | undefined {
  let at = 2
  while (view.getUint8(at) === 0xff) {
    const marker = view.getUint8(at + 1)
    const startsFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker)
    if (startsFrame) return { width: view.getUint16(at + 7), height: view.getUint16(at + 5) }
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2)
  }
  return undefined
}

/** The first chunk is `VP8X` in an extended file, `VP8L` in a lossless one, and else `VP8 `. */
function webpSize(view: DataView): ImageSize {
  const kind = String.fromCharCode(view.getUint8(15))
  if (kind === 'X') return { width: (view.getUint32(23, true) >>> 8) + 1, height: (view.getUint32(26, true) >>> 8) + 1 }
  if (kind === 'L') {
    const bits = view.getUint32(21, true)
    return { width: (bits & 0x3fff) + 1, height: ((bits >>> 14) & 0x3fff) + 1 }
  }
  const { width, height } = shortsAt(view, 26)
  return { width: width & 0x3fff, height: height & 0x3fff }
}

/** A file may also give the sizes of its tiles or of a thumbnail, so the largest counts. */
function avifSize(view: DataView): ImageSize | undefined {
  let largest: ImageSize | undefined
  for (let at = 0; at + 20 <= Math.min(view.byteLength, AVIF_SEARCH_LIMIT); at++) {
    if (view.getUint32(at) !== 20 || view.getUint32(at + 4) !== ISPE) continue
    const size = { width: view.getUint32(at + 12), height: view.getUint32(at + 16) }
    if (!largest || size.width * size.height > largest.width * largest.height) largest = size
  }
  return largest
}
