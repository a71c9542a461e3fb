import { applyParent, determinant, invertMatrix, MATRIX_SIZE } from '../../base/math/matrix.js'
import type { GltfData } from './gltf-data.js'
import { localMatrixOf, placeGltfNodes, type GltfSelection } from './place-nodes.js'
import { instanceMatrices, restingMesh, type RestingPrimitive } from './resting-mesh.js'

/** A mesh as bare triangles, such as a collider is made from. */
export interface Triangles {
  /** x, y and z for each vertex. */
  readonly positions: Float32Array
  /** Three vertex numbers for each triangle. */
  readonly indices: Uint32Array
}

interface NodeMesh {
  readonly primitives: readonly RestingPrimitive[]
  /** The matrices of its copies, one after another, where it has GPU instances. */
  readonly instances: Float64Array | undefined
}

const MAX_CORNERS = 30_000_000

/**
 * The triangles of a file's scene as it is drawn at rest: with its skins, default morph weights and GPU instances. Pass
 * what it rejects with to `damagedGltf`, which names the file.
 */
export async function gltfTriangles(data: GltfData): Promise<Triangles> {
  return (await gltfTriangleSource(data))({})
}

/** Reads all that `gltfTriangles` needs, and gives a function that makes the triangles of any selection at once. */
export async function gltfTriangleSource(data: GltfData): Promise<(selection: GltfSelection) => Triangles> {
  const { file } = data
  const inScene = placeGltfNodes(file)
  const shared = new Map<string, RestingPrimitive[]>()
  const meshes = new Map<number, NodeMesh>()
  for (const index of inScene.keys()) {
    const node = file.json.nodes![index]
    if (node.mesh === undefined) continue
    const key = JSON.stringify([node.mesh, node.skin, node.weights])
    if (!shared.has(key)) shared.set(key, await restingMesh(data, node, inScene))
    meshes.set(index, { primitives: shared.get(key)!, instances: await instanceMatrices(data, node) })
  }

  return (selection) => {
    const placed = [...placeGltfNodes(file, selection)].filter(([index]) => meshes.has(index))
    const fromScene = selection.node === undefined ? localMatrixOf({}) : inScene.get(selection.node)!.slice()
    invertMatrix(fromScene)
    const writer = new TriangleWriter(placed.map(([index]) => meshes.get(index)!))
    for (const [index, matrix] of placed) writer.add(meshes.get(index)!, matrix, fromScene)
    const { positions, indices } = writer
    if (!positions.every(Number.isFinite)) throw new Error('a position is not a number')
    return { positions, indices }
  }
}

const copiesOf = ({ instances }: NodeMesh): number => (instances ? instances.length / MATRIX_SIZE : 1)

/** Joins meshes, each placed by a matrix, into one. */
class TriangleWriter {
  readonly positions: Float32Array
  readonly indices: Uint32Array
  #positionCount = 0
  #indexCount = 0

  /** Makes room for these meshes. */
  constructor(meshes: readonly NodeMesh[]) {
    let positionCount = 0
    let indexCount = 0
    for (const mesh of meshes) {
      for (const { points, corners } of mesh.primitives) {
        positionCount += points.length * copiesOf(mesh)
        indexCount += corners.length * copiesOf(mesh)
      }
    }
    if (Math.max(positionCount, indexCount) > MAX_CORNERS) {
      throw new Error(`a collider takes at most ${MAX_CORNERS / 3} triangles and points`)
    }
    this.positions = new Float32Array(positionCount)
    this.indices = new Uint32Array(indexCount)
  }

  /** The format has a skinned mesh ignore its node's transform, so that takes `fromScene` in place of `matrix`. */
  add(mesh: NodeMesh, matrix: Float64Array, fromScene: Float64Array): void {
    for (const primitive of mesh.primitives) {
      const parent = primitive.isSkinned ? fromScene : matrix
      for (let copy = 0; copy < copiesOf(mesh); copy++) {
        const instance = mesh.instances?.slice(copy * MATRIX_SIZE, (copy + 1) * MATRIX_SIZE)
        if (instance) applyParent(parent, 0, instance, 0)
        this.#write(primitive, instance ?? parent)
      }
    }
  }

  #write({ points, corners }: RestingPrimitive, m: Float64Array): void {
    const { positions, indices } = this
    const start = this.#positionCount
    for (let at = 0; at < points.length; at += 3) {
      for (let axis = 0; axis < 3; axis++) {
        positions[start + at + axis] =
          m[axis] * points[at] + m[3 + axis] * points[at + 1] + m[6 + axis] * points[at + 2] + m[9 + axis]
      }
    }
    // A mirroring matrix turns the faces inside out, which the other winding undoes.
    const winding = determinant(m, 0) < 0 ? [0, 2, 1] : [0, 1, 2]
    for (let at = 0; at < corners.length; at += 3) {
      for (let i = 0; i < 3; i++) indices[this.#indexCount + at + i] = start / 3 + corners[at + winding[i]]
    }
    this.#positionCount += points.length
    this.#indexCount += corners.length
  }
}
