import type { Clip } from '../../../engine.js'

/** The morph targets of one node's mesh. */
export interface MorphTargets {
  /** As the file names them. One with no name has its number. */
  readonly names: readonly string[]
  /** Where their weights start among the values of a pose. */
  readonly at: number
}

/**
 * The nodes of a glTF model, bones and others alike. They are numbered depth first, so a node comes after its parent and
 * is followed by all that is below it.
 */
export interface Skeleton {
  /** `''` for a node that has no name. */
  readonly names: readonly string[]
  /** The first node of each name. */
  readonly byName: ReadonlyMap<string, number>
  /** -1 for a node at the top. */
  readonly parents: Int32Array
  /** For each node, the first number that is not below it. */
  readonly ends: Int32Array
  /** Whether each node is a joint of a skin. */
  readonly isBone: Uint8Array
  /** The index of each node in its file. */
  readonly fileNodes: Int32Array
  readonly morphs: readonly (MorphTargets | undefined)[]
  /** The values of the pose at rest: `POSE_SIZE` for each node, relative to its parent, and then the morph weights. */
  readonly rest: Float64Array
  /** The matrix of each node at rest, in the model's space. */
  readonly restMatrices: Float64Array
}

/** The keys of one property of one node. */
export interface Track {
  readonly path: 'translation' | 'rotation' | 'scale' | 'weights'
  /** Where its `width` numbers go among the values of a pose. */
  readonly at: number
  readonly width: number
  readonly interpolation: 'LINEAR' | 'STEP' | 'CUBICSPLINE'
  /** In seconds. Tracks often share one array. */
  readonly times: Float32Array
  /** One value for each time. With `CUBICSPLINE` each has its in-tangent before it and its out-tangent after it. */
  readonly keys: Float32Array
}

/** A clip of a glTF model. */
export interface SkeletonClip extends Clip {
  /** The nodes that it moves. */
  readonly skeleton: Skeleton
  /** The tracks of each node, by its number. */
  readonly tracks: readonly (readonly Track[])[]
}

/** Where each property starts within a node's `POSE_SIZE` values, and how many it has. */
export const CHANNELS = {
  translation: { offset: 0, width: 3 },
  rotation: { offset: 3, width: 4 },
  scale: { offset: 7, width: 3 },
} as const

/** Some nodes and all that are above them, in order: what has to be worked out to place those. */
export function withAncestors({ parents }: Skeleton, nodes: Iterable<number>): Int32Array {
  const found = new Set<number>()
  for (const node of nodes)
    for (let above = node; above >= 0 && !found.has(above); above = parents[above]) found.add(above)
  return Int32Array.from(found).toSorted()
}

/** The node that a `Part` names: by its name in the file, or else as `node_` and its index there. */
export function findPartNode({ byName, fileNodes }: Skeleton, name: string): number | undefined {
  const node = byName.get(name) ?? fileNodes.indexOf(Number(/^node_(\d+)$/.exec(name)?.[1]))
  return node < 0 ? undefined : node
}
