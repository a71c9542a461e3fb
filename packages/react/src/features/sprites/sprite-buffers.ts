import { InstanceBuffer } from '../../engine.js'
import { APPEARANCE_SIZE, MOTION_SIZE } from './sprite-layout.js'

/** An instance buffer whose slots can be put into another order. */
export class SortableBuffer extends InstanceBuffer {
  /** The slots as they were before they changed places. */
  #copy: Float32Array | undefined

  /**
   * Gives each slot from `start` up to `end` what slot `sources[slot]` held, unless that is -1. No source is below `start`
   * or reaches `used`.
   */
  reorder(sources: Int32Array, start: number, end: number, used: number): void {
    const { array, itemSize } = this
    const copy = (this.#copy ??= new Float32Array(array.length))
    if (start < used) copy.set(array.subarray(start * itemSize, used * itemSize), start * itemSize)
    for (let slot = start; slot < end; slot++) {
      const from = sources[slot] * itemSize
      if (from < 0) continue
      const to = slot * itemSize
      for (let i = 0; i < itemSize; i++) array[to + i] = copy[from + i]
    }
    this.noteWrittenRange(start, end)
  }
}

/** The sprites of a view in painting order. A sprite's place in that order is its slot. */
export class SpriteBuffers {
  readonly motion: SortableBuffer
  readonly appearance: SortableBuffer

  constructor(readonly capacity: number) {
    this.motion = new SortableBuffer(MOTION_SIZE, capacity)
    this.appearance = new SortableBuffer(APPEARANCE_SIZE, capacity)
  }
}
