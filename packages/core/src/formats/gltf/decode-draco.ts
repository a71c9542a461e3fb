import { excerpt } from '../../base/files/file-error.js'
import { decoderError } from './decoder-error.js'
import { ITEM_SIZES, MAX_UNPACKED_BYTES } from './data-layout.js'
import type { Draco, DracoTypeName } from './draco-module.js'
import type { GltfJson, GltfPrimitive } from './gltf-json.js'

/** An accessor's values in its own component type, without normalizing. */
export type StoredNumbers = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array

/** A primitive that was compressed with Draco. */
export interface DecodedPrimitive {
  /** By the attribute's name, such as `POSITION`. */
  readonly attributes: ReadonlyMap<string, StoredNumbers>
  /** Three vertex numbers for each triangle, or `undefined` for points. */
  readonly indices: Uint32Array | undefined
}

interface ArrayType {
  readonly name: DracoTypeName
  readonly List: { readonly BYTES_PER_ELEMENT: number; new (buffer: ArrayBuffer): StoredNumbers }
}

/** By an accessor's `componentType`. */
const ARRAY_TYPES: Readonly<Record<number, ArrayType>> = {
  5120: { name: 'DT_INT8', List: Int8Array },
  5121: { name: 'DT_UINT8', List: Uint8Array },
  5122: { name: 'DT_INT16', List: Int16Array },
  5123: { name: 'DT_UINT16', List: Uint16Array },
  5125: { name: 'DT_UINT32', List: Uint32Array },
  5126: { name: 'DT_FLOAT32', List: Float32Array },
}

let starting: Promise<Draco> | undefined

async function loadDraco(): Promise<Draco> {
  starting ??= import('./draco-module.js').then(({ createDraco }) => createDraco())
  try {
    return await starting
  } catch (cause) {
    starting = undefined
    throw cause
  }
}

/** `bytes` are those of the primitive's compressed buffer view. */
export async function decodeDraco(
  json: GltfJson,
  primitive: GltfPrimitive,
  bytes: Uint8Array,
  file: string,
): Promise<DecodedPrimitive> {
  const draco = await loadDraco().catch((cause: unknown) => {
    throw decoderError(file, 'Draco', cause)
  })
  const input = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length)
  const decoder = new draco.Decoder()
  const isCloud = decoder.GetEncodedGeometryType(input) === draco.POINT_CLOUD
  const geometry = isCloud ? new draco.PointCloud() : new draco.Mesh()
  try {
    const status = decoder[isCloud ? 'DecodeArrayToPointCloud' : 'DecodeArrayToMesh'](input, input.length, geometry)
    if (!status.ok()) throw new Error(`its Draco data is damaged: ${status.error_msg()}`)
    const attributes = new Map<string, StoredNumbers>()
    for (const [name, id] of Object.entries(primitive.extensions!.KHR_draco_mesh_compression!.attributes)) {
      const accessor = json.accessors?.[primitive.attributes[name]]
      if (!accessor) continue
      const attribute = decoder.GetAttributeByUniqueId(geometry, id)
      const itemSize = ITEM_SIZES.get(accessor.type)!
      if (attribute.ptr === 0 || attribute.num_components() !== itemSize) {
        throw new Error(`its Draco data has no ${accessor.type} for ${excerpt(name)}`)
      }
      const type = ARRAY_TYPES[accessor.componentType]
      const length = geometry.num_points() * itemSize * type.List.BYTES_PER_ELEMENT
      const write = (at: number): boolean =>
        decoder.GetAttributeDataArrayForAllPoints(geometry, attribute, draco[type.name], length, at)
      attributes.set(name, new type.List(copyOut(draco, length, write)))
    }
    if (isCloud) return { attributes, indices: undefined }
    const length = geometry.num_faces() * 3 * Uint32Array.BYTES_PER_ELEMENT
    const corners = copyOut(draco, length, (at) => decoder.GetTrianglesUInt32Array(geometry, length, at))
    return { attributes, indices: new Uint32Array(corners) }
  } finally {
    draco.destroy(geometry)
    draco.destroy(decoder)
  }
}

/** Has `write` fill a range of the decoder's memory, and gives a copy of it. */
function copyOut(draco: Draco, byteLength: number, write: (at: number) => boolean): ArrayBuffer {
  const at = byteLength <= MAX_UNPACKED_BYTES ? draco._malloc(byteLength) : 0
  if (at === 0) throw new Error('its Draco data unpacks to over 1 GiB')
  try {
    if (!write(at)) throw new Error('its Draco data does not fit its accessors')
    return draco.HEAPF32.buffer.slice(at, at + byteLength)
  } finally {
    draco._free(at)
  }
}
