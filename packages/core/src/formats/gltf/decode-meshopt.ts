import { decoderError } from './decoder-error.js'
import type { GltfMeshoptRange } from './gltf-json.js'

/** The widest item that the format allows, in bytes. */
const MAX_STRIDE = 256

/** Unpacks a buffer view. `bytes` are those of its compressed range. */
export async function decodeMeshopt(range: GltfMeshoptRange, bytes: Uint8Array, file: string): Promise<Uint8Array> {
  const { count, byteStride, mode, filter } = range
  if (!isValid(range)) throw new Error('a meshopt buffer view has no valid mode, filter and stride')
  const decoder = await loadDecoder().catch((cause: unknown) => {
    throw decoderError(file, 'meshopt', cause)
  })
  const unpacked = new Uint8Array(count * byteStride)
  decoder.decodeGltfBuffer(unpacked, count, byteStride, bytes, mode, filter)
  return unpacked
}

async function loadDecoder(): Promise<typeof import('meshoptimizer/decoder').MeshoptDecoder> {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder')
  await MeshoptDecoder.ready
  return MeshoptDecoder
}

/** The decoder trusts these, and all files share its memory. */
function isValid({ count, byteStride, mode, filter = 'NONE' }: GltfMeshoptRange): boolean {
  if (mode === 'INDICES' || (mode === 'TRIANGLES' && count % 3 === 0)) {
    return filter === 'NONE' && (byteStride === 2 || byteStride === 4)
  }
  if (mode !== 'ATTRIBUTES' || byteStride % 4 !== 0 || !(byteStride > 0 && byteStride <= MAX_STRIDE)) return false
  if (filter === 'OCTAHEDRAL' || filter === 'COLOR') return byteStride <= 8
  return filter === 'QUATERNION' ? byteStride === 8 : filter === 'NONE' || filter === 'EXPONENTIAL'
}
