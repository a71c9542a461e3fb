import type { Frustum } from 'three'
import type { FlatQueue } from '../flat/flat-queue.js'
import { AttributeViews } from './attribute-views.js'
import type { Batch } from './batch.js'
import { BoundsTree } from './bounds-tree.js'
import { InstanceBuffer } from './instance-buffer.js'
import type { SlotRanges } from './slot-ranges.js'

interface CopiedBuffer {
  readonly source: InstanceBuffer
  readonly copy: InstanceBuffer
  /** That of the source's attribute when it was last copied. */
  version: number
  /** How many slots had the same floats then, if all did, and otherwise 0. No order changes such a copy. */
  uniformCount: number
}

/** Where culling has left nothing out, changed instances are drawn whole this many times before their bounds are worked out. */
const DRAWS_UNCULLED = 8

/** A copy of a batch's instances, in the order of a `FlatQueue`. A place is a position in that order. */
export class SortedInstances {
  readonly views: AttributeViews
  count = 0
  readonly matrices: InstanceBuffer
  readonly shifts: InstanceBuffer
  readonly stretches: InstanceBuffer
  readonly #buffers: readonly CopiedBuffer[]
  /** The batch's slot for each place. */
  readonly #slots: Int32Array
  readonly #tree: BoundsTree
  #isFitted = false
  #drawsUntilFit = 0

  constructor(
    private readonly batch: Batch,
    sources: Readonly<Record<string, InstanceBuffer>>,
  ) {
    const capacity = batch.owners.length
    const copies: Record<string, InstanceBuffer> = {}
    this.#buffers = Object.entries(sources).map(([name, source]) => {
      copies[name] = new InstanceBuffer(source.itemSize, capacity)
      return { source, copy: copies[name], version: -1, uniformCount: 0 }
    })
    this.views = new AttributeViews(
      Object.fromEntries(Object.entries(copies).map(([name, { attribute }]) => [name, attribute])),
    )
    this.matrices = copies.instanceMatrix
    this.shifts = copies.instanceShift
    this.stretches = new InstanceBuffer(1, capacity)
    this.#slots = new Int32Array(capacity)
    this.#tree = new BoundsTree(capacity)
  }

  /** Copies the buffers that have changed, and all of them if the order has. */
  follow({ sorted, count }: FlatQueue): void {
    const { batch } = this
    const slots = this.#slots
    let isReordered = count !== this.count
    for (let place = 0; place < count; place++) {
      const slot = batch.slotOf(sorted[place])
      if (slot !== slots[place]) isReordered = true
      slots[place] = slot
    }
    this.count = count
    for (let i = 0; i < this.#buffers.length; i++) {
      const buffer = this.#buffers[i]
      const { source, copy } = buffer
      const isSame = buffer.version === source.attribute.version
      if (isSame && (!isReordered || batch.count <= buffer.uniformCount)) continue
      buffer.version = source.attribute.version
      buffer.uniformCount = isUniform(source, batch.count) ? batch.count : 0
      if (buffer.uniformCount > 0) copy.array.set(source.array.subarray(0, batch.count * source.itemSize))
      else gather(source, copy, slots, count)
      copy.noteWrittenRange(0, buffer.uniformCount || count)
      copy.flush()
    }
    this.#isFitted = false
  }

  /** Adds the places that may show in a frustum. Their bounds are worked out only once some are out of sight. */
  findVisible(frustum: Frustum, modelRadius: number, ranges: SlotRanges): void {
    const { poses } = this.batch
    const isPutOff = !this.#isFitted && this.#drawsUntilFit > 0
    if (isPutOff) this.#drawsUntilFit--
    if (isPutOff || poses.tree.isInside(frustum)) return ranges.add(0, this.count)
    if (!this.#isFitted) {
      this.#isFitted = true
      this.#drawsUntilFit = DRAWS_UNCULLED
      gather(poses.stretches, this.stretches, this.#slots, this.count)
      this.#tree.invalidateRange(0, this.#slots.length)
      this.#tree.refit(this)
    }
    this.#tree.findVisible(frustum, modelRadius, ranges)
    if (ranges.count === 0 || ranges.ends[0] - ranges.starts[0] < this.count) this.#drawsUntilFit = 0
  }
}

function isUniform({ array, itemSize }: InstanceBuffer, count: number): boolean {
  for (let at = itemSize, end = count * itemSize; at < end; at++) if (array[at] !== array[at - itemSize]) return false
  return true
}

/** This runs over a moving crowd in every tick, so it moves floats in pairs where it can. */
function gather(source: InstanceBuffer, copy: InstanceBuffer, slots: Int32Array, count: number): void {
  const { itemSize } = source
  if (itemSize % 4 === 0) {
    gatherPairs(new Float64Array(source.array.buffer), new Float64Array(copy.array.buffer), itemSize / 2, slots, count)
    return
  }
  const from = source.array
  const to = copy.array
  for (let item = 0; item < itemSize; item++) {
    for (let place = 0; place < count; place++) to[place * itemSize + item] = from[slots[place] * itemSize + item]
  }
}

function gatherPairs(from: Float64Array, to: Float64Array, size: number, slots: Int32Array, count: number): void {
  for (let place = 0, at = 0; place < count; place++) {
    for (let source = slots[place] * size, end = at + size; at < end; at += 2, source += 2) {
      to[at] = from[source]
      to[at + 1] = from[source + 1]
    }
  }
}
