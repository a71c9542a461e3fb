import type { ErrorCode } from '../../base/errors/error-code.js'
import { fileError } from '../../base/files/file-error.js'
import { rejectStandIn } from '../../base/files/reject-stand-in.js'
import { checkImageSize } from '../../base/files/image-size.js'

export const HEADER_SIZE = 128

const MAGIC = 10
const VERSIONS = [0, 2, 3, 4, 5]
/** The byte at which each of the header's 16-bit numbers starts. */
const FIELD_OFFSETS = { left: 4, top: 6, right: 8, bottom: 10, bytesPerLine: 66 }
const PLANES_OFFSET = 65

/** An image's size, and how its pixels are stored. */
export interface PcxHeader {
  readonly version: number
  readonly isCompressed: boolean
  readonly width: number
  readonly height: number
  /** The bits that a pixel has in each plane. */
  readonly bits: number
  readonly planes: number
  /** The length of one plane of one row, with its padding. */
  readonly bytesPerLine: number
}

/** Reads and checks the header. Throws a `PlaysetError` unless it describes an image that can be decoded. */
export function readPcxHeader(bytes: Uint8Array, file: string | undefined): PcxHeader {
  const fail = (code: ErrorCode, problem: string): never => {
    throw fileError(code, { file }, problem)
  }
  // The defaults let a very short file pass this check, so that it is reported as truncated.
  const [magic = MAGIC, version = 0, encoding = 0, bits] = bytes
  if (magic !== MAGIC || !VERSIONS.includes(version) || encoding > 1) {
    rejectStandIn(bytes, file)
    fail('PCX_BAD_MAGIC', 'this is not a PCX image. Unpack it or save it as PCX.')
  }
  if (bytes.length < HEADER_SIZE) {
    fail('PCX_TRUNCATED', `the file ends after ${bytes.length} bytes, inside its header. Copy or save it again.`)
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, HEADER_SIZE)
  const field = (name: keyof typeof FIELD_OFFSETS): number => view.getUint16(FIELD_OFFSETS[name], true)
  const width = field('right') - field('left') + 1
  const height = field('bottom') - field('top') + 1
  const planes = bytes[PLANES_OFFSET]
  const bytesPerLine = field('bytesPerLine')
  const isSupported =
    bits === 8 ? [1, 3, 4].includes(planes) : [1, 2, 4].includes(bits) && planes > 0 && bits * planes <= 4
  if (!isSupported) {
    fail(
      'PCX_UNSUPPORTED',
      `the image has ${planes} planes of ${bits} bits, which is not supported. Save it with 256 colours or as 24-bit colour.`,
    )
  }
  if (width < 1 || height < 1 || bytesPerLine * 8 < width * bits) {
    const problem = `the header gives ${width} by ${height} pixels of ${bits} bits, in rows of ${bytesPerLine} bytes. Save the image again.`
    fail('PCX_BAD_HEADER', problem)
  }
  checkImageSize(width, height, file)
  return { version, isCompressed: encoding === 1, width, height, bits, planes, bytesPerLine }
}
