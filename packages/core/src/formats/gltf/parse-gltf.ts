import { messageOf, PlaysetError } from '../../base/errors/playset-error.js'
import { decodeTextFile } from '../../base/files/decode-text-file.js'
import { decodeText } from '../../base/files/decode-text.js'
import { fileError } from '../../base/files/file-error.js'
import { extensionOf } from '../../base/files/paths.js'
import { checkGltf } from './check-gltf.js'
import type { GltfJson } from './gltf-json.js'

/** A glTF file whose structure is sound. */
export interface GltfFile {
  readonly url: string
  readonly json: GltfJson
  /** The binary chunk of a GLB. */
  readonly body: Uint8Array | undefined
}

const JSON_CHUNK = 0x4e4f534a
const BINARY_CHUNK = 0x004e4942

const isBinary = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 4)) === 'glTF'

/** Whether a model is glTF: by its extension, or else by how it starts. */
export function isGltf(url: string, bytes: Uint8Array): boolean {
  if (/^gl(b|tf)$/.test(extensionOf(url))) return true
  return extensionOf(url) !== 'obj' && (isBinary(bytes) || /^\s*\{/.test(decodeText(bytes.subarray(0, 256))))
}

/** Reads a `.gltf` or a `.glb`, whichever the bytes are. */
export function parseGltf(bytes: Uint8Array, url: string): GltfFile {
  const [text, body] = isBinary(bytes) ? chunksOf(bytes, url) : [bytes]
  try {
    const json = JSON.parse(decodeTextFile(text, 'glTF', url)) as GltfJson
    checkGltf(json, url)
    return { url, json, body }
  } catch (cause) {
    throw damagedGltf(url, cause)
  }
}

/** Anything that reading a file threw, as an error that names it. */
export function damagedGltf(file: string, cause: unknown): PlaysetError {
  if (cause instanceof PlaysetError) return cause
  const problem = `this is not a sound glTF file (${messageOf(cause)}). Export it again as glTF 2.0.`
  return fileError('GLTF_INVALID', { file }, problem, { cause })
}

function chunksOf(bytes: Uint8Array, file: string): [text: Uint8Array, body?: Uint8Array | undefined] {
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const need = (length: number): void => {
    if (length <= bytes.length) return
    const problem = `the file ends after ${bytes.length} of ${length} bytes. Copy or export it again.`
    throw fileError('GLTF_TRUNCATED', { file }, problem)
  }
  need(20)
  const version = data.getUint32(4, true)
  if (version !== 2) throw fileError('GLTF_UNSUPPORTED', { file }, `this is glTF ${version}. Export it as glTF 2.0.`)
  const length = data.getUint32(8, true)
  need(length)
  const chunks: Uint8Array[] = []
  let at = 12
  for (const type of [JSON_CHUNK, BINARY_CHUNK]) {
    if (at + 8 > length || data.getUint32(at + 4, true) !== type) break
    const end = at + 8 + data.getUint32(at, true)
    need(end)
    chunks.push(bytes.subarray(at + 8, end))
    at = end
  }
  if (chunks.length === 0) throw damagedGltf(file, 'it has no JSON chunk')
  return [chunks[0], chunks[1]]
}
