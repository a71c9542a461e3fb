import type { ErrorCode } from '../../base/errors/error-code.js'
import { fileError } from '../../base/files/file-error.js'
import { rejectStandIn } from '../../base/files/reject-stand-in.js'

export const SKIN_NAME_SIZE = 64
const UV_SIZE = 4
const TRIANGLE_SIZE = 12
/** A frame's scale, translation and name, which come before its vertices. */
export const FRAME_HEADER_SIZE = 40
export const VERTEX_SIZE = 4

const HEADER_SIZE = 68
/** The byte at which each of the header's 32-bit integers starts. */
const FIELD_OFFSETS = {
  version: 4,
  skinWidth: 8,
  skinHeight: 12,
  frameSize: 16,
  skinCount: 20,
  vertexCount: 24,
  uvCount: 28,
  triangleCount: 32,
  frameCount: 40,
  skinsStart: 44,
  uvsStart: 48,
  trianglesStart: 52,
  framesStart: 56,
}
const MAGIC = 'IDP2'
const VERSION = 8
// These limits are well above Quake 2's own: 32 skins, 2,048 vertices, 4,096 triangles and 512 frames.
const MAX_SKINS = 256
const MAX_VERTICES = 65_536
const MAX_TRIANGLES = 131_072
const MAX_FRAMES = 8192
/** Bounds the memory and the time that it takes to unpack every frame. */
const MAX_ANIMATED_ELEMENTS = 2 ** 24

/** A run of records that lies wholly inside the file. */
export interface Md2Section {
  readonly start: number
  readonly count: number
  /** The bytes from one record to the next. */
  readonly stride: number
}

/** A model's sizes, and where its data lies in the file. */
export interface Md2Header {
  readonly skinWidth: number
  readonly skinHeight: number
  readonly vertexCount: number
  readonly skins: Md2Section
  readonly uvs: Md2Section
  readonly triangles: Md2Section
  readonly frames: Md2Section
}

/** Reads the header and checks it against the file's real length, since the length in the header is often wrong. */
export function readMd2Header(bytes: Uint8Array, file: string | undefined): Md2Header {
  const fail = (code: ErrorCode, problem: string): never => {
    throw fileError(code, { file }, problem)
  }
  if (!MAGIC.startsWith(String.fromCharCode(...bytes.subarray(0, MAGIC.length)))) {
    rejectStandIn(bytes, file)
    fail('MD2_BAD_MAGIC', `this is not an MD2 model, which starts with "${MAGIC}". Unpack it or export it as MD2.`)
  }
  if (bytes.length < HEADER_SIZE) {
    fail('MD2_TRUNCATED', `the file ends after ${bytes.length} bytes, inside its header. Copy or export it again.`)
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, HEADER_SIZE)
  const field = (name: keyof typeof FIELD_OFFSETS): number => view.getInt32(FIELD_OFFSETS[name], true)
  if (field('version') !== VERSION) {
    fail(
      'MD2_BAD_VERSION',
      `this is MD2 version ${field('version')}. Export it as version ${VERSION}, which Quake 2 uses.`,
    )
  }

  const damaged = (problem: string): never => fail('MD2_BAD_HEADER', `the header ${problem}. Export the model again.`)
  const section = (name: string, count: number, start: number, stride: number): Md2Section => {
    if (count < 0) damaged(`gives ${count} ${name}`)
    // Exporters write any number as the offset of an empty section, so it is not checked.
    if (count === 0) return { start: 0, count, stride }
    if (start < HEADER_SIZE) damaged(`puts the ${name} at byte ${start}, before its own end`)
    const end = start + count * stride
    if (end > bytes.length) {
      fail(
        'MD2_TRUNCATED',
        `its ${count} ${name} end at byte ${end}, but the file has only ${bytes.length}. Copy or export it again.`,
      )
    }
    return { start, count, stride }
  }
  const frameSize = field('frameSize')
  const vertexCount = field('vertexCount')
  if (vertexCount < 0) damaged(`gives ${vertexCount} vertices`)
  if (field('frameCount') === 0) damaged('gives no frames')
  if (frameSize < FRAME_HEADER_SIZE + vertexCount * VERTEX_SIZE) {
    damaged(`gives frames of ${frameSize} bytes, too few for ${vertexCount} vertices`)
  }
  const skins = section('skin names', field('skinCount'), field('skinsStart'), SKIN_NAME_SIZE)
  const uvs = section('texture coordinates', field('uvCount'), field('uvsStart'), UV_SIZE)
  const triangles = section('triangles', field('triangleCount'), field('trianglesStart'), TRIANGLE_SIZE)
  const frames = section('frames', field('frameCount'), field('framesStart'), frameSize)

  const limit = (name: string, count: number, most: number): void => {
    if (count > most) fail('MD2_TOO_LARGE', `its ${count} ${name} are over the limit of ${most}. Split the model up.`)
  }
  limit('skin names', skins.count, MAX_SKINS)
  limit('vertices', vertexCount, MAX_VERTICES)
  limit('triangles', triangles.count, MAX_TRIANGLES)
  limit('frames', frames.count, MAX_FRAMES)
  limit('vertices over all frames', vertexCount * frames.count, MAX_ANIMATED_ELEMENTS)
  limit('triangles over all frames', triangles.count * frames.count, MAX_ANIMATED_ELEMENTS)
  return { skinWidth: field('skinWidth'), skinHeight: field('skinHeight'), vertexCount, skins, uvs, triangles, frames }
}
