import { invertMatrix, MATRIX_SIZE, type Entity, type SavedRows } from '../../../engine.js'
import type { GltfOutline } from '../gltf-outline.js'
import type { BoundModifier } from './pose-modifier.js'
import type { Skeleton } from './skeleton.js'
import type { TickValues } from './tick-values.js'

/** A `Part` with the node that it names. */
export interface RigPart {
  readonly entity: Entity
  readonly index: number
  readonly node: number
  /** Its Transform: position, quaternion and scale. */
  readonly transform: TickValues
}

export interface RigModifier {
  readonly index: number
  readonly bound: BoundModifier
  readonly values: TickValues
  /** Of its component. */
  readonly savedRows: SavedRows
}

/** One entity's model, with the parts and modifiers that it has. It is replaced when those change. */
export interface Rig {
  /** The index of the model's entity. */
  readonly index: number
  readonly skeleton: Skeleton
  /** The `node` of its `MeshRenderer`. */
  readonly piece: string
  /** Takes the scene into the space of that node at rest, where it names one. */
  readonly origin: Float64Array | undefined
  /** From the top of the skeleton down. */
  readonly parts: readonly RigPart[]
  /** In the order they apply. */
  readonly modifiers: readonly RigModifier[]
  /** All that the parts and modifiers need to have worked out. */
  readonly nodes: Int32Array
}

/** The rig of a model that has no parts or modifiers. */
export function bareRig(index: number, outline: GltfOutline, piece: string): Rig {
  const { skeleton } = outline
  const node = outline.findNode(piece)
  const matrix =
    node === undefined ? undefined : skeleton.restMatrices.slice(node * MATRIX_SIZE, (node + 1) * MATRIX_SIZE)
  const origin = matrix && invertMatrix(matrix) ? matrix : undefined
  return { index, skeleton, piece, origin, parts: [], modifiers: [], nodes: new Int32Array(0) }
}

/** A world's rigs, for its views. */
export interface CurrentRigs {
  /** Goes up whenever a rig comes, goes or is replaced. */
  readonly version: number
  /** By the index of the model's entity. */
  readonly byModel: ReadonlyMap<number, Rig>
}
