import { fileError } from '../../base/files/file-error.js'
import type { PcxHeader } from './pcx-header.js'

const HEADER_PALETTE_START = 16
const HEADER_PALETTE_END = 64
/** The header's byte that says whether the image is in colour or in `GREYS`. */
const PALETTE_KIND = 68
const GREYS = 2
/** The byte that comes before a palette of 256 colours. */
const MARKER = 12
const PADDING = [0, 0x1a]
const PALETTE_SIZE = 768
/** The versions that store no palette of 16 colours, and mean the display's own. */
const VERSIONS_WITHOUT_PALETTE = [0, 3]

/** rgb for every index that a file of up to 256 colours can hold. */
export function findPalette(
  bytes: Uint8Array,
  { version, bits, planes }: PcxHeader,
  pixelsEnd: number,
  file: string | undefined,
): ArrayLike<number> {
  // The two colours in a monochrome file's header are often meaningless, so black and white are used.
  if (bits * planes === 1) return [0, 0, 0, 255, 255, 255]
  if (bits < 8) {
    if (VERSIONS_WITHOUT_PALETTE.includes(version)) return egaPalette()
    return bytes.subarray(HEADER_PALETTE_START, HEADER_PALETTE_END)
  }
  const lastPlace = bytes.length - PALETTE_SIZE - 1
  const hasMarker = (at: number): boolean => at >= pixelsEnd && at <= lastPlace && bytes[at] === MARKER
  // The palette ends the file, unless a transfer or an archive has added padding.
  const isPadded = bytes.subarray(pixelsEnd + 1 + PALETTE_SIZE).every((byte) => PADDING.includes(byte))
  const marker = (isPadded ? [pixelsEnd, lastPlace] : [lastPlace, pixelsEnd]).find(hasMarker)
  if (marker !== undefined) return bytes.subarray(marker + 1, marker + 1 + PALETTE_SIZE)
  if (bytes[PALETTE_KIND] === GREYS && pixelsEnd === bytes.length) {
    return Array.from({ length: PALETTE_SIZE }, (_, at) => Math.floor(at / 3))
  }
  const problem = 'no palette of 256 colours follows its pixels, so it may be cut short. Copy or save it again.'
  throw fileError('PCX_NO_PALETTE', { file }, problem)
}

/** The 16 colours of an EGA display. An index holds blue, green, red and brightness, from its low bit up. */
function egaPalette(): number[] {
  const colors = Array.from({ length: 16 }, (_, index) =>
    [4, 2, 1].map((bit) => (index & bit ? 170 : 0) + (index & 8 ? 85 : 0)),
  )
  // The display shows dark yellow as brown.
  colors[6] = [170, 85, 0]
  return colors.flat()
}
