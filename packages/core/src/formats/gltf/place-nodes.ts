import { applyParent, composeMatrix, MATRIX_SIZE } from '../../base/math/matrix.js'
import type { GltfNode } from './gltf-json.js'
import type { GltfFile } from './parse-gltf.js'

/** A piece of a file's scene, by node indices. */
export interface GltfSelection {
  /** The node to take with those below it, in its own space. Default: the whole scene. */
  readonly node?: number | undefined
  /** The nodes to leave out, with those below them. */
  readonly omit?: ReadonlySet<number> | undefined
}

/** The matrix of each selected node at rest, in the selection's space, by node index. Parents come first. */
export function placeGltfNodes(
  { json, rootNodes }: GltfFile,
  { node, omit }: GltfSelection = {},
): Map<number, Float64Array> {
  const matrices = new Map<number, Float64Array>()
  function add(index: number, parent: Float64Array | undefined): void {
    if (omit?.has(index)) return
    const matrix = localMatrixOf(json.nodes![index])
    if (parent) applyParent(parent, 0, matrix, 0)
    matrices.set(index, matrix)
  }

  if (node === undefined) for (const root of rootNodes) add(root, undefined)
  else matrices.set(node, localMatrixOf({}))
  for (const [index, matrix] of matrices) for (const child of json.nodes![index].children ?? []) add(child, matrix)
  return matrices
}

/** Text that is equal for two selections with the same meshes in the same places, such as linked duplicates. */
export function gltfSelectionKey(file: GltfFile, selection: GltfSelection): string {
  const pieces: unknown[] = []
  for (const [index, matrix] of placeGltfNodes(file, selection)) {
    const { mesh, skin, weights, extensions } = file.json.nodes![index]
    if (mesh === undefined) continue
    // A skinned mesh is where its bones are, so its place depends on whose space it is seen in.
    const place = skin === undefined ? Array.from(matrix) : { skin, space: selection.node }
    pieces.push([mesh, place, weights, extensions?.EXT_mesh_gpu_instancing])
  }
  return JSON.stringify(pieces)
}

export function localMatrixOf(node: GltfNode): Float64Array {
  if (node.matrix) return affinePartOf(Float64Array.from(node.matrix))
  const matrix = new Float64Array(MATRIX_SIZE)
  const pose = [node.translation ?? [0, 0, 0], node.rotation ?? [0, 0, 0, 1], node.scale ?? [1, 1, 1]]
  composeMatrix(Float64Array.from(pose.flat()), matrix, 0)
  return matrix
}

/** The file's matrices are 4 by 4, and Playset's leave out the last row. */
export function affinePartOf(matrix: Float64Array): Float64Array {
  return matrix.filter((_, i) => i % 4 < 3)
}
