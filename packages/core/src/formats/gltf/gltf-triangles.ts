import { applyParent, composeMatrix, determinant, MATRIX_SIZE } from '../../base/math/matrix.js'
import type { GltfData } from './gltf-data.js'
import { childrenOf, DRACO, listIn, nodeNames, type GltfJson } from './gltf-json.js'

/** A mesh as bare triangles, such as a collider is made from. */
export interface Triangles {
  /** xyz per vertex. */
  readonly positions: Float32Array
  readonly indices: Uint32Array
}

const [TRIANGLES, STRIP, FAN] = [4, 5, 6]
const MAX_CORNERS = 30_000_000

/** The triangles of a file's scene, placed by its nodes. Skinned meshes are in the pose that they were bound in. */
export async function gltfTriangles(data: GltfData): Promise<Triangles> {
  const { json } = data.file
  const positions: number[] = []
  const indices: number[] = []
  const parents = new Map<number, Float64Array>()
  for (const index of nodeNames(json).keys()) {
    const node = json['nodes'][index]
    const placed = localMatrix(node)
    if (parents.has(index)) applyParent(parents.get(index)!, 0, placed, 0)
    for (const child of childrenOf(node)) parents.set(child, placed)
    const m = node['skin'] === undefined ? placed : localMatrix({})
    const winding = determinant(m, 0) < 0 ? [0, 2, 1] : [0, 1, 2]

    for (const primitive of listIn(json['meshes']?.[node['mesh']], 'primitives')) {
      const mode = primitive['mode'] ?? TRIANGLES
      if (mode < TRIANGLES || primitive['attributes']['POSITION'] === undefined) continue
      if (primitive['extensions']?.[DRACO]) throw data.compressedError('Draco')
      const points = await data.numbers(primitive['attributes']['POSITION'])
      const count = Math.floor(points.length / 3)
      const corners = primitive['indices'] === undefined ? undefined : await data.numbers(primitive['indices'])
      const cornerCount = corners?.length ?? count
      if (Math.max(indices.length + cornerCount, positions.length + points.length) > MAX_CORNERS) {
        throw new Error(`a collider takes at most ${MAX_CORNERS / 3} triangles and points`)
      }
      if (corners?.some((corner) => !(corner >= 0 && corner < count))) throw new Error('a triangle has no vertex')
      const first = positions.length / 3
      for (let at = 0; at < count * 3; at += 3) {
        for (let axis = 0; axis < 3; axis++) {
          positions.push(
            m[axis] * points[at] + m[3 + axis] * points[at + 1] + m[6 + axis] * points[at + 2] + m[9 + axis],
          )
        }
      }
      for (let at = 0; at + 2 < cornerCount; at += mode === TRIANGLES ? 3 : 1) {
        const triangle = mode === STRIP && at % 2 ? [at + 1, at, at + 2] : [mode === FAN ? 0 : at, at + 1, at + 2]
        for (const turn of winding) indices.push(first + (corners?.[triangle[turn]] ?? triangle[turn]))
      }
    }
  }
  const result = { positions: new Float32Array(positions), indices: new Uint32Array(indices) }
  if (!result.positions.every(Number.isFinite)) throw new Error('a position is not a number')
  return result
}

function localMatrix(node: GltfJson): Float64Array {
  if (node['matrix']) return Float64Array.from(node['matrix'] as number[]).filter((_, i) => i % 4 < 3)
  const matrix = new Float64Array(MATRIX_SIZE)
  const pose = [node['translation'] ?? [0, 0, 0], node['rotation'] ?? [0, 0, 0, 1], node['scale'] ?? [1, 1, 1]]
  composeMatrix(Float64Array.from(pose.flat()), matrix, 0)
  return matrix
}
