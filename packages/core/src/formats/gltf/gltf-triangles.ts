import { applyParent, composeMatrix, determinant, MATRIX_SIZE } from '../../base/math/matrix.js'
import { compressedDataError, type GltfData } from './gltf-data.js'
import type { GltfNode, GltfPrimitive } from './gltf-json.js'

/** A mesh as bare triangles, such as a collider is made from. */
export interface Triangles {
  /** x, y and z for each vertex. */
  readonly positions: Float32Array
  /** Three vertex numbers for each triangle. */
  readonly indices: Uint32Array
}

interface GrowingMesh {
  readonly positions: number[]
  readonly indices: number[]
}

// The values of a primitive's `mode`. Lower ones are points and lines.
const TRIANGLES = 4
const TRIANGLE_STRIP = 5
const TRIANGLE_FAN = 6

const MAX_CORNERS = 30_000_000

/**
 * The triangles of a file's scene, placed by its nodes. Skinned meshes are in the pose that they were bound in. Pass what
 * it rejects with to `damagedGltf`, which names the file.
 */
export async function gltfTriangles(data: GltfData): Promise<Triangles> {
  const { json, nodeNames } = data.file
  const mesh: GrowingMesh = { positions: [], indices: [] }
  const parentMatrices = new Map<number, Float64Array>()
  for (const index of nodeNames.keys()) {
    const node = json.nodes![index]
    const worldMatrix = localMatrixOf(node)
    const parentMatrix = parentMatrices.get(index)
    if (parentMatrix) applyParent(parentMatrix, 0, worldMatrix, 0)
    for (const child of node.children ?? []) parentMatrices.set(child, worldMatrix)
    if (node.mesh === undefined) continue

    // The format has a skinned mesh ignore its node's transform.
    const matrix = node.skin === undefined ? worldMatrix : localMatrixOf({})
    for (const primitive of json.meshes![node.mesh].primitives ?? []) await addPrimitive(mesh, data, primitive, matrix)
  }
  const positions = new Float32Array(mesh.positions)
  if (!positions.every(Number.isFinite)) throw new Error('a position is not a number')
  return { positions, indices: new Uint32Array(mesh.indices) }
}

async function addPrimitive(
  { positions, indices }: GrowingMesh,
  data: GltfData,
  primitive: GltfPrimitive,
  m: Float64Array,
): Promise<void> {
  const mode = primitive.mode ?? TRIANGLES
  if (mode < TRIANGLES || primitive.attributes.POSITION === undefined) return
  if (primitive.extensions?.KHR_draco_mesh_compression) throw compressedDataError(data.file.url, 'Draco')

  const points = await data.numbers(primitive.attributes.POSITION)
  const vertexCount = Math.floor(points.length / 3)
  const corners = primitive.indices === undefined ? undefined : await data.numbers(primitive.indices)
  const cornerCount = corners?.length ?? vertexCount
  if (Math.max(indices.length + cornerCount, positions.length + points.length) > MAX_CORNERS) {
    throw new Error(`a collider takes at most ${MAX_CORNERS / 3} triangles and points`)
  }
  if (corners?.some((corner) => !(corner >= 0 && corner < vertexCount))) {
    throw new Error('a triangle refers to a vertex that is not there')
  }

  const firstVertex = positions.length / 3
  for (let at = 0; at < vertexCount * 3; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      positions.push(m[axis] * points[at] + m[3 + axis] * points[at + 1] + m[6 + axis] * points[at + 2] + m[9 + axis])
    }
  }
  // A mirroring matrix turns the faces inside out, which the other winding undoes.
  const winding = determinant(m, 0) < 0 ? [0, 2, 1] : [0, 1, 2]
  for (let at = 0; at + 2 < cornerCount; at += mode === TRIANGLES ? 3 : 1) {
    const triangle = triangleAt(at, mode)
    for (const corner of winding) indices.push(firstVertex + (corners?.[triangle[corner]] ?? triangle[corner]))
  }
}

/** Which three of a primitive's corners make the triangle that starts at `at`. */
function triangleAt(at: number, mode: number): number[] {
  if (mode === TRIANGLE_FAN) return [0, at + 1, at + 2]
  if (mode === TRIANGLE_STRIP && at % 2 === 1) return [at + 1, at, at + 2]
  return [at, at + 1, at + 2]
}

function localMatrixOf(node: GltfNode): Float64Array {
  // The file's matrix is 4 by 4, and Playset's leaves out the last row.
  if (node.matrix) return Float64Array.from(node.matrix).filter((_, i) => i % 4 < 3)
  const matrix = new Float64Array(MATRIX_SIZE)
  const pose = [node.translation ?? [0, 0, 0], node.rotation ?? [0, 0, 0, 1], node.scale ?? [1, 1, 1]]
  composeMatrix(Float64Array.from(pose.flat()), matrix, 0)
  return matrix
}
