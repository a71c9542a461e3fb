import type { Skeleton } from '#core'
import type { PoseInput } from '#core/features/meshes/skeleton/pose-input.js'
import type { GltfSource } from './gltf-source.js'
import type { MorphWeight } from './morph-weights.js'

/** How one entity's model looks, apart from its pose. Nodes are numbered as in the drawn model's own skeleton. */
export interface Appearance {
  /** The index of the entity whose `Material` applies to a node's meshes, or `undefined` where they are hidden. */
  readonly styleOwnerOf: (node: number) => number | undefined
  readonly isVisible: boolean
  readonly morphWeights: readonly MorphWeight[]
}

/** One entity's posed model, in a batch or as objects of its own. */
export interface Drawing {
  readonly source: GltfSource
  /** The skeleton whose poses it follows. For a level of detail that is another than its own. */
  readonly posed: Skeleton
  /** The next `follow` has a new pose. */
  setAppearance(appearance: Appearance): void
  /** Called in each frame in which the entity can be seen. */
  follow(input: PoseInput, hasNewPose: boolean): void
  /** Called in each of the others. */
  hide?(): void
  dispose(): void
}
