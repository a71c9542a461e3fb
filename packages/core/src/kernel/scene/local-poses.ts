import type { Vec3 } from '../ecs/fields.js'
import type { Store } from '../ecs/store.js'
import type { Slot } from '../ecs/table.js'
import type { Hierarchy } from './hierarchy.js'
import { applyParent, composeMatrix, invertMatrix, MATRIX_SIZE, POSE_SIZE } from '../../base/math/matrix.js'
import { ONLY_POSITION } from './transform.js'

/** Reads Transforms straight from their columns, and resolves them through the hierarchy. */
export class LocalPoses {
  /** In the order of a pose. Call `refreshQuaternion` before reading a row. */
  readonly columns: readonly Float64Array[]
  readonly refreshQuaternion: (index: number) => void
  readonly refreshRotation: (index: number) => void
  readonly #rotation: Slot
  readonly #quaternion: Slot
  readonly #toParent = new Float64Array(MATRIX_SIZE)
  readonly #pose = new Float64Array(POSE_SIZE)
  readonly #parent = new Float64Array(MATRIX_SIZE)
  /** By entity index. */
  readonly #offsets = new Map<number, Float64Array>()

  constructor(
    private readonly transforms: Store,
    private readonly hierarchy: Hierarchy,
  ) {
    const { table } = transforms
    this.columns = ['position', 'quaternion', 'scale'].flatMap((field) => table.numbers(field))
    this.#rotation = table.slotNamed.get('rotation')!
    this.#quaternion = table.slotNamed.get('quaternion')!
    this.refreshRotation = this.#rotation.refresh!
    this.refreshQuaternion = this.#quaternion.refresh!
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
    const offset = this.#offsetOf(index)
    if (offset) applyParent(offset, 0, out, 0)
    return out
  }

  setParentOffset(index: number, matrix: Float64Array | undefined): void {
    const offset = this.#offsets.get(index)
    let same = 0
    while (offset && matrix && same < MATRIX_SIZE && offset[same] === matrix[same]) same++
    if (same === MATRIX_SIZE || offset === matrix) return
    if (!matrix) this.#offsets.delete(index)
    else if (offset) offset.set(matrix)
    else this.#offsets.set(index, matrix.slice())
    if (this.transforms.has(index)) this.transforms.markChanged(index)
  }

  hasParentOffset(index: number): boolean {
    return this.#offsetOf(index) !== undefined
  }

  #offsetOf(index: number): Float64Array | undefined {
    return this.#offsets.size > 0 ? this.#offsets.get(index) : undefined
  }

  /** Writes an entity's world matrix at the start of `out`. */
  worldMatrix(index: number, out: Float64Array): Float64Array {
    this.localMatrix(index, out)
    for (let above = this.hierarchy.parent(index); above >= 0; above = this.hierarchy.parent(above)) {
      applyParent(this.localMatrix(above, this.#parent), 0, out, 0)
    }
    return out
  }

  /** The translation of `worldMatrix`, to the last bit, for a quarter of its arithmetic. */
  worldPosition(index: number, out: Vec3): Vec3 {
    const { columns, hierarchy } = this
    let x = columns[0][index]
    let y = columns[1][index]
    let z = columns[2][index]
    if (this.#offsetOf(index)) {
      const local = this.localMatrix(index, this.#parent)
      x = local[9]
      y = local[10]
      z = local[11]
    }
    for (let above = hierarchy.parent(index); above >= 0; above = hierarchy.parent(above)) {
      const m = this.localMatrix(above, this.#parent)
      const nextX = m[0] * x + m[3] * y + m[6] * z + m[9]
      const nextY = m[1] * x + m[4] * y + m[7] * z + m[10]
      z = m[2] * x + m[5] * y + m[8] * z + m[11]
      x = nextX
      y = nextY
    }
    out.x = x
    out.y = y
    out.z = z
    return out
  }

  translate(index: number, step: Float64Array): void {
    const x = step[0]
    const y = step[1]
    const z = step[2]
    if (x === 0 && y === 0 && z === 0) return
    const { columns } = this
    const parent = this.hierarchy.parent(index)
    if (parent < 0) {
      columns[0][index] += x
      columns[1][index] += y
      columns[2][index] += z
    } else {
      const m = this.worldMatrix(parent, this.#toParent)
      const offset = this.#offsetOf(index)
      if (offset) {
        this.#parent.set(offset)
        applyParent(m, 0, this.#parent, 0)
        m.set(this.#parent)
      }
      if (!invertMatrix(m)) return
      for (let axis = 0; axis < 3; axis++) columns[axis][index] += m[axis] * x + m[3 + axis] * y + m[6 + axis] * z
    }
    this.transforms.markChanged(index, ONLY_POSITION)
  }

  markRotationChanged(index: number): void {
    const { table, changes } = this.transforms
    table.lastWritten![index] = this.#rotation.form
    if (table.refreshesEagerly) table.settle(this.#rotation, index)
    changes.mark(index, this.#rotation.bit)
  }

  markQuaternionChanged(index: number): void {
    const { table, changes } = this.transforms
    table.lastWritten![index] = this.#quaternion.form
    if (table.refreshesEagerly) table.settle(this.#quaternion, index)
    changes.mark(index)
  }
}
