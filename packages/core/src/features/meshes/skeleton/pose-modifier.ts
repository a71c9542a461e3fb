import type { Component, EntityContext } from '../../../engine.js'
import type { SkeletonPose } from './pose.js'
import type { Skeleton } from './skeleton.js'

/** What a `PoseModifier` is told of the entity that has its component. */
export interface ModifierContext extends EntityContext {
  /** The entity's index, for reading columns. */
  readonly index: number
  readonly skeleton: Skeleton
  /** The node that the entity stands for as a `Part`, or -1 where it is the model's own entity. */
  readonly node: number
  /** Gives the node of a name. For a name that the model lacks it reports an error, and gives `undefined`. */
  readonly findNode: (name: string) => number | undefined
  /** Reports why the modifier cannot work, as `INVALID_RIG`, once for a whole crowd. End it with the fix. `bind` can return the result. */
  readonly report: (problem: string) => undefined
}

/** A modifier on one entity. A pose must depend on nothing but the numbers that `read` gives. */
export interface BoundModifier {
  /** The nodes that `apply` reads or moves. */
  readonly nodes: readonly number[]
  /** How many numbers `read` writes. */
  readonly size: number
  /** Copies numbers from the fields of components. Frames blend those of the last two ticks. */
  read(out: Float64Array): void
  apply(pose: SkeletonPose, values: Float64Array): void
}

/** Changes a glTF model's pose after its clips and the Transforms of its parts, in the simulation and as it is drawn. */
export interface PoseModifier {
  /** Lower ones apply first, and equal ones from the top of the skeleton down. Default 0. */
  readonly order?: number
  /** The fields whose change has `bind` called again. */
  readonly rebindOn?: readonly string[]
  /** Called between ticks, once the model has loaded and whenever its parts change. `undefined` leaves the pose alone. */
  bind(context: ModifierContext): BoundModifier | undefined
}

/** A component with what it does to a pose. */
export interface ModifierKind {
  readonly component: Component
  readonly modifier: PoseModifier
}
