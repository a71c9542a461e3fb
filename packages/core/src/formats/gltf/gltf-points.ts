import type { GltfData } from './gltf-data.js'
import { placeGltfNodes } from './place-nodes.js'
import { restingMesh } from './resting-mesh.js'

/** The vertices of one primitive, as it is drawn at rest. */
export interface GltfPoints {
  /** x, y and z for each vertex, in the scene's space. */
  readonly positions: Float64Array
  /** For each vertex, the index of the node that moves it most: a joint of its skin, or else its mesh's own node. */
  readonly nodes: Int32Array
  readonly isSkinned: boolean
}

/** The vertices of a file's scene with the nodes that move them. Pass what it rejects with to `damagedGltf`. */
export async function gltfPoints(data: GltfData): Promise<GltfPoints[]> {
  const { nodes = [], skins = [] } = data.file.json
  const placed = placeGltfNodes(data.file)
  const found: GltfPoints[] = []
  for (const [index, matrix] of placed) {
    const node = nodes[index]
    if (node.mesh === undefined) continue
    for (const { points, isSkinned, mainJoints } of await restingMesh(data, node, placed)) {
      if (!isSkinned) transformPoints(points, matrix)
      const movers = mainJoints?.map((joint) => skins[node.skin!].joints![joint])
      found.push({ positions: points, nodes: movers ?? new Int32Array(points.length / 3).fill(index), isSkinned })
    }
  }
  return found
}

function transformPoints(points: Float64Array, m: Float64Array): void {
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at]
    const y = points[at + 1]
    const z = points[at + 2]
    for (let i = 0; i < 3; i++) points[at + i] = m[i] * x + m[3 + i] * y + m[6 + i] * z + m[9 + i]
  }
}
