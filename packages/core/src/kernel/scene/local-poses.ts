import type { Table } from '../ecs/table.js'
import type { Hierarchy } from './hierarchy.js'
import { applyParent, composeMatrix, MATRIX_SIZE, POSE_SIZE } from '../../base/math/matrix.js'

/** Reads Transforms straight from their columns, and resolves them through the hierarchy. */
export class LocalPoses {
  /** In the order of a pose. Call `refreshQuaternion` before reading a row. */
  readonly columns: readonly Float64Array[]
  readonly refreshQuaternion: (index: number) => void
  readonly #pose = new Float64Array(POSE_SIZE)
  readonly #parent = new Float64Array(MATRIX_SIZE)

  constructor(
    transforms: Table,
    private readonly hierarchy: Hierarchy,
  ) {
    this.columns = ['position', 'quaternion', 'scale'].flatMap((field) => transforms.numbers(field))
    this.refreshQuaternion = transforms.slotNamed.get('quaternion')!.refresh!
  }

  /** Writes an entity's pose, relative to its parent, at `at`. */
  read(index: number, out: Float64Array, at: number): void {
    this.refreshQuaternion(index)
    const columns = this.columns
    for (let i = 0; i < POSE_SIZE; i++) out[at + i] = columns[i][index]
  }

  /** Writes an entity's matrix, relative to its parent, at the start of `out`. */
  localMatrix(index: number, out: Float64Array): Float64Array {
    this.read(index, this.#pose, 0)
    composeMatrix(this.#pose, out, 0)
    return out
  }

  /** Writes an entity's world matrix at the start of `out`. */
  worldMatrix(index: number, out: Float64Array): Float64Array {
    this.localMatrix(index, out)
    for (let above = this.hierarchy.parent(index); above >= 0; above = this.hierarchy.parent(above)) {
      applyParent(this.localMatrix(above, this.#parent), 0, out, 0)
    }
    return out
  }
}
