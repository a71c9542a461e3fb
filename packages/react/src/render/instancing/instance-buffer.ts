import {
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
} from 'three'

/** Beyond this many scattered slots, one long upload of a buffer is cheaper than a call for each. */
const maxScattered = (capacity: number): number => Math.max(32, capacity >> 8)

/** An entry of three's `updateRanges`, in floats. */
interface UpdateRange {
  start: number
  count: number
}

/**
 * A few floats for each instance of a draw call. Write to `array`, note which slots you wrote, and `flush` once in each
 * frame: only those slots are uploaded.
 */
export class InstanceBuffer {
  /** All the floats of a slot as one shader attribute. Replaced when the buffer grows. */
  attribute: InstancedBufferAttribute
  /** `itemSize` floats for each slot. Replaced when the buffer grows. */
  array: Float32Array
  /** What the attributes from `slice` share, once there are any. */
  #interleaved: InstancedInterleavedBuffer | undefined
  /** The slots to upload are one span, from its start up to its end, and some scattered ones. */
  #spanStart = 0
  #spanEnd = 0
  #scattered: Uint32Array
  /** It counts on beyond the length of `#scattered`. Then everything from the lowest to the highest is uploaded. */
  #scatteredCount = 0
  #lowestScattered = 0
  #highestScattered = 0
  /** Reused, so that a frame makes no garbage. */
  readonly #attributeRange: UpdateRange = { start: 0, count: 0 }
  readonly #interleavedRange: UpdateRange = { start: 0, count: 0 }

  constructor(
    /** The number of floats in each slot. */
    readonly itemSize: number,
    capacity: number,
  ) {
    this.array = new Float32Array(capacity * itemSize)
    this.#scattered = new Uint32Array(maxScattered(capacity))
    this.attribute = this.#newAttribute()
  }

  /**
   * Some floats of each slot as a shader attribute: `size` of them, from `offset`. The first instance that is drawn reads
   * `firstSlot`, which lets several draw calls share one buffer. Ask again after the buffer has grown.
   */
  slice(offset: number, size: number, firstSlot: number = 0): InterleavedBufferAttribute {
    this.#interleaved ??= new InstancedInterleavedBuffer(this.array, this.itemSize).setUsage(DynamicDrawUsage)
    return new InterleavedBufferAttribute(this.#interleaved, size, firstSlot * this.itemSize + offset)
  }

  /** Makes room for this many slots, and keeps what was written. Geometries then need the new attributes. */
  grow(capacity: number): void {
    const array = new Float32Array(capacity * this.itemSize)
    array.set(this.array)
    this.array = array
    this.attribute = this.#newAttribute()
    this.#interleaved = undefined
    // A new attribute is uploaded whole.
    this.#scattered = new Uint32Array(maxScattered(capacity))
    this.#scatteredCount = 0
  }

  /** Has the next `flush` upload a slot. */
  noteWritten(slot: number): void {
    if (slot === this.#spanEnd) this.#spanEnd++
    if (slot < this.#spanEnd && slot >= this.#spanStart) return
    const count = this.#scatteredCount++
    if (count < this.#scattered.length) this.#scattered[count] = slot
    if (count === 0 || slot < this.#lowestScattered) this.#lowestScattered = slot
    if (count === 0 || slot > this.#highestScattered) this.#highestScattered = slot
  }

  /** Has the next `flush` upload the slots from `start` up to, but not including, `end`. */
  noteWrittenRange(start: number, end: number): void {
    if (start >= end) return
    if (this.#spanEnd === 0 || start < this.#spanStart) this.#spanStart = start
    if (end > this.#spanEnd) this.#spanEnd = end
  }

  /** Copies the floats of one slot to another, and notes that as written. */
  copy(from: number, to: number): void {
    const { array, itemSize } = this
    for (let i = 0; i < itemSize; i++) array[to * itemSize + i] = array[from * itemSize + i]
    this.noteWritten(to)
  }

  /** Fills the slots from `start` on with what is now in `slots`, in that order, and notes them as written. */
  gather(start: number, slots: ArrayLike<number>): void {
    const { array, itemSize } = this
    const gathered = new Float32Array(slots.length * itemSize)
    for (let i = 0, at = 0; i < slots.length; i++) {
      for (let from = slots[i] * itemSize, end = from + itemSize; from < end; from++) gathered[at++] = array[from]
    }
    array.set(gathered, start * itemSize)
    this.noteWrittenRange(start, start + slots.length)
  }

  /** Tells three.js what to upload at its next draw. */
  flush(): void {
    if (this.#spanEnd === 0 && this.#scatteredCount === 0) return
    if (this.#scatteredCount > this.#scattered.length) {
      this.noteWrittenRange(this.#lowestScattered, this.#highestScattered + 1)
      this.#scatteredCount = 0
    }
    this.#requestUpload(this.attribute, this.#attributeRange)
    if (this.#interleaved) this.#requestUpload(this.#interleaved, this.#interleavedRange)
    this.#spanStart = 0
    this.#spanEnd = 0
    this.#scatteredCount = 0
  }

  #requestUpload(target: InstancedBufferAttribute | InstancedInterleavedBuffer, span: UpdateRange): void {
    const { itemSize } = this
    const ranges = target.updateRanges
    let start = this.#spanStart * itemSize
    let end = this.#spanEnd * itemSize
    // Ranges are left over when the last frame did not draw the buffer. They join the span, or they would pile up.
    while (ranges.length > 0) {
      const leftOver = ranges.pop()!
      if (end === 0 || leftOver.start < start) start = leftOver.start
      end = Math.max(end, leftOver.start + leftOver.count)
    }
    span.start = start
    span.count = end - start
    // WebGL reads a count of 0 as "to the end".
    if (span.count > 0) ranges.push(span)
    for (let i = 0; i < this.#scatteredCount; i++) {
      const at = this.#scattered[i] * itemSize
      if (at < start || at >= end) target.addUpdateRange(at, itemSize)
    }
    target.needsUpdate = true
  }

  #newAttribute(): InstancedBufferAttribute {
    return new InstancedBufferAttribute(this.array, this.itemSize).setUsage(DynamicDrawUsage)
  }
}
