import { determinant, grown, MATRIX_SIZE, ONLY_POSITION } from '#core'
import type { View } from '../view/view.js'
import type { Batch, SlotMap } from './batch.js'
import type { Look } from './look.js'

/** Keeps each entity of one drawer in the batch that its look, its visibility and its pose call for. */
export class Instancer<B extends Batch = Batch> implements SlotMap {
  slots: Int32Array = new Int32Array(0)
  // By entity index.
  readonly #looks: (Look<B> | undefined)[] = []
  readonly #batches: (B | undefined)[] = []
  readonly #isVisible: boolean[] = []

  constructor(
    private readonly view: View,
    /** Writes all that an instance has besides its matrix. */
    private readonly describe: (index: number, batch: B) => void,
  ) {}

  /** Says how an entity looks now; `undefined` when it is no longer this drawer's. */
  assign(index: number, look: Look<B> | undefined, isVisible: boolean): void {
    while (this.#looks.length <= index) {
      this.#looks.push(undefined)
      this.#batches.push(undefined)
      this.#isVisible.push(false)
    }
    this.slots = grown(this.slots, index + 1)
    look = this.view.restyler?.restyle(index, look) ?? look
    const previous = this.#looks[index]
    if (previous) previous.users--
    if (look) look.users++
    this.#looks[index] = look
    this.#isVisible[index] = isVisible
    const batch = this.#batches[index]
    if (this.#place(index) === batch && batch) this.describe(index, batch)
  }

  /** Copies in the poses that changed in this frame. */
  followPoses(): void {
    const { moved, matrices, hidden } = this.view.poses
    const batches = this.#batches
    for (let i = 0, { items, size, flags } = moved; i < size; i++) {
      const index = items[i]
      if (index >= batches.length) continue
      const batch = hidden[index] === 0 ? batches[index] : undefined
      const from = index * MATRIX_SIZE
      if (batch && flags[index] === ONLY_POSITION) batch.setTranslation(index, matrices, from)
      else if (!batch?.setMatrix(index, matrices, from) && this.#looks[index]) this.#place(index)
    }
  }

  #place(index: number): B | undefined {
    const { poses } = this.view
    const look = this.#looks[index]
    let batch: B | undefined
    if (look && this.#isVisible[index] && !poses.isHidden(index)) {
      const side = determinant(poses.matrices, index * MATRIX_SIZE) < 0 ? 1 : 0
      batch = look.batches[side] ?? this.#addBatch(look, side)
    }
    if (batch !== this.#batches[index]) this.#move(index, batch)
    return batch
  }

  #move(index: number, batch: B | undefined): void {
    this.#batches[index]?.remove(index)
    this.#batches[index] = batch
    if (!batch) return
    batch.add(index)
    batch.setMatrix(index, this.view.poses.matrices, index * MATRIX_SIZE)
    this.describe(index, batch)
  }

  #addBatch(look: Look<B>, side: number): B {
    const batch = look.createBatch(this.view.root, this, side === 1)
    batch.setModel(look.model)
    return (look.batches[side] = batch)
  }
}
