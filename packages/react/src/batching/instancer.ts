import { determinant, grown, MATRIX_SIZE } from '#core'
import type { Model } from '../mesh/model.js'
import { ONLY_POSITION } from '../view/pose-history.js'
import type { View } from '../view/view.js'
import { Batch, type SlotMap } from './batch.js'

/** What some entities are drawn as. */
export class Look {
  /** The entities that have it, drawn or not. */
  users = 0
  model: Model | undefined
  /** Upright instances, then mirrored ones, whose faces wind the other way and so need a draw of their own. */
  readonly batches: [Batch | undefined, Batch | undefined] = [undefined, undefined]

  setModel(model: Model): void {
    this.model = model
    for (const batch of this.batches) batch?.setModel(model)
  }

  flush(): void {
    this.batches[0]?.flush()
    this.batches[1]?.flush()
  }

  dispose(): void {
    for (const batch of this.batches) batch?.dispose()
  }
}

/** Keeps each entity of one drawer in the batch that its look, its visibility and its pose call for. */
export class Instancer implements SlotMap {
  slots: Int32Array = new Int32Array(0)
  // By entity index.
  readonly #looks: (Look | undefined)[] = []
  readonly #batches: (Batch | undefined)[] = []
  readonly #isVisible: boolean[] = []

  constructor(
    private readonly view: View,
    /** Writes all that an instance has besides its matrix. */
    private readonly describe: (index: number, batch: Batch) => void,
  ) {}

  /** Says how an entity looks now; `undefined` when it is no longer this drawer's. */
  assign(index: number, look: Look | undefined, isVisible: boolean): void {
    while (this.#looks.length <= index) {
      this.#looks.push(undefined)
      this.#batches.push(undefined)
      this.#isVisible.push(false)
    }
    this.slots = grown(this.slots, index + 1)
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

  #place(index: number): Batch | undefined {
    const { poses } = this.view
    const look = this.#looks[index]
    let batch: Batch | undefined
    if (look && this.#isVisible[index] && !poses.isHidden(index)) {
      const side = determinant(poses.matrices, index * MATRIX_SIZE) < 0 ? 1 : 0
      batch = look.batches[side] ?? this.#addBatch(look, side)
    }
    if (batch !== this.#batches[index]) this.#move(index, batch)
    return batch
  }

  #move(index: number, batch: Batch | undefined): void {
    this.#batches[index]?.remove(index)
    this.#batches[index] = batch
    if (!batch) return
    batch.add(index)
    batch.setMatrix(index, this.view.poses.matrices, index * MATRIX_SIZE)
    this.describe(index, batch)
  }

  #addBatch(look: Look, side: number): Batch {
    const batch = new Batch(this.view.root, this, side === 1)
    batch.setModel(look.model)
    return (look.batches[side] = batch)
  }
}
