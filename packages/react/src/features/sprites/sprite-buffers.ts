import { InstanceBuffer } from '../../engine.js'
import { APPEARANCE_SIZE, MOTION_SIZE } from './sprite-layout.js'

/** An instance buffer whose slots can be put into another order. */
export class SortableBuffer extends InstanceBuffer {
  /** The slots as they were before they began to change places. */
  #copy: Float32Array | undefined

  /** Copies the slots from `start` up to `end`, for `move` to read. */
  beginMoves(start: number, end: number): void {
    const { array, itemSize } = this
    if (this.#copy?.length !== array.length) this.#copy = new Float32Array(array.length)
    if (start < end) this.#copy.set(array.subarray(start * itemSize, end * itemSize), start * itemSize)
  }

  /** Writes what one slot held at `beginMoves` to another. The caller notes it as written. */
  move(from: number, to: number): void {
    const { array, itemSize } = this
    const copy = this.#copy!
    for (let i = 0; i < itemSize; i++) array[to * itemSize + i] = copy[from * itemSize + i]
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
