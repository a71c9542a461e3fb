import { messageOf, type PlaysetError } from '../../base/errors/playset-error.js'
import { excerpt, fileError } from '../../base/files/file-error.js'
import { resolvePath } from '../../base/files/paths.js'
import { isStandInError, rejectStandIn } from '../../base/files/reject-stand-in.js'
import { COMPONENT_TYPES, ITEM_SIZES, meshoptRangeOf } from './data-layout.js'
import type { GltfNumbers } from './gltf-json.js'
import type { GltfFile } from './parse-gltf.js'

/** The decoders belong to three.js, which the simulation does not load. */
export function compressedDataError(file: string, method: 'Draco' | 'meshopt'): PlaysetError {
  const problem = `a collider cannot take its shape from data compressed with ${method}. Export it uncompressed, or give the collider a plainer model.`
  return fileError('GLTF_UNSUPPORTED', { file }, problem)
}

/** The binary data of a glTF file. Each buffer is read when it is first needed, and only ever from beside the file. */
export class GltfData {
  readonly #buffers = new Map<number, Promise<Uint8Array>>()

  /** `read` fetches the other files that this one names. */
  constructor(
    /** The file whose data this is. */
    readonly file: GltfFile,
    private readonly read: (url: string) => Promise<Uint8Array>,
  ) {}

  /** The URL that the `uri` of a buffer or an image stands for, or `undefined` where the file holds the data itself. */
  urlOf(uri: string | undefined): string | undefined {
    if (uri === undefined || /^data:/i.test(uri)) return undefined
    // Exporters often leave a `#` or `%` in a file's name unescaped.
    return resolvePath(this.file.url, uri.replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent))
  }

  /** The bytes that a `uri` names or holds. */
  async readUri(uri: string): Promise<Uint8Array> {
    const url = this.urlOf(uri)
    if (url !== undefined) return this.read(url)
    const text = atob(uri.slice(uri.indexOf(',') + 1))
    const bytes = new Uint8Array(text.length)
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
    return bytes
  }

  /** The bytes of one of the file's `buffers`. */
  buffer(index: number): Promise<Uint8Array> {
    if (!this.#buffers.has(index)) {
      const bytes = this.#readBuffer(index)
      this.#buffers.set(index, bytes)
      // Whoever asks next tries again.
      bytes.catch(() => this.#buffers.delete(index))
    }
    return this.#buffers.get(index)!
  }

  /** The bytes of one of the file's `bufferViews`. Rejects if they are compressed. */
  async bufferView(index: number): Promise<Uint8Array> {
    const view = this.file.json.bufferViews![index]
    if (meshoptRangeOf(view)) throw compressedDataError(this.file.url, 'meshopt')
    const start = view.byteOffset ?? 0
    const buffer = await this.buffer(view.buffer)
    return buffer.subarray(start, start + view.byteLength)
  }

  /** The values of one of the file's `accessors`, one item after another. */
  async numbers(index: number): Promise<Float64Array> {
    const accessor = this.file.json.accessors![index]
    const itemSize = ITEM_SIZES.get(accessor.type)!
    const values = await this.#unpack(accessor, accessor.count, itemSize)
    const { sparse } = accessor
    if (!sparse) return values

    const count = Math.min(sparse.count, accessor.count)
    const replacedItems = await this.#unpack(sparse.indices, count, 1)
    const replacements = await this.#unpack({ ...accessor, byteOffset: 0, ...sparse.values }, count, itemSize)
    replacedItems.forEach((item, i) => {
      values.set(replacements.subarray(i * itemSize, (i + 1) * itemSize), item * itemSize)
    })
    return values
  }

  async #unpack(source: GltfNumbers, count: number, itemSize: number): Promise<Float64Array> {
    const values = new Float64Array(count * itemSize)
    if (source.bufferView === undefined) return values
    const bytes = await this.bufferView(source.bufferView)
    const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    const { bytes: width, one, read } = COMPONENT_TYPES.get(source.componentType)!
    const stride = this.file.json.bufferViews![source.bufferView].byteStride || width * itemSize
    const start = source.byteOffset ?? 0
    for (let i = 0; i < values.length; i++) {
      const value = read(data, start + Math.floor(i / itemSize) * stride + (i % itemSize) * width)
      values[i] = source.normalized ? Math.max(-1, value / one) : value
    }
    return values
  }

  async #readBuffer(index: number): Promise<Uint8Array> {
    const { url: file, json, body } = this.file
    const { uri, byteLength } = json.buffers![index]
    const url = this.urlOf(uri)
    const name = `its buffer ${url === undefined ? index : excerpt(uri!)}`
    let bytes: Uint8Array | undefined
    try {
      bytes = uri === undefined ? body : await this.readUri(uri)
    } catch (cause) {
      if (isStandInError(cause)) throw cause
      const fix = url ? `Put it at ${url}, or export one .glb.` : 'Export it again.'
      throw fileError('ASSET_FAILED', { file }, `${name} could not be read (${messageOf(cause)}). ${fix}`, { cause })
    }
    if (bytes && url) rejectStandIn(bytes, url)
    if (bytes && bytes.length >= byteLength) return bytes
    const problem = `${name} has ${bytes?.length ?? 0} of its ${byteLength} bytes. Copy or export it again.`
    throw fileError('GLTF_TRUNCATED', { file }, problem)
  }
}
