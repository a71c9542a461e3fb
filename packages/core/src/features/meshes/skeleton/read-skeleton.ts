import { applyParent, composeMatrix, decomposeMatrix, fileError, MATRIX_SIZE, POSE_SIZE } from '../../../engine.js'
import type { GltfFile, GltfJson } from '../../../formats.js'
import type { MorphTargets, Skeleton } from './skeleton.js'

type GltfNode = NonNullable<GltfJson['nodes']>[number]

/** The most numbers in a pose. */
const MAX_VALUES = 4_000_000

/** The nodes of a file's scene. With no file it has none. */
export function readSkeleton(file: GltfFile | undefined): Skeleton {
  const { nodes = [], skins = [], meshes = [] } = file?.json ?? {}
  const fileNodes: number[] = []
  const parents: number[] = []
  const ends: number[] = []
  function visit(fileNode: number, parent: number): void {
    const node = fileNodes.push(fileNode) - 1
    parents.push(parent)
    ends.push(0)
    for (const child of nodes[fileNode].children ?? []) visit(child, node)
    ends[node] = fileNodes.length
  }
  for (const root of file?.rootNodes ?? []) visit(root, -1)

  const rest = fileNodes.flatMap((fileNode) => restPoseOf(nodes[fileNode]))
  const morphs = fileNodes.map((fileNode): MorphTargets | undefined => {
    const { mesh: meshIndex, weights } = nodes[fileNode]
    const mesh = meshIndex === undefined ? undefined : meshes[meshIndex]
    const count = mesh?.primitives?.[0]?.targets?.length ?? 0
    if (!mesh || count === 0) return undefined
    const at = rest.length
    if (at + count > MAX_VALUES) {
      const problem = `its nodes have over ${MAX_VALUES} morph weights in all. Split it into smaller models.`
      throw fileError('FILE_TOO_LARGE', { file: file!.url }, problem)
    }
    for (let i = 0; i < count; i++) rest.push(Number((weights ?? mesh.weights)?.[i]) || 0)
    return { at, names: Array.from({ length: count }, (_, i) => String(mesh.extras?.targetNames?.[i] ?? i)) }
  })

  const values = Float64Array.from(rest)
  const restMatrices = new Float64Array(fileNodes.length * MATRIX_SIZE)
  for (const [node, parent] of parents.entries()) {
    composeMatrix(values, restMatrices, node * MATRIX_SIZE, node * POSE_SIZE)
    if (parent >= 0) applyParent(restMatrices, parent * MATRIX_SIZE, restMatrices, node * MATRIX_SIZE)
  }
  const names = fileNodes.map((fileNode) => file!.nodeNames.get(fileNode)!)
  const byName = new Map<string, number>()
  for (const [node, name] of names.entries()) if (name !== '' && !byName.has(name)) byName.set(name, node)
  const joints = new Set(skins.flatMap((skin) => skin.joints ?? []))
  return {
    names,
    byName,
    parents: Int32Array.from(parents),
    ends: Int32Array.from(ends),
    isBone: Uint8Array.from(fileNodes, (fileNode) => Number(joints.has(fileNode))),
    fileNodes: Int32Array.from(fileNodes),
    morphs,
    rest: values,
    restMatrices,
  }
}

function restPoseOf({
  matrix,
  translation = [0, 0, 0],
  rotation = [0, 0, 0, 1],
  scale = [1, 1, 1],
}: GltfNode): number[] {
  // The file's matrix is 4 by 4, and Playset's leaves out the last row.
  const parts = matrix && decomposeMatrix(Float64Array.from(matrix).filter((_, i) => i % 4 < 3))
  const pose = parts
    ? [...parts.position, ...parts.quaternion, ...parts.scale]
    : [...translation, ...rotation, ...scale]
  if (pose.length === POSE_SIZE && pose.every(Number.isFinite)) return pose
  throw new Error('a node has a transform that is not made of numbers')
}
