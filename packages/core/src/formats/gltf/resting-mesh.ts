// A node's mesh as it is drawn with no clip playing: with its default morph weights, and where its bones hold it.

import { applyParent, composeMatrix, MATRIX_SIZE } from '../../base/math/matrix.js'
import type { GltfData } from './gltf-data.js'
import type { GltfNode, GltfPrimitive } from './gltf-json.js'
import { affinePartOf, localMatrixOf } from './place-nodes.js'

/** The triangles of one primitive. */
export interface RestingPrimitive {
  /** x, y and z for each vertex: in the scene's space if it is skinned, and else in its node's. */
  readonly points: Float64Array
  /** Three vertex numbers for each triangle. */
  readonly corners: Uint32Array
  readonly isSkinned: boolean
  /** If it is skinned: for each vertex, the number in the skin of the joint that moves it most. */
  readonly mainJoints: Int32Array | undefined
}

// The values of a primitive's `mode`. Lower ones are points and lines.
const TRIANGLES = 4
const TRIANGLE_STRIP = 5
const TRIANGLE_FAN = 6

const JOINTS_PER_VERTEX = 4
const MAX_INSTANCES = 1_000_000

/** `placed` has the matrix of each node of the scene. */
export async function restingMesh(
  data: GltfData,
  node: GltfNode,
  placed: ReadonlyMap<number, Float64Array>,
): Promise<RestingPrimitive[]> {
  const mesh = data.file.json.meshes![node.mesh!]
  const bones = node.skin === undefined ? undefined : await boneMatrices(data, node.skin, placed)
  const primitives: RestingPrimitive[] = []
  for (const primitive of mesh.primitives ?? []) {
    const { POSITION, JOINTS_0, WEIGHTS_0 } = primitive.attributes
    if ((primitive.mode ?? TRIANGLES) < TRIANGLES || POSITION === undefined) continue
    const points = await data.numbers(POSITION)
    for (const [i, target] of primitive.targets?.entries() ?? []) {
      const weight = (node.weights ?? mesh.weights)?.[i]
      if (!weight || target.POSITION === undefined) continue
      const offsets = await data.numbers(target.POSITION)
      for (let at = 0; at < points.length; at++) points[at] += weight * offsets[at]
    }
    const isSkinned = bones !== undefined && JOINTS_0 !== undefined && WEIGHTS_0 !== undefined
    const mainJoints = isSkinned
      ? applySkin(points, await data.numbers(JOINTS_0), await data.numbers(WEIGHTS_0), bones)
      : undefined
    if (points.length % 3 !== 0 || !points.every(Number.isFinite)) throw new Error('a position is not a number')
    primitives.push({ points, corners: await cornersOf(data, primitive, points.length / 3), isSkinned, mainJoints })
  }
  return primitives
}

/** The matrices of a node's GPU instances in its own space, one after another, or `undefined` if it has none. */
export async function instanceMatrices(data: GltfData, node: GltfNode): Promise<Float64Array | undefined> {
  const attributes = node.extensions?.EXT_mesh_gpu_instancing?.attributes ?? {}
  const [first] = Object.values(attributes)
  if (first === undefined) return undefined
  const { count } = data.file.json.accessors![first]
  if (count > MAX_INSTANCES) throw new Error(`a collider takes at most ${MAX_INSTANCES} instances of a node`)
  const [translations, rotations, scales] = await Promise.all(
    ['TRANSLATION', 'ROTATION', 'SCALE'].map(async (name) =>
      name in attributes ? data.numbers(attributes[name]) : undefined,
    ),
  )
  const matrices = new Float64Array(count * MATRIX_SIZE)
  const pose = Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1)
  for (let i = 0; i < count; i++) {
    if (translations) pose.set(translations.subarray(i * 3, i * 3 + 3), 0)
    if (rotations) pose.set(rotations.subarray(i * 4, i * 4 + 4), 3)
    if (scales) pose.set(scales.subarray(i * 3, i * 3 + 3), 7)
    composeMatrix(pose, matrices, i * MATRIX_SIZE)
  }
  return matrices
}

async function boneMatrices(
  data: GltfData,
  skin: number,
  placed: ReadonlyMap<number, Float64Array>,
): Promise<Float64Array[]> {
  const { joints = [], inverseBindMatrices } = data.file.json.skins![skin]
  const inverses = inverseBindMatrices === undefined ? undefined : await data.numbers(inverseBindMatrices)
  return joints.map((joint, i) => {
    const matrix = inverses ? affinePartOf(inverses.subarray(i * 16, i * 16 + 16)) : localMatrixOf({})
    // A joint that is outside the scene is drawn at the origin.
    const bone = placed.get(joint)
    if (bone) applyParent(bone, 0, matrix, 0)
    return matrix
  })
}

/**
 * Weights are scaled to add up to 1, and a vertex with none follows its first joint, as in three.js. Gives
 * the main joint of each vertex.
 */
function applySkin(
  points: Float64Array,
  joints: Float64Array,
  weights: Float64Array,
  bones: readonly Float64Array[],
): Int32Array {
  const mainJoints = new Int32Array(points.length / 3)
  for (let at = 0, first = 0; at < points.length; at += 3, first += JOINTS_PER_VERTEX) {
    const x = points[at]
    const y = points[at + 1]
    const z = points[at + 2]
    const total = weights[first] + weights[first + 1] + weights[first + 2] + weights[first + 3]
    points.fill(0, at, at + 3)
    let most = 0
    for (let i = first; i < first + JOINTS_PER_VERTEX; i++) {
      const weight = total === 0 ? Number(i === first) : weights[i] / total
      if (weight === 0) continue
      if (weight > most) mainJoints[at / 3] = joints[i]
      most = Math.max(most, weight)
      const m = bones[joints[i]]
      if (!m) throw new Error('a vertex refers to a joint that is not there')
      for (let axis = 0; axis < 3; axis++) {
        points[at + axis] += weight * (m[axis] * x + m[3 + axis] * y + m[6 + axis] * z + m[9 + axis])
      }
    }
  }
  return mainJoints
}

async function cornersOf(data: GltfData, primitive: GltfPrimitive, vertexCount: number): Promise<Uint32Array> {
  // Draco gives whole triangles, whatever the mode.
  const decoded = (await data.decoded(primitive))?.indices
  const mode = decoded ? TRIANGLES : (primitive.mode ?? TRIANGLES)
  const list = decoded ?? (primitive.indices === undefined ? undefined : await data.numbers(primitive.indices))
  if (list?.some((corner) => !(corner >= 0 && corner < vertexCount))) {
    throw new Error('a triangle refers to a vertex that is not there')
  }
  const length = list?.length ?? vertexCount
  const corners = new Uint32Array(3 * (mode === TRIANGLES ? Math.floor(length / 3) : Math.max(0, length - 2)))
  for (let i = 0; i < corners.length; i++) {
    const at = mode === TRIANGLES ? i : cornerAt(Math.floor(i / 3), i % 3, mode)
    corners[i] = list ? list[at] : at
  }
  return corners
}

/** Where in a strip or fan one corner of a triangle is. */
function cornerAt(triangle: number, corner: number, mode: number): number {
  if (mode === TRIANGLE_FAN && corner === 0) return 0
  const isSwapped = mode === TRIANGLE_STRIP && triangle % 2 === 1 && corner < 2
  return triangle + (isSwapped ? 1 - corner : corner)
}
