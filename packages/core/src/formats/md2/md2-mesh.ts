import { fileError } from '../../base/files/file-error.js'
import type { Md2Header } from './md2-header.js'

/**
 * The part of a model that all frames share. A corner is a stored vertex with one uv, so a vertex on a seam has
 * several corners.
 */
export interface Md2Mesh {
  /** The stored vertex of each corner: an index into a frame's positions and normals. */
  readonly vertices: Uint16Array
  /** uv per corner, with v running down from the top of the image. */
  readonly uvs: Float32Array
  /** Three corners per triangle, counter-clockwise seen from the front. */
  readonly indices: Uint16Array | Uint32Array
}

/** Reads the triangles and uvs, and merges the corners that have the same vertex and uv. */
export function readMd2Mesh(view: DataView, header: Md2Header, file: string | undefined): Md2Mesh {
  const { triangles, vertexCount, skinWidth, skinHeight } = header
  const checked = (index: number, count: number, name: string, triangle: number): number => {
    if (index < count) return index
    const problem = `triangle ${triangle} uses ${name} ${index}, but there are only ${count}. Export the model again.`
    throw fileError('MD2_INDEX_OUT_OF_RANGE', { file }, problem)
  }
  // A model that was never given a skin may have no uvs, or no size to divide them by.
  const hasUvs = header.uvs.count > 0 && skinWidth > 0 && skinHeight > 0
  const corners = new Map<number, number>()
  const vertices: number[] = []
  const uvs: number[] = []
  const indices = new Uint32Array(triangles.count * 3)

  for (let triangle = 0; triangle < triangles.count; triangle++) {
    for (let side = 0; side < 3; side++) {
      // The file's front faces are clockwise, so the corners are read in reverse.
      const at = triangles.start + triangle * triangles.stride + (2 - side) * 2
      const vertex = checked(view.getUint16(at, true), vertexCount, 'vertex', triangle)
      let s = 0
      let t = 0
      if (hasUvs) {
        const uv = checked(view.getUint16(at + 6, true), header.uvs.count, 'texture coordinate', triangle)
        s = view.getInt16(header.uvs.start + uv * header.uvs.stride, true)
        t = view.getInt16(header.uvs.start + uv * header.uvs.stride + 2, true)
      }
      // The key holds the uv's value and not its index, because many exporters write a uv for every corner.
      const key = (vertex * 2 ** 16 + s) * 2 ** 16 + t
      if (!corners.has(key)) {
        corners.set(key, vertices.length)
        vertices.push(vertex)
        if (hasUvs) uvs.push(s / skinWidth, t / skinHeight)
        else uvs.push(0, 0)
      }
      indices[triangle * 3 + side] = corners.get(key)!
    }
  }
  return {
    vertices: new Uint16Array(vertices),
    uvs: new Float32Array(uvs),
    // The 16-bit index 65535 cannot be used, because WebGL 2 reads it as the end of a primitive.
    indices: vertices.length < 2 ** 16 ? new Uint16Array(indices) : indices,
  }
}
