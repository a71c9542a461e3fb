import type { Matrix4 } from 'three'
import { determinant, grown, MATRIX_SIZE } from '#core'
import { PoseTable, type TickPoses } from '../view/pose-table.js'
import { BoundsTree, type BoundedInstances } from './bounds-tree.js'
import { InstanceBuffer } from './instance-buffer.js'

/** A stretch is stored with this margin, so that rounding does not make a turning instance seem to change its size. */
const STRETCH_MARGIN = 1.001

const oneSlot = /* @__PURE__ */ new Uint32Array(1)
const oneIndex = /* @__PURE__ */ new Uint32Array(1)
const oneRow = /* @__PURE__ */ new PoseTable()
const blended = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)

/** The poses of a batch's instances, by slot, as its vertex shader reads them, and their bounds. */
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
  tree: BoundsTree
  /** The slots that `setPositions` and `setAxes` have changed. */
  #written: Uint32Array = new Uint32Array(0)

  constructor(capacity: number, isMirrored: boolean) {
    this.matrices = new InstanceBuffer(16, capacity)
    this.shifts = new InstanceBuffer(4, capacity)
    this.turns = new InstanceBuffer(4, capacity)
    this.stretches = new InstanceBuffer(1, capacity)
    this.buffers = [this.matrices, this.shifts, this.turns, this.stretches]
    this.tree = new BoundsTree(capacity)
    this.mirror = isMirrored ? -1 : 1
  }

  /** Whether a row is mirrored as these are, and keeps its proportions between its two ticks. */
  canHold(row: number, { axes, ratios }: TickPoses): boolean {
    const isEven = ratios[row * 3] === ratios[row * 3 + 1] && ratios[row * 3] === ratios[row * 3 + 2]
    return isEven && determinant(axes, row * 9) < 0 === this.mirror < 0
  }

  /** Copies in one row of `ticks`, whether or not `canHold` says so. */
  set(slot: number, row: number, ticks: TickPoses): void {
    oneSlot[0] = slot
    oneIndex[0] = row
    this.matrices.array[slot * 16 + 15] = 1
    this.shifts.noteWritten(slot)
    this.tree.invalidate(slot)
    this.setPositions(oneSlot, oneIndex, 1, ticks)
    this.setAxes(oneSlot, oneIndex, 1, ticks)
  }

  /**
   * Copies the positions and shifts of `count` rows into their slots. This and `setAxes` run for every moving instance in
   * every tick, so they are unrolled, and each loop keeps to a few arrays.
   */
  setPositions(slots: Uint32Array, rows: Uint32Array, count: number, { positions, shifts }: TickPoses): void {
    const { mirror, tree } = this
    const matrices = this.matrices.array
    const ownShifts = this.shifts.array
    this.#written = grown(this.#written, count)
    const written = this.#written
    let writtenCount = 0
    for (let i = 0; i < count; i++) {
      const slot = slots[i]
      const from = rows[i] * 3
      const at = slot * 16 + 12
      const x = Math.fround(positions[from]) * mirror
      const y = Math.fround(positions[from + 1])
      const z = Math.fround(positions[from + 2])
      const dx = shifts[from] * mirror
      const dy = shifts[from + 1]
      const dz = shifts[from + 2]
      const isThere = x === matrices[at] && y === matrices[at + 1] && z === matrices[at + 2]
      if (isThere && dx === ownShifts[slot * 4] && dy === ownShifts[slot * 4 + 1] && dz === ownShifts[slot * 4 + 2])
        continue
      matrices[at] = x
      matrices[at + 1] = y
      matrices[at + 2] = z
      ownShifts[slot * 4] = dx
      ownShifts[slot * 4 + 1] = dy
      ownShifts[slot * 4 + 2] = dz
      written[writtenCount++] = slot
    }
    tree.invalidateAll(written, writtenCount)
    noteWritten(written, writtenCount, this.matrices, this.shifts)
  }

  /** Copies the axes, turns and ratios of `count` rows into their slots. */
  setAxes(slots: Uint32Array, rows: Uint32Array, count: number, { axes, turns, ratios }: TickPoses): void {
    const { mirror } = this
    const matrices = this.matrices.array
    const stretches = this.stretches.array
    const shifts = this.shifts.array
    for (let i = 0; i < count; i++) {
      const slot = slots[i]
      const from = rows[i] * 9
      const at = slot * 16
      const xx = axes[from]
      const xy = axes[from + 1]
      const xz = axes[from + 2]
      const yx = axes[from + 3]
      const yy = axes[from + 4]
      const yz = axes[from + 5]
      const zx = axes[from + 6]
      const zy = axes[from + 7]
      const zz = axes[from + 8]
      matrices[at] = xx * mirror
      matrices[at + 1] = xy
      matrices[at + 2] = xz
      matrices[at + 4] = yx * mirror
      matrices[at + 5] = yy
      matrices[at + 6] = yz
      matrices[at + 8] = zx * mirror
      matrices[at + 9] = zy
      matrices[at + 10] = zz
      const ratio = ratios[rows[i] * 3]
      // The sum of all squares bounds the stretch in any direction, shear included.
      const stretch = xx * xx + xy * xy + xz * xz + (yx * yx + yy * yy + yz * yz) + (zx * zx + zy * zy + zz * zz)
      const isCovered = stretch <= stretches[slot] && stretch * 1.1 > stretches[slot]
      if (!isCovered || ratio !== shifts[slot * 4 + 3]) this.#resize(slot, stretch, ratio)
    }
    const ownTurns = this.turns.array
    for (let i = 0; i < count; i++) {
      const at = slots[i] * 4
      const from = rows[i] * 4
      ownTurns[at] = turns[from]
      ownTurns[at + 1] = turns[from + 1] * mirror
      ownTurns[at + 2] = turns[from + 2] * mirror
      ownTurns[at + 3] = turns[from + 3]
    }
    noteWritten(slots, count, this.matrices, this.turns)
  }

  /** Makes a slot draw nothing: a matrix of zeros puts every vertex on one point. */
  clear(slot: number): void {
    this.matrices.array.fill(0, slot * 16, slot * 16 + 16)
    this.matrices.noteWritten(slot)
    this.stretches.array[slot] = 0
    this.tree.invalidate(slot)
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

  #resize(slot: number, stretch: number, ratio: number): void {
    this.stretches.array[slot] = stretch * Math.max(1, ratio * ratio) * STRETCH_MARGIN
    this.shifts.array[slot * 4 + 3] = ratio
    this.shifts.noteWritten(slot)
    this.tree.invalidate(slot)
  }
}

/** Tells two buffers of written slots: as one range, unless the slots lie far apart. */
function noteWritten(slots: Uint32Array, count: number, first: InstanceBuffer, second: InstanceBuffer): void {
  let lowest = slots[0]
  let highest = slots[0]
  for (let i = 1; i < count; i++) {
    if (slots[i] < lowest) lowest = slots[i]
    if (slots[i] > highest) highest = slots[i]
  }
  if (count > 1 && highest - lowest < count * 4) {
    first.noteWrittenRange(lowest, highest + 1)
    second.noteWrittenRange(lowest, highest + 1)
    return
  }
  for (let i = 0; i < count; i++) {
    first.noteWritten(slots[i])
    second.noteWritten(slots[i])
  }
}
