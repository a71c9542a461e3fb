import { DynamicDrawUsage, InstancedBufferAttribute } from 'three'

/** Beyond this many scattered slots, one long upload is cheaper than a call for each. */
const MAX_SCATTERED = 32

/** A few floats for each instance of a batch. Only the slots that were written are uploaded. */
export class InstanceBuffer {
  /** Replaced when the buffer grows. */
  attribute: InstancedBufferAttribute
  array: Float32Array
  /** Every slot below this was written. */
  #frontEnd = 0
  readonly #scattered = new Uint32Array(MAX_SCATTERED)
  #scatteredCount = 0
  #lastScattered = 0
  readonly #frontRange = { start: 0, count: 0 }

  constructor(
    readonly itemSize: number,
    capacity: number,
  ) {
    this.array = new Float32Array(capacity * itemSize)
    this.attribute = this.#newAttribute()
  }

  grow(capacity: number): void {
    const array = new Float32Array(capacity * this.itemSize)
    array.set(this.array)
    this.array = array
    this.attribute = this.#newAttribute()
  }

  noteWritten(slot: number): void {
    if (slot === this.#frontEnd) this.#frontEnd++
    if (slot < this.#frontEnd) return
    if (this.#scatteredCount < MAX_SCATTERED) this.#scattered[this.#scatteredCount] = slot
    this.#scatteredCount++
    this.#lastScattered = Math.max(this.#lastScattered, slot)
  }

  noteWrittenBelow(slot: number): void {
    this.#frontEnd = Math.max(this.#frontEnd, slot)
  }

  swap(a: number, b: number): void {
    const { array, itemSize } = this
    for (let i = 0; i < itemSize; i++) {
      const value = array[a * itemSize + i]
      array[a * itemSize + i] = array[b * itemSize + i]
      array[b * itemSize + i] = value
    }
    this.noteWritten(a)
    this.noteWritten(b)
  }

  /** Tells three what to upload at its next draw. */
  flush(): void {
    if (this.#frontEnd === 0 && this.#scatteredCount === 0) return
    const { attribute, itemSize } = this
    const ranges = attribute.updateRanges
    const isDense = this.#scatteredCount > MAX_SCATTERED
    let end = Math.max(this.#frontEnd, isDense ? this.#lastScattered + 1 : 0) * itemSize
    // Ranges are left over when the batch was culled. They are folded into one, or they would pile up.
    while (ranges.length > 0) {
      const { start, count } = ranges.pop()!
      end = Math.max(end, start + count)
    }
    this.#frontRange.count = end
    // WebGL reads a count of 0 as "to the end".
    if (end > 0) ranges.push(this.#frontRange)
    for (let i = 0; !isDense && i < this.#scatteredCount; i++) {
      if (this.#scattered[i] * itemSize >= end) attribute.addUpdateRange(this.#scattered[i] * itemSize, itemSize)
    }
    attribute.needsUpdate = true
    this.#frontEnd = this.#scatteredCount = this.#lastScattered = 0
  }

  #newAttribute(): InstancedBufferAttribute {
    return new InstancedBufferAttribute(this.array, this.itemSize).setUsage(DynamicDrawUsage)
  }
}
