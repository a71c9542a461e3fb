import { messageOf } from '../../base/errors/playset-error.js'
import { excerpt, fileError } from '../../base/files/file-error.js'
import { resolvePath } from '../../base/files/paths.js'
import { rejectStandIn } from '../../base/files/reject-stand-in.js'
import { COMPONENT_BYTES, ITEM_SIZES, meshoptOf, type GltfJson } from './gltf-json.js'
import type { GltfFile } from './parse-gltf.js'

/** By `componentType`: how a number is read, and the value that stands for 1 where it is normalized. */
const READERS: Record<number, [read: (data: DataView, at: number) => number, one: number]> = {
  5120: [(data, at) => data.getInt8(at), 127],
  5121: [(data, at) => data.getUint8(at), 255],
  5122: [(data, at) => data.getInt16(at, true), 32767],
  5123: [(data, at) => data.getUint16(at, true), 65535],
  5125: [(data, at) => data.getUint32(at, true), 1],
  5126: [(data, at) => data.getFloat32(at, true), 1],
}

const isEmbedded = (uri: string): boolean => /^data:/i.test(uri)

/** The buffers and images of one file, each read when first wanted, and only ever from beside the file. */
export class GltfData {
  readonly #buffers = new Map<number, Promise<Uint8Array>>()

  constructor(
    readonly file: GltfFile,
    private readonly read: (url: string) => Promise<Uint8Array>,
  ) {}

  /** Where a `uri` of the file leads; `undefined` for data that it holds itself. */
  urlOf(uri: string | undefined): string | undefined {
    if (uri === undefined || isEmbedded(uri)) return undefined
    // Exporters often leave a `#` or `%` in a file's name unescaped.
    return resolvePath(this.file.url, uri.replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent))
  }

  async readUri(uri: string): Promise<Uint8Array> {
    const url = this.urlOf(uri)
    if (url !== undefined) return this.read(url)
    const text = atob(uri.slice(uri.indexOf(',') + 1))
    const bytes = new Uint8Array(text.length)
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
    return bytes
  }

  buffer(index: number): Promise<Uint8Array> {
    if (!this.#buffers.has(index)) this.#buffers.set(index, this.#readBuffer(index))
    return this.#buffers.get(index)!
  }

  async bufferView(index: number): Promise<Uint8Array> {
    const view = this.file.json['bufferViews'][index]
    if (meshoptOf(view)) throw this.compressedError('meshopt')
    const start = view['byteOffset'] ?? 0
    return (await this.buffer(view['buffer'])).subarray(start, start + view['byteLength'])
  }

  /** An accessor's values, one item after another. */
  async numbers(index: number): Promise<Float64Array> {
    const accessor = this.file.json['accessors'][index]
    const size = ITEM_SIZES.get(accessor['type'])!
    const values = await this.#unpack(accessor, accessor['count'], size)
    const sparse = accessor['sparse']
    if (!sparse) return values
    const count = Math.min(sparse['count'], accessor['count'])
    const places = await this.#unpack(sparse['indices'], count, 1)
    const replacements = await this.#unpack({ ...accessor, ['byteOffset']: 0, ...sparse['values'] }, count, size)
    places.forEach((place, i) => values.set(replacements.subarray(i * size, i * size + size), place * size))
    return values
  }

  /** The decoders are three's, which the simulation does without. */
  compressedError(method: string): Error {
    const problem = `a collider cannot take its shape from data compressed with ${method}. Export it uncompressed, or give the collider a plainer model.`
    return fileError('GLTF_UNSUPPORTED', { file: this.file.url }, problem)
  }

  async #unpack(source: GltfJson, count: number, size: number): Promise<Float64Array> {
    const values = new Float64Array(count * size)
    if (source['bufferView'] === undefined) return values
    const bytes = await this.bufferView(source['bufferView'])
    const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    const width = COMPONENT_BYTES.get(source['componentType'])!
    const [read, one] = READERS[source['componentType']]
    const stride = this.file.json['bufferViews'][source['bufferView']]['byteStride'] || width * size
    const start = source['byteOffset'] ?? 0
    for (let i = 0; i < values.length; i++) {
      const value = read(data, start + Math.floor(i / size) * stride + (i % size) * width)
      values[i] = source['normalized'] ? Math.max(-1, value / one) : value
    }
    return values
  }

  async #readBuffer(index: number): Promise<Uint8Array> {
    const { url: file, json, body } = this.file
    const { ['uri']: uri, ['byteLength']: length } = json['buffers'][index]
    const url = this.urlOf(uri)
    const name = url === undefined ? `its buffer ${index}` : `its buffer ${excerpt(uri)}`
    let bytes: Uint8Array | undefined
    try {
      bytes = uri === undefined ? body : await this.readUri(uri)
    } catch (cause) {
      const fix = url ? `Put it at ${url}, or export one .glb.` : 'Export it again.'
      throw fileError('ASSET_FAILED', { file }, `${name} could not be read (${messageOf(cause)}). ${fix}`, { cause })
    }
    if (bytes && url) rejectStandIn(bytes, url)
    if (bytes && bytes.length >= length) return bytes
    const problem = `${name} has ${bytes?.length ?? 0} of its ${length} bytes. Copy or export it again.`
    throw fileError('GLTF_TRUNCATED', { file }, problem)
  }
}
