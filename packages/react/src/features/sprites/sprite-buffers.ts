import { InstanceBuffer } from '../../engine.js'
import { APPEARANCE_SIZE, MOTION_SIZE } from './sprite-layout.js'

const PAIRS = APPEARANCE_SIZE / 2

/** The sprites of a view in painting order. A sprite's place in that order is its slot. */
export class SpriteBuffers {
  readonly motion: InstanceBuffer
  readonly appearance: InstanceBuffer
  /** The memory of `appearance` in pairs of floats, which halves the work of moving it. */
  readonly #appearancePairs: Float64Array
  /** The slots as they were before they changed places. */
  #motionCopy: Float32Array | undefined
  #appearanceCopy: Float64Array | undefined

  constructor(readonly capacity: number) {
    this.motion = new InstanceBuffer(MOTION_SIZE, capacity)
    this.appearance = new InstanceBuffer(APPEARANCE_SIZE, capacity)
    this.#appearancePairs = new Float64Array(this.appearance.array.buffer)
  }

  /**
   * Gives each slot from `start` up to `end` what slot `sources[slot]` held, unless that is -1. No source is below `start`
   * or reaches `used`.
   */
  reorder(sources: Int32Array, start: number, end: number, used: number): void {
    const { array } = this.motion
    const pairs = this.#appearancePairs
    this.#motionCopy ??= new Float32Array(array.length)
    this.#appearanceCopy ??= new Float64Array(pairs.length)
    if (start < used) {
      this.#motionCopy.set(array.subarray(start * MOTION_SIZE, used * MOTION_SIZE), start * MOTION_SIZE)
      this.#appearanceCopy.set(pairs.subarray(start * PAIRS, used * PAIRS), start * PAIRS)
    }
    gatherMotion(array, this.#motionCopy, sources, start, end)
    gatherAppearance(pairs, this.#appearanceCopy, sources, start, end)
    this.motion.noteWrittenRange(start, end)
    this.appearance.noteWrittenRange(start, end)
  }
}

// A crowd that is sorted by Y changes places all over in every frame, so these two are unrolled.

function gatherMotion(out: Float32Array, copy: Float32Array, sources: Int32Array, start: number, end: number): void {
  for (let slot = start; slot < end; slot++) {
    const from = sources[slot] * MOTION_SIZE
    if (from < 0) continue
    const to = slot * MOTION_SIZE
    out[to] = copy[from]
    out[to + 1] = copy[from + 1]
    out[to + 2] = copy[from + 2]
    out[to + 3] = copy[from + 3]
    out[to + 4] = copy[from + 4]
    out[to + 5] = copy[from + 5]
    out[to + 6] = copy[from + 6]
  }
}

function gatherAppearance(
  out: Float64Array,
  copy: Float64Array,
  sources: Int32Array,
  start: number,
  end: number,
): void {
  for (let slot = start; slot < end; slot++) {
    const from = sources[slot] * PAIRS
    if (from < 0) continue
    const to = slot * PAIRS
    out[to] = copy[from]
    out[to + 1] = copy[from + 1]
    out[to + 2] = copy[from + 2]
    out[to + 3] = copy[from + 3]
    out[to + 4] = copy[from + 4]
    out[to + 5] = copy[from + 5]
    out[to + 6] = copy[from + 6]
    out[to + 7] = copy[from + 7]
    out[to + 8] = copy[from + 8]
  }
}
