// How a file's numbers are laid out in its buffers.

import type { GltfBufferView, GltfMeshoptRange } from './gltf-json.js'

/** The most that a file's data may unpack to. */
export const MAX_UNPACKED_BYTES = 2 ** 30

/** How many numbers one item of an accessor has, by its `type`. */
export const ITEM_SIZES: ReadonlyMap<string, number> = /* @__PURE__ */ new Map([
  ['SCALAR', 1],
  ['VEC2', 2],
  ['VEC3', 3],
  ['VEC4', 4],
  ['MAT2', 4],
  ['MAT3', 9],
  ['MAT4', 16],
])

interface ComponentType {
  readonly bytes: number
  /** The stored value that stands for 1 in a normalized accessor. */
  readonly one: number
  readonly read: (data: DataView, at: number) => number
}

/** How one number is stored, by an accessor's `componentType`. */
export const COMPONENT_TYPES: ReadonlyMap<number, ComponentType> = /* @__PURE__ */ new Map<number, ComponentType>([
  [5120, { bytes: 1, one: 127, read: (data, at) => data.getInt8(at) }],
  [5121, { bytes: 1, one: 255, read: (data, at) => data.getUint8(at) }],
  [5122, { bytes: 2, one: 32767, read: (data, at) => data.getInt16(at, true) }],
  [5123, { bytes: 2, one: 65535, read: (data, at) => data.getUint16(at, true) }],
  [5125, { bytes: 4, one: 1, read: (data, at) => data.getUint32(at, true) }],
  [5126, { bytes: 4, one: 1, read: (data, at) => data.getFloat32(at, true) }],
])

/** The compressed bytes of a buffer view, if it is compressed with meshopt. */
export function meshoptRangeOf({ extensions }: GltfBufferView): GltfMeshoptRange | undefined {
  return extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression
}
