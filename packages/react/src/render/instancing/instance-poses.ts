import type { Matrix4 } from 'three'
import { determinant, MATRIX_SIZE } from '#core'
import { PoseTable, type TickPoses } from '../view/pose-table.js'
import type { BoundedInstances } from './bounds-tree.js'
import { InstanceBuffer } from './instance-buffer.js'

/** Up to this many written slots are remembered one by one. */
const MAX_LISTED = 512

const oneRow = /* @__PURE__ */ new PoseTable()
const blended = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)

/** The poses of a batch's instances, by slot, as its vertex shader reads them. */
export class InstancePoses implements BoundedInstances {
  count = 0
  readonly matrices: InstanceBuffer
  /** A row of `TickPoses.shifts`, and then the ratio. */
  readonly shifts: InstanceBuffer
  readonly turns: InstanceBuffer
  /** It is never uploaded. */
  readonly stretches: InstanceBuffer
  readonly buffers: readonly InstanceBuffer[]
  /** -1 where the instances are mirrored in x. Their meshes then carry that mirror, so that three turns their faces round. */
  readonly mirror: number
  // The slots that were written in this frame.
  readonly #listed = new Uint32Array(MAX_LISTED)
  #writeCount = 0
  #lowest = 0
  #highest = 0
  #hasTurned = false

  constructor(capacity: number, isMirrored: boolean) {
    this.matrices = new InstanceBuffer(16, capacity)
    this.shifts = new InstanceBuffer(4, capacity)
    this.turns = new InstanceBuffer(4, capacity)
    this.stretches = new InstanceBuffer(1, capacity)
    this.buffers = [this.matrices, this.shifts, this.turns, this.stretches]
    this.mirror = isMirrored ? -1 : 1
  }

  /** Whether a row is mirrored as these are, and keeps its proportions between its two ticks. */
  canHold(row: number, { axes, ratios }: TickPoses): boolean {
    const isEven = ratios[row * 3] === ratios[row * 3 + 1] && ratios[row * 3] === ratios[row * 3 + 2]
    return isEven && determinant(axes, row * 9) < 0 === this.mirror < 0
  }

  /** Copies in a row of `ticks`. It is unrolled, as it runs for every moving instance in every tick. */
  set(slot: number, row: number, ticks: TickPoses): void {
    const { mirror } = this
    const { axes, turns } = ticks
    const from = row * 9
    const xx = axes[from]
    const xy = axes[from + 1]
    const xz = axes[from + 2]
    const yx = axes[from + 3]
    const yy = axes[from + 4]
    const yz = axes[from + 5]
    const zx = axes[from + 6]
    const zy = axes[from + 7]
    const zz = axes[from + 8]
    const at = slot * 16
    const matrices = this.matrices.array
    matrices[at] = xx * mirror
    matrices[at + 1] = xy
    matrices[at + 2] = xz
    matrices[at + 4] = yx * mirror
    matrices[at + 5] = yy
    matrices[at + 6] = yz
    matrices[at + 8] = zx * mirror
    matrices[at + 9] = zy
    matrices[at + 10] = zz
    matrices[at + 15] = 1
    const ownTurns = this.turns.array
    ownTurns[slot * 4] = turns[row * 4]
    ownTurns[slot * 4 + 1] = turns[row * 4 + 1] * mirror
    ownTurns[slot * 4 + 2] = turns[row * 4 + 2] * mirror
    ownTurns[slot * 4 + 3] = turns[row * 4 + 3]
    const ratio = ticks.ratios[row * 3]
    this.shifts.array[slot * 4 + 3] = ratio
    // The sum of all squares bounds the stretch in any direction, shear included.
    const stretch = xx * xx + xy * xy + xz * xz + (yx * yx + yy * yy + yz * yz) + (zx * zx + zy * zy + zz * zz)
    this.stretches.array[slot] = ratio > 1 ? stretch * ratio * ratio : stretch
    this.#hasTurned = true
    this.setPosition(slot, row, ticks)
  }

  /** `set`, where only the position and the shift have changed. */
  setPosition(slot: number, row: number, { positions, shifts }: TickPoses): void {
    const matrices = this.matrices.array
    const ownShifts = this.shifts.array
    matrices[slot * 16 + 12] = positions[row * 3] * this.mirror
    matrices[slot * 16 + 13] = positions[row * 3 + 1]
    matrices[slot * 16 + 14] = positions[row * 3 + 2]
    ownShifts[slot * 4] = shifts[row * 3] * this.mirror
    ownShifts[slot * 4 + 1] = shifts[row * 3 + 1]
    ownShifts[slot * 4 + 2] = shifts[row * 3 + 2]
    const count = this.#writeCount++
    if (count < MAX_LISTED) this.#listed[count] = slot
    if (count === 0 || slot < this.#lowest) this.#lowest = slot
    if (count === 0 || slot > this.#highest) this.#highest = slot
  }

  /** Makes a slot draw nothing: a matrix of zeros puts every vertex on one point. */
  clear(slot: number): void {
    this.matrices.array.fill(0, slot * 16, slot * 16 + 16)
    this.matrices.noteWritten(slot)
    this.stretches.array[slot] = 0
  }

  /** Tells the buffers which slots were set since the last call. */
  noteWritten(): void {
    if (this.#writeCount === 0) return
    this.#noteWrittenIn(this.matrices)
    this.#noteWrittenIn(this.shifts)
    if (this.#hasTurned) this.#noteWrittenIn(this.turns)
    this.#writeCount = 0
    this.#hasTurned = false
  }

  /** The matrix that the vertex shader works out for a slot, in the space of the batch's meshes. */
  blend(slot: number, lag: number, out: Matrix4): Matrix4 {
    const { elements } = out.fromArray(this.matrices.array, slot * 16)
    oneRow.makeRoom(1)
    for (let i = 0; i < 9; i++) oneRow.axes[i] = elements[i + Math.floor(i / 3)]
    for (let i = 0; i < 4; i++) oneRow.turns[i] = this.turns.array[slot * 4 + i]
    for (let i = 0; i < 3; i++) {
      oneRow.positions[i] = elements[12 + i]
      oneRow.shifts[i] = this.shifts.array[slot * 4 + i]
      oneRow.ratios[i] = this.shifts.array[slot * 4 + 3]
    }
    oneRow.blend(0, lag, blended)
    for (let i = 0; i < MATRIX_SIZE; i++) elements[i + Math.floor(i / 3)] = blended[i]
    return out
  }

  #noteWrittenIn(buffer: InstanceBuffer): void {
    const count = this.#writeCount
    const isScattered = count <= MAX_LISTED && this.#highest - this.#lowest > count * 4
    if (!isScattered) return buffer.noteWrittenRange(this.#lowest, this.#highest + 1)
    for (let i = 0; i < count; i++) buffer.noteWritten(this.#listed[i])
  }
}
