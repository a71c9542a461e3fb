import type { ErrorCode } from '../../base/errors/error-code.js'
import { fileError } from '../../base/files/file-error.js'
import { rejectStandIn } from '../../base/files/reject-stand-in.js'
import { checkImageSize } from '../../base/files/image-size.js'

export const HEADER_SIZE = 128

const MAGIC = 10
const VERSIONS = [0, 2, 3, 4, 5]

export interface PcxHeader {
  readonly version: number
  readonly isCompressed: boolean
  readonly width: number
  readonly height: number
  /** Per pixel in each plane. */
  readonly bits: number
  readonly planes: number
  /** The length of one plane of one row, with its padding. */
  readonly bytesPerLine: number
}

export function readPcxHeader(bytes: Uint8Array, file: string | undefined): PcxHeader {
  const fail = (code: ErrorCode, problem: string): never => {
    throw fileError(code, { file }, problem)
  }
  const [magic = MAGIC, version = 0, encoding = 0, bits] = bytes
  if (magic !== MAGIC || !VERSIONS.includes(version) || encoding > 1) {
    rejectStandIn(bytes, file)
    fail('PCX_BAD_MAGIC', 'this is not a PCX image. Unpack it or save it as PCX.')
  }
  if (bytes.length < HEADER_SIZE) {
    fail('PCX_TRUNCATED', `the file ends after ${bytes.length} bytes, inside its header. Copy or save it again.`)
  }
  const field = (at: number): number => bytes[at] | (bytes[at + 1] << 8)
  const width = field(8) - field(4) + 1
  const height = field(10) - field(6) + 1
  const planes = bytes[65]
  const bytesPerLine = field(66)
  const isSupported =
    bits === 8 ? [1, 3, 4].includes(planes) : [1, 2, 4].includes(bits) && planes > 0 && bits * planes <= 4
  if (!isSupported) {
    fail('PCX_UNSUPPORTED', `it has ${planes} planes of ${bits} bits. Save it with 256 colours or as 24-bit colour.`)
  }
  if (width < 1 || height < 1 || bytesPerLine * 8 < width * bits) {
    const problem = `the header gives ${width} by ${height} pixels of ${bits} bits, in rows of ${bytesPerLine} bytes. Save the image again.`
    fail('PCX_BAD_HEADER', problem)
  }
  checkImageSize(width, height, file)
  return { version, isCompressed: encoding === 1, width, height, bits, planes, bytesPerLine }
}
