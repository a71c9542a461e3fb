import { readFileSync } from 'node:fs'
import { PlaysetError, parseObj, type ObjMesh } from 'playset/formats'

export const bytes = (text: string) => new TextEncoder().encode(text)
export const parse = (text: string) => parseObj(bytes(text), { file: 'ship.obj' })

export const CORNERS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n'
export const CUBE = readFileSync(new URL('../../../../assets/models/cube.obj', import.meta.url), 'utf8')

/** The PlaysetError that `run` throws, if any. Other errors pass through. */
export function errorOf(run: () => unknown) {
  try {
    run()
    return undefined
  } catch (error) {
    if (error instanceof PlaysetError) return error
    throw error
  }
}

/** An attribute's value at each corner of each triangle. */
export function atCorners(mesh: ObjMesh, attribute: 'positions' | 'normals' | 'uvs' | 'colors') {
  const size = attribute === 'uvs' ? 2 : 3
  return Array.from(mesh.indices, (i) => Array.from(mesh[attribute]!.subarray(i * size, (i + 1) * size), (n) => n + 0))
}

/** Each triangle's normal, as long as its area. */
export function areaVectors({ positions, indices }: { positions: ArrayLike<number>; indices: ArrayLike<number> }) {
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const [a, b, c] = [0, 1, 2].map((corner) => indices[triangle * 3 + corner] * 3)
    const [u, v] = [b, c].map((to) => [0, 1, 2].map((axis) => positions[to + axis] - positions[a + axis]))
    return [0, 1, 2].map((i) => (u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]) / 2 + 0)
  })
}

export const totalArea = (vectors: number[][]) => vectors.reduce((sum, vector) => sum + Math.hypot(...vector), 0)
