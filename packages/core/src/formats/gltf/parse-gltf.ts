import { messageOf, PlaysetError } from '../../base/errors/playset-error.js'
import { decodeTextFile } from '../../base/files/decode-text-file.js'
import { fileError } from '../../base/files/file-error.js'
import { extensionOf } from '../../base/files/paths.js'
import { checkGltf } from './check-gltf.js'
import type { GltfJson } from './gltf-json.js'
import { nodeNamesOf, nodesByNameOf, rootNodesOf } from './scene-nodes.js'

/** A glTF file whose structure has been checked. */
export interface GltfFile {
  /** Names the file in errors. The files that it refers to are looked for beside it. */
  readonly url: string
  /** The file's JSON, unchanged. */
  readonly json: GltfJson
  /** The binary chunk of a `.glb`. */
  readonly body: Uint8Array | undefined
  /** The indices of the top nodes of the scene to show: the file's choice, else its first, else every tree of nodes. */
  readonly rootNodes: readonly number[]
  /** The name of every node of that scene, or `''`, by node index. Parents come before their children. */
  readonly nodeNames: ReadonlyMap<number, string>
  /** The index of every node of that scene. One with no name is `node_0` and so on, and a name that recurs gets `_2`. */
  readonly nodesByName: ReadonlyMap<string, number>
}

interface Chunks {
  readonly text: Uint8Array
  readonly body: Uint8Array | undefined
}

const GLB_HEADER_BYTES = 12
const CHUNK_HEADER_BYTES = 8
const JSON_CHUNK = 0x4e4f534a
const BINARY_CHUNK = 0x004e4942
/** How far into a file `isGltf` looks for the opening brace. */
const SNIFFED_BYTES = 256

const isGlb = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 4)) === 'glTF'

/** Whether a model is glTF and not OBJ: by its extension, or else by how it starts. */
export function isGltf(url: string, bytes: Uint8Array): boolean {
  const extension = extensionOf(url)
  if (extension === 'glb' || extension === 'gltf') return true
  if (extension === 'obj') return false
  // The slice may end within a letter. `TextDecoder` still reads the rest as UTF-8, and drops a byte order mark.
  return isGlb(bytes) || /^\s*\{/.test(new TextDecoder().decode(bytes.subarray(0, SNIFFED_BYTES)))
}

/** Reads a `.gltf` or a `.glb`, whichever the bytes are. Throws a `PlaysetError` that names `url` if it cannot. */
export function parseGltf(bytes: Uint8Array, url: string): GltfFile {
  const { text, body }: Chunks = isGlb(bytes) ? readChunks(bytes, url) : { text: bytes, body: undefined }
  try {
    const json = JSON.parse(decodeTextFile(text, 'glTF', url)) as GltfJson
    checkGltf(json, url)
    const rootNodes = rootNodesOf(json)
    const nodeNames = nodeNamesOf(json, rootNodes)
    return { url, json, body, rootNodes, nodeNames, nodesByName: nodesByNameOf(nodeNames) }
  } catch (cause) {
    throw damagedGltf(url, cause)
  }
}

/** Turns whatever reading a glTF file threw into an error that names the file. A `PlaysetError` is given back as it is. */
export function damagedGltf(file: string, cause: unknown): PlaysetError {
  if (cause instanceof PlaysetError) return cause
  const problem = `this is not a valid glTF file (${messageOf(cause)}). Export it again as glTF 2.0.`
  return fileError('GLTF_INVALID', { file }, problem, { cause })
}

function readChunks(bytes: Uint8Array, file: string): Chunks {
  function checkHasBytes(count: number): void {
    if (count <= bytes.length) return
    const problem = `the file ends after ${bytes.length} of ${count} bytes. Copy or export it again.`
    throw fileError('GLTF_TRUNCATED', { file }, problem)
  }

  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  checkHasBytes(GLB_HEADER_BYTES + CHUNK_HEADER_BYTES)
  const version = data.getUint32(4, true)
  if (version !== 2) throw fileError('GLTF_UNSUPPORTED', { file }, `this is glTF ${version}. Export it as glTF 2.0.`)
  const length = data.getUint32(8, true)
  checkHasBytes(length)

  const chunks: Uint8Array[] = []
  let at = GLB_HEADER_BYTES
  for (const type of [JSON_CHUNK, BINARY_CHUNK]) {
    const start = at + CHUNK_HEADER_BYTES
    if (start > length || data.getUint32(at + 4, true) !== type) break
    const end = start + data.getUint32(at, true)
    checkHasBytes(end)
    chunks.push(bytes.subarray(start, end))
    at = end
  }
  if (chunks.length === 0) throw damagedGltf(file, 'it has no JSON chunk')
  return { text: chunks[0], body: chunks.at(1) }
}
