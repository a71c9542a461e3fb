import { DynamicDrawUsage, InstancedInterleavedBuffer } from 'three'
import { LOOK_SIZE, SPOT_SIZE } from './sprite-layout.js'

/** A few floats per sprite, of which the span that was written is uploaded. */
export class SpanBuffer {
  readonly array: Float32Array
  readonly buffer: InstancedInterleavedBuffer
  /** Where rows wait while they change places. */
  #spare: Float32Array | undefined
  #first = Infinity
  #last = -1
  readonly #range = { start: 0, count: 0 }

  constructor(capacity: number, itemSize: number) {
    this.array = new Float32Array(capacity * itemSize)
    this.buffer = new InstancedInterleavedBuffer(this.array, itemSize).setUsage(DynamicDrawUsage)
  }

  /** Both ends are included. */
  noteWritten(first: number, last: number): void {
    if (first < this.#first) this.#first = first
    if (last > this.#last) this.#last = last
  }

  /** Keeps the rows from `start` up to `end` for `recall`. */
  remember(start: number, end: number): void {
    const { stride } = this.buffer
    this.#spare ??= new Float32Array(this.array.length)
    if (start < end) this.#spare.set(this.array.subarray(start * stride, end * stride), start * stride)
  }

  /** Writes the row that was remembered at one slot to another. */
  recall(from: number, to: number): void {
    const { array } = this
    const { stride } = this.buffer
    const spare = this.#spare!
    for (let i = 0; i < stride; i++) array[to * stride + i] = spare[from * stride + i]
  }

  flush(): void {
    if (this.#last < 0) return
    const { buffer } = this
    const range = this.#range
    // A range is left over where the last frame was not rendered.
    if (buffer.updateRanges.pop())
      this.noteWritten(range.start / buffer.stride, (range.start + range.count) / buffer.stride - 1)
    range.start = this.#first * buffer.stride
    range.count = (this.#last + 1) * buffer.stride - range.start
    buffer.updateRanges.push(range)
    buffer.needsUpdate = true
    this.#first = Infinity
    this.#last = -1
  }
}

/** The sprites of a view in painting order. A sprite's place in it is its slot. */
export class SpriteBuffers {
  readonly spots: SpanBuffer
  readonly looks: SpanBuffer

  constructor(readonly capacity: number) {
    this.spots = new SpanBuffer(capacity, SPOT_SIZE)
    this.looks = new SpanBuffer(capacity, LOOK_SIZE)
  }
}
