import type { IndexSet, Vec3 } from '#core'
import type { TickPoses } from './pose-table.js'

/**
 * Where each entity is drawn in this frame, between the last two ticks. Indices are entity indices. A drawer of a few
 * objects asks `hasMoved` and `copyMatrix`. A drawer of thousands uploads the `ticks` of what has `changed`, and blends them
 * by `lag` in its vertex shader, as an `Instancer` does.
 */
export interface FramePoses {
  /** The world matrix that an entity is drawn with, as `MATRIX_SIZE` numbers. The next call overwrites the array. */
  matrixAt(index: number): Float64Array
  /** Writes that matrix into the `elements` of a three.js `Matrix4`. */
  copyMatrix(index: number, elements: number[]): void
  /** Whether its matrix or its visibility may differ from the last frame's. */
  hasMoved(index: number): boolean
  /** Whether that holds for any entity. */
  readonly hasAnyMoved: boolean
  /**
   * Whether it is not to be drawn: it is on a layer that this view does not see, or it or an ancestor is suspended or was
   * given to `setCulled` or `setTooNear`.
   */
  isHidden(index: number): boolean
  /** Like `isHidden`, but `setTooNear` does not count. It is for what acts on the rest of the scene, such as a light. */
  isAbsent(index: number): boolean
  /** Whether Suspense or Activity hides it, itself or through an ancestor. */
  isSuspended(index: number): boolean
  /** The layer that it is on: its own, or else its nearest ancestor's, or else `default`. */
  layerAt(index: number): string
  /** Nonzero for each index for which `isHidden` holds. It is replaced as the world grows. */
  readonly hidden: Uint8Array

  /** The world poses at the last two ticks. */
  readonly ticks: TickPoses
  /** How far this frame is from the last tick back to the one before, from 0 to 1. */
  readonly lag: number
  /**
   * The entities whose `ticks` or visibility changed since the last frame, so mostly none in a frame between two ticks.
   * Where an entity's flags are `ONLY_POSITION`, only its position and shift did. See also `TURNED`.
   */
  readonly changed: IndexSet

  /** Takes up what was written to Transforms since the frame began, as by a camera controller. Cheap to repeat. */
  update(): void
  /**
   * Draws an entity as though its parent had this world matrix, given as the `elements` of a `Matrix4`, until it is called
   * again. Its descendants follow. Call it from a drawer whose `order` is below that of those which draw them.
   */
  setParentMatrix(index: number, elements: readonly number[] | undefined): void
  /** Like `setParentMatrix`, but draws the entity and its descendants this far, in world space, from where they are. */
  setOffset(index: number, offset: Readonly<Vec3> | undefined): void
  /** Hides an entity and its descendants in this view, or shows them again, from the next `update` on. */
  setCulled(index: number, isCulled: boolean): void
  /** Puts an entity on a layer, with those descendants that have none of their own, from the next `update` on. */
  setLayer(index: number, layer: string | undefined): void
  /** Like `setCulled`, for what the camera is inside of. Neither undoes the other, and this one leaves lights on. */
  setTooNear(index: number, isTooNear: boolean): void
}
