import { decodeText } from '../../base/files/decode-text.js'
import { fileError, type ParseOptions } from '../../base/files/file-error.js'
import { toBytes } from '../../base/files/to-bytes.js'
import { groupClips, type NamedFrames } from './group-clips.js'
import { FRAME_HEADER_SIZE, readMd2Header, SKIN_NAME_SIZE, VERTEX_SIZE, type Md2Section } from './md2-header.js'
import { readMd2Mesh, type Md2Mesh } from './md2-mesh.js'
import { smoothNormals } from './smooth-normals.js'

/** A Quake 2 model in the file's units, turned so that Y is up and a character faces +Z. */
export interface Md2Model {
  /** The vertices that each frame stores, including any that no triangle uses. */
  readonly vertexCount: number
  /** The triangles, which all frames share. It may be 0. */
  readonly triangleCount: number
  /** How many frames it has, which is at least 1. */
  readonly frameCount: number
  /** The paths of its skins as written. Often there are none, or only the base name is right. */
  readonly skins: readonly string[]
  /** The width in pixels that the uvs were measured in, which need not be the image's. */
  readonly skinWidth: number
  /** The height in pixels that the uvs were measured in. */
  readonly skinHeight: number
  /** The name of each frame as stored, such as `run1`. */
  readonly frameNames: readonly string[]
  /** The frames grouped by name, in order. A name can occur twice. */
  readonly clips: readonly NamedFrames[]
  /** The triangles and uvs, ready to be drawn. */
  readonly mesh: Md2Mesh
  /** xyz per stored vertex, written to the start of `out` or to a new array. Frames count from 0. */
  framePositions(frame: number, out?: Float32Array): Float32Array
  /** A unit xyz per stored vertex, computed from the triangles and smooth across uv seams. */
  frameNormals(frame: number, out?: Float32Array): Float32Array
}

const TRANSLATION_OFFSET = 12
const FRAME_NAME_OFFSET = 24
const FRAME_NAME_SIZE = 16

/** Reads a Quake 2 model. The result does not refer to `source`. Throws a `PlaysetError` for a bad file. */
export function parseMd2(source: Uint8Array | ArrayBuffer, { file }: ParseOptions = {}): Md2Model {
  const bytes = toBytes(source, file)
  const header = readMd2Header(bytes, file)
  const { vertexCount, frames } = header
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const mesh = readMd2Mesh(view, header, file)
  const frameNames = readNames(bytes, frames, FRAME_NAME_OFFSET, FRAME_NAME_SIZE)
  return {
    vertexCount,
    triangleCount: header.triangles.count,
    frameCount: frames.count,
    skins: readNames(bytes, header.skins, 0, SKIN_NAME_SIZE),
    skinWidth: header.skinWidth,
    skinHeight: header.skinHeight,
    frameNames,
    clips: groupClips(frameNames),
    mesh,
    ...frameReaders(copyFrames(view, frames, vertexCount, file), mesh, file),
  }
}

/** Frames as the file packs them, but with Y up. A position is its byte times the scale, plus the translation. */
interface PackedFrames {
  vertexCount: number
  /** A scale and a translation per axis per frame. */
  ranges: Float32Array
  /** xyz per vertex per frame, a byte each. */
  coordinates: Uint8Array
}

/** Copies the frames out of the file, so that the model does not keep the file's bytes alive. */
function copyFrames(view: DataView, frames: Md2Section, vertexCount: number, file: string | undefined): PackedFrames {
  const ranges = new Float32Array(frames.count * 6)
  const coordinates = new Uint8Array(frames.count * vertexCount * 3)
  for (let frame = 0; frame < frames.count; frame++) {
    const start = frames.start + frame * frames.stride
    for (let axis = 0; axis < 3; axis++) {
      // The file has Z up. Reading (y, z, x) turns the model upright, where swapping y and z would mirror it.
      const stored = (axis + 1) % 3
      const scale = view.getFloat32(start + stored * 4, true)
      const translation = view.getFloat32(start + TRANSLATION_OFFSET + stored * 4, true)
      if (!Number.isFinite(Math.fround(scale * 255 + translation))) {
        const problem = `frame ${frame} has the scale ${scale} and translation ${translation}, which give no finite positions. Export the model again.`
        throw fileError('MD2_BAD_NUMBER', { file }, problem)
      }
      ranges[frame * 6 + axis * 2] = scale
      ranges[frame * 6 + axis * 2 + 1] = translation
      for (let vertex = 0; vertex < vertexCount; vertex++) {
        const at = start + FRAME_HEADER_SIZE + vertex * VERTEX_SIZE + stored
        coordinates[(frame * vertexCount + vertex) * 3 + axis] = view.getUint8(at)
      }
    }
  }
  return { vertexCount, ranges, coordinates }
}

function frameReaders(
  { vertexCount, ranges, coordinates }: PackedFrames,
  mesh: Md2Mesh,
  file: string | undefined,
): Pick<Md2Model, 'framePositions' | 'frameNormals'> {
  const frameCount = ranges.length / 6
  const size = vertexCount * 3

  function framePositions(frame: number, out: Float32Array = new Float32Array(size)): Float32Array {
    if (!Number.isInteger(frame) || frame < 0 || frame >= frameCount) {
      throw fileError('MD2_UNKNOWN_FRAME', { file }, `there is no frame ${frame}. Use 0 to ${frameCount - 1}.`)
    }
    if (out.length < size) {
      throw fileError('MD2_OUT_TOO_SHORT', { file }, `\`out\` holds ${out.length} numbers. Give it room for ${size}.`)
    }
    for (let axis = 0; axis < 3; axis++) {
      const scale = ranges[frame * 6 + axis * 2]
      const translation = ranges[frame * 6 + axis * 2 + 1]
      for (let at = axis; at < size; at += 3) out[at] = coordinates[frame * size + at] * scale + translation
    }
    return out
  }

  function frameNormals(frame: number, out?: Float32Array): Float32Array {
    const values = framePositions(frame, out)
    smoothNormals(values.subarray(0, size), mesh, values)
    return values
  }

  return { framePositions, frameNormals }
}

/** The name in each record of a section. What follows its first NUL is left-over memory. */
function readNames(bytes: Uint8Array, { start, count, stride }: Md2Section, offset: number, size: number): string[] {
  return Array.from({ length: count }, (_, record) => {
    const at = start + record * stride + offset
    const field = bytes.subarray(at, at + size)
    return decodeText(field.includes(0) ? field.subarray(0, field.indexOf(0)) : field)
  })
}
