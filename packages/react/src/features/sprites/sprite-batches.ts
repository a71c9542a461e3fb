import { grown, MATRIX_SIZE } from '#core'
import type { View } from '../../engine.js'
import type { DrawOrder } from './draw-order.js'
import { FrameTable } from './frame-table.js'
import { SpriteBuffers } from './sprite-buffers.js'
import { LOOK_SIZE, SPOT_SIZE } from './sprite-layout.js'
import { TRAITS_SIZE, type SpriteRows } from './sprite-rows.js'
import { SpriteRun } from './sprite-run.js'

const STYLE = 10

/** Lays sprites out in their buffers, and cuts the order into as few draw calls as their images and the layers allow. */
export class SpriteBatches {
  readonly table = new FrameTable()
  buffers = new SpriteBuffers(0)
  /** The entity index in each slot, up to `count`. */
  owners: Uint32Array = new Uint32Array(0)
  count = 0
  /** By entity index; -1 for a sprite that is not drawn. */
  slots: Int32Array = new Int32Array(0)
  readonly #runs: SpriteRun[] = []
  #runsBegun = 0

  constructor(
    private readonly view: View,
    private readonly rows: SpriteRows,
  ) {}

  makeRoom(size: number): void {
    const known = this.slots.length
    if (size > known) this.slots = grown(this.slots, size).fill(-1, known)
  }

  /** Takes a sprite out of its slot, so that the next `arrange` writes it anew. */
  vacate(index: number): void {
    this.slots[index] = -1
  }

  /** Writes all but the frame and the texture's slot. */
  write(index: number, slot: number): void {
    const m = this.view.poses.matrices
    const { traits } = this.rows
    const { spots, looks } = this.buffers
    const from = index * MATRIX_SIZE
    const look = slot * LOOK_SIZE
    const trait = index * TRAITS_SIZE
    const out = looks.array
    for (let axis = 0; axis < 3; axis++) {
      spots.array[slot * SPOT_SIZE + axis] = m[from + 9 + axis]
      out[look + axis] = m[from + axis]
      out[look + 4 + axis] = m[from + 3 + axis]
    }
    out[look + 3] = traits[trait]
    out[look + 7] = traits[trait + 1]
    out[look + 8] = traits[trait + 2]
    out[look + 9] = traits[trait + 3]
    out[look + STYLE] = traits[trait + 4] | (out[look + STYLE] & 7)
    out[look + 11] = traits[trait + 5]
    spots.noteWritten(slot, slot)
    looks.noteWritten(slot, slot)
  }

  /** `barriers` are the depths of the layers between sprites, in rising order. */
  arrange({ sorted, count, depths }: DrawOrder, barriers: readonly number[]): void {
    if (count > this.buffers.capacity) this.#grow(count)
    this.#moveToSlots(sorted, count)
    const { arts } = this.rows
    const { looks } = this.buffers
    let run: SpriteRun | undefined
    let runCount = 0
    let passed = 0
    for (let slot = 0; slot < count; slot++) {
      const index = sorted[slot]
      const art = arts[index]!
      let isCut = run === undefined
      for (; passed < barriers.length && barriers[passed] <= depths[index]; passed++) isCut = true
      if (isCut || art.run !== this.#runsBegun) {
        art.textureSlot = isCut ? -1 : run!.slotFor(art.texture!)
        if (art.textureSlot < 0) {
          run?.end(slot)
          run = this.#beginRun(runCount++, slot, depths[index])
          art.textureSlot = run.slotFor(art.texture!)
        }
        art.run = this.#runsBegun
      }
      const style = looks.array[slot * LOOK_SIZE + STYLE]
      if ((style & 7) === art.textureSlot) continue
      looks.array[slot * LOOK_SIZE + STYLE] = (style & ~7) | art.textureSlot
      looks.noteWritten(slot, slot)
    }
    run?.end(count)
    this.count = count
    for (let i = runCount; i < this.#runs.length; i++) this.#runs[i].visible = false
  }

  flush(): void {
    this.buffers.spots.flush()
    this.buffers.looks.flush()
  }

  dispose(): void {
    for (const run of this.#runs.splice(0)) run.free()
    this.table.dispose()
  }

  /** One that had a slot is copied from there, which is near by, and not gathered again from all over memory. */
  #moveToSlots(sorted: Uint32Array, count: number): void {
    const { slots, owners } = this
    let first = 0
    while (first < count && slots[sorted[first]] === first) first++
    if (first === count) return
    let last = count - 1
    while (slots[sorted[last]] === last) last--
    const { spots, looks } = this.buffers
    spots.remember(first, this.count)
    looks.remember(first, this.count)
    for (let slot = first; slot <= last; slot++) {
      const index = (owners[slot] = sorted[slot])
      const from = slots[index]
      slots[index] = slot
      if (from < 0) this.write(index, slot)
      else if (from !== slot) {
        spots.recall(from, slot)
        looks.recall(from, slot)
      }
    }
    spots.noteWritten(first, last)
    looks.noteWritten(first, last)
  }

  #beginRun(position: number, start: number, depth: number): SpriteRun {
    if (position === this.#runs.length) {
      this.view.root.add((this.#runs[position] = new SpriteRun(this.buffers, this.table.uniform, position)))
    }
    this.#runsBegun++
    this.#runs[position].begin(start, depth)
    return this.#runs[position]
  }

  #grow(count: number): void {
    this.buffers = new SpriteBuffers(Math.max(256, count * 2))
    this.owners = new Uint32Array(this.buffers.capacity)
    this.slots.fill(-1)
    for (const run of this.#runs) run.useBuffers(this.buffers)
  }
}
