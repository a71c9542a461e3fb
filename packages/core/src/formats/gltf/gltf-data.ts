import { messageOf } from '../../base/errors/playset-error.js'
import { excerpt, fileError } from '../../base/files/file-error.js'
import { resolveServedPath } from '../../base/files/paths.js'
import { isStandInError, rejectStandIn } from '../../base/files/reject-stand-in.js'
import { COMPONENT_TYPES, ITEM_SIZES, meshoptRangeOf } from './data-layout.js'
import { decodeDraco, type DecodedPrimitive, type StoredNumbers } from './decode-draco.js'
import { decodeMeshopt } from './decode-meshopt.js'
import type { GltfByteRange, GltfJson, GltfNumbers, GltfPrimitive } from './gltf-json.js'
import type { GltfFile } from './parse-gltf.js'

/** Runs `make` once for each key, or again after it has failed. */
function once<Key, Value>(results: Map<Key, Promise<Value>>, key: Key, make: () => Promise<Value>): Promise<Value> {
  let result = results.get(key)
  if (!result) {
    result = make()
    results.set(key, result)
    result.catch(() => results.delete(key))
  }
  return result
}

/** Where the values of an accessor are in a primitive's Draco data. `attribute` is `undefined` for its indices. */
interface DracoSource {
  readonly primitive: GltfPrimitive
  readonly attribute: string | undefined
}

function dracoSourcesOf({ meshes = [] }: GltfJson): Map<number, DracoSource> {
  const sources = new Map<number, DracoSource>()
  for (const primitive of meshes.flatMap((mesh) => mesh.primitives ?? [])) {
    const draco = primitive.extensions?.KHR_draco_mesh_compression
    if (!draco) continue
    if (primitive.indices !== undefined) sources.set(primitive.indices, { primitive, attribute: undefined })
    for (const attribute in draco.attributes) sources.set(primitive.attributes[attribute], { primitive, attribute })
  }
  return sources
}

/**
 * The binary data of a glTF file. Each buffer is read when it is first needed, and only ever from beside the file. Draco
 * and meshopt data is unpacked once, by WebAssembly decoders that load on first use and give the same bits everywhere.
 */
export class GltfData {
  readonly #buffers = new Map<number, Promise<Uint8Array>>()
  readonly #unpackedViews = new Map<number, Promise<Uint8Array>>()
  readonly #decoded = new Map<string, Promise<DecodedPrimitive>>()
  /** By accessor. */
  #dracoSources: Map<number, DracoSource> | undefined

  /** `read` fetches the other files that this one names. */
  constructor(
    /** The file whose data this is. */
    readonly file: GltfFile,
    private readonly read: (url: string) => Promise<Uint8Array>,
  ) {}

  /** The URL that the `uri` of a buffer or an image stands for, or `undefined` where the file holds the data itself. */
  urlOf(uri: string | undefined): string | undefined {
    if (uri === undefined || /^data:/i.test(uri)) return undefined
    // A `uri` is meant to be escaped, so one that has a lone `%` may have real escapes too.
    return resolveServedPath(this.file.url, uri.replace(/%(?![\da-f]{2})/gi, encodeURIComponent))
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
    return once(this.#buffers, index, () => this.#readBuffer(index))
  }

  /** The bytes of one of the file's `bufferViews`, unpacked if meshopt has compressed them. Do not change them. */
  bufferView(index: number): Promise<Uint8Array> {
    const view = this.file.json.bufferViews![index]
    const range = meshoptRangeOf(view)
    if (!range) return this.#bytesIn(view)
    return once(this.#unpackedViews, index, async () => decodeMeshopt(range, await this.#bytesIn(range), this.file.url))
  }

  /** What a primitive's Draco data unpacks to, or `undefined` if it has none. Do not change it. */
  async decoded(primitive: GltfPrimitive): Promise<DecodedPrimitive | undefined> {
    const draco = primitive.extensions?.KHR_draco_mesh_compression
    if (!draco) return undefined
    const { json, url } = this.file
    // Primitives that differ only in their material share their data.
    return once(this.#decoded, JSON.stringify([draco, primitive.attributes]), async () =>
      decodeDraco(json, primitive, await this.bufferView(draco.bufferView), url),
    )
  }

  /** The values of an accessor in its own type, if they are in Draco data. Do not change them. */
  async decodedNumbers(index: number): Promise<StoredNumbers | undefined> {
    this.#dracoSources ??= dracoSourcesOf(this.file.json)
    const source = this.#dracoSources.get(index)
    if (!source) return undefined
    const { attributes, indices } = (await this.decoded(source.primitive))!
    return source.attribute === undefined ? indices : attributes.get(source.attribute)
  }

  /** The values of one of the file's `accessors`, one item after another. */
  async numbers(index: number): Promise<Float64Array> {
    const accessor = this.file.json.accessors![index]
    const decoded = await this.decodedNumbers(index)
    if (decoded) {
      const { one } = COMPONENT_TYPES.get(accessor.componentType)!
      const stored = new Float64Array(decoded)
      return accessor.normalized ? stored.map((value) => Math.max(-1, value / one)) : stored
    }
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

  async #bytesIn({ buffer, byteOffset = 0, byteLength }: GltfByteRange): Promise<Uint8Array> {
    return (await this.buffer(buffer)).subarray(byteOffset, byteOffset + byteLength)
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
