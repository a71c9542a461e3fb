import { Matrix4, Quaternion, Vector3, Vector4 } from 'three'
import { determinant, grown, ONLY_POSITION } from '#core'
import { TURNED, type TickPoses } from '../view/pose-table.js'
import { BoundsTree, type BoundedInstances } from './bounds-tree.js'
import { InstanceBuffer } from './instance-buffer.js'

/** A stretch is stored with this margin, so that rounding does not make a turning instance seem to change its size. */
const STRETCH_MARGIN = 1.001

const oneSlot = /* @__PURE__ */ new Uint32Array(1)
const oneIndex = /* @__PURE__ */ new Uint32Array(1)
const laterTurn = /* @__PURE__ */ new Vector4()
const earlierTurn = /* @__PURE__ */ new Vector4()
const turn = /* @__PURE__ */ new Quaternion()
const scale = /* @__PURE__ */ new Vector3()
const origin = /* @__PURE__ */ new Vector3()
const motion = /* @__PURE__ */ new Matrix4()

/** The poses of a batch's instances, by slot, as its vertex shader reads them, and their bounds. */
export class InstancePoses implements BoundedInstances {
  count = 0
  readonly matrices: InstanceBuffer
  /** A row of `TickPoses.shifts`, and then the ratio. */
  readonly shifts: InstanceBuffer
  /**
   * The rotation that is applied to the axes in `matrices` at the last tick, and the one at the tick before. The first is none,
   * unless the slot is turning: then its matrix has only its scale and position, so that a tick has less to write.
   */
  readonly turns: InstanceBuffer
  readonly earlierTurns: InstanceBuffer
  /** 1 where a slot is turning. Neither this nor `stretches` is ever uploaded. */
  readonly isTurning: InstanceBuffer
  readonly stretches: InstanceBuffer
  readonly buffers: readonly InstanceBuffer[]
  /** -1 where the instances are mirrored in x. Their meshes then carry that mirror, so that three turns their faces round. */
  readonly mirror: number
  /** Whether a slot may be turning. If not, its matrix always has its whole pose. */
  mayTurn = true
  tree: BoundsTree
  /** The slots that `#setPositions` has changed. */
  #written: Uint32Array = new Uint32Array(0)

  constructor(capacity: number, isMirrored: boolean) {
    this.matrices = new InstanceBuffer(16, capacity)
    this.shifts = new InstanceBuffer(4, capacity)
    this.turns = new InstanceBuffer(4, capacity)
    this.earlierTurns = new InstanceBuffer(4, capacity)
    this.isTurning = new InstanceBuffer(1, capacity)
    this.stretches = new InstanceBuffer(1, capacity)
    this.buffers = [this.matrices, this.shifts, this.turns, this.earlierTurns, this.isTurning, this.stretches]
    this.tree = new BoundsTree(capacity)
    this.mirror = isMirrored ? -1 : 1
  }

  /** Whether a row is mirrored as these are, and keeps its proportions between its two ticks. */
  canHold(row: number, ticks: TickPoses): boolean {
    const { axes, ratios } = ticks
    ticks.complete(row)
    const isEven = ratios[row * 3] === ratios[row * 3 + 1] && ratios[row * 3] === ratios[row * 3 + 2]
    return isEven && determinant(axes, row * 9) < 0 === this.mirror < 0
  }

  /** Copies in one row of `ticks`, whether or not `canHold` says so. */
  set(slot: number, row: number, ticks: TickPoses): void {
    ticks.complete(row)
    oneSlot[0] = slot
    this.#stopTurning(slot)
    oneIndex[0] = row
    this.matrices.array[slot * 16 + 15] = 1
    this.shifts.noteWritten(slot)
    this.tree.invalidate(slot)
    this.#setPositions(oneSlot, oneIndex, 1, ticks)
    this.#setAxes(oneSlot, oneIndex, 1, ticks)
  }

  /** Copies in the parts of `count` rows that these flags of `FramePoses.changed` stand for. `canHold` has to hold for each. */
  setParts(flags: number, slots: Uint32Array, rows: Uint32Array, count: number, ticks: TickPoses): void {
    if (flags & ONLY_POSITION) this.#setPositions(slots, rows, count, ticks)
    if (!(flags & TURNED)) return
    if (this.mayTurn && flags <= (ONLY_POSITION | TURNED)) return this.#setRotations(slots, rows, count, ticks)
    for (let i = 0; i < count; i++) ticks.complete(rows[i])
    this.#setAxes(slots, rows, count, ticks)
  }

  /**
   * Copies the positions and shifts of `count` rows into their slots. This and the next two run for every moving instance in
   * every tick, so they are unrolled, and each loop keeps to a few arrays.
   */
  #setPositions(slots: Uint32Array, rows: Uint32Array, count: number, { positions, shifts }: TickPoses): void {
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

  /** Copies the axes, turns and ratios of `count` complete rows into their slots. */
  #setAxes(slots: Uint32Array, rows: Uint32Array, count: number, { axes, turns, ratios }: TickPoses): void {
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
    const ownTurns = this.earlierTurns.array
    const isTurning = this.isTurning.array
    for (let i = 0; i < count; i++) {
      if (isTurning[slots[i]] !== 0) this.#stopTurning(slots[i])
      const at = slots[i] * 4
      const from = rows[i] * 4
      ownTurns[at] = turns[from]
      ownTurns[at + 1] = turns[from + 1] * mirror
      ownTurns[at + 2] = turns[from + 2] * mirror
      ownTurns[at + 3] = turns[from + 3]
    }
    noteWritten(slots, count, this.matrices, this.earlierTurns)
  }

  /** Copies the rotations of `count` rows that are flagged `TURNED` into their slots. */
  #setRotations(slots: Uint32Array, rows: Uint32Array, count: number, { quaternions, scales }: TickPoses): void {
    const isTurning = this.isTurning.array
    for (let i = 0; i < count; i++) if (isTurning[slots[i]] === 0) this.#startTurning(slots[i], rows[i], scales)
    copyQuaternions(quaternions, 0, rows, this.turns.array, slots, count)
    copyQuaternions(quaternions, 4, rows, this.earlierTurns.array, slots, count)
    if (this.mirror < 0) for (const { array } of [this.turns, this.earlierTurns]) mirrorQuaternions(array, slots, count)
    noteWritten(slots, count, this.turns, this.earlierTurns)
  }

  /** Makes a slot draw nothing: a matrix of zeros puts every vertex on one point. */
  clear(slot: number): void {
    this.matrices.array.fill(0, slot * 16, slot * 16 + 16)
    this.matrices.noteWritten(slot)
    this.stretches.array[slot] = 0
    this.isTurning.array[slot] = 0
    this.tree.invalidate(slot)
  }

  /** The matrix that the vertex shader works out for a slot, in the space of the batch's meshes. */
  blend(slot: number, lag: number, out: Matrix4): Matrix4 {
    const shifts = this.shifts.array
    out.fromArray(this.matrices.array, slot * 16)
    if (lag === 0 && this.isTurning.array[slot] === 0) return out
    if (lag === 0) {
      // The matrix of a turning slot has its scale on the diagonal.
      const { elements } = out
      scale.set(elements[0], elements[5], elements[10])
      return out.compose(origin.setFromMatrixPosition(out), turn.fromArray(this.turns.array, slot * 4), scale)
    }
    laterTurn.fromArray(this.turns.array, slot * 4).lerp(earlierTurn.fromArray(this.earlierTurns.array, slot * 4), lag)
    turn.set(laterTurn.x, laterTurn.y, laterTurn.z, laterTurn.w).normalize()
    origin
      .fromArray(shifts, slot * 4)
      .multiplyScalar(lag)
      .add(scale.setFromMatrixPosition(out))
    scale.setScalar(1 + (shifts[slot * 4 + 3] - 1) * lag)
    return out.setPosition(0, 0, 0).premultiply(motion.compose(origin, turn, scale))
  }

  #startTurning(slot: number, row: number, scales: Float64Array): void {
    const matrices = this.matrices.array
    matrices.fill(0, slot * 16, slot * 16 + 12)
    for (let axis = 0; axis < 3; axis++) matrices[slot * 16 + axis * 5] = scales[row * 3 + axis]
    matrices[slot * 16] *= this.mirror
    this.matrices.noteWritten(slot)
    this.isTurning.array[slot] = 1
  }

  #stopTurning(slot: number): void {
    for (let part = 0; part < 4; part++) this.turns.array[slot * 4 + part] = part === 3 ? 1 : 0
    this.turns.noteWritten(slot)
    this.isTurning.array[slot] = 0
  }

  #resize(slot: number, stretch: number, ratio: number): void {
    this.stretches.array[slot] = stretch * Math.max(1, ratio * ratio) * STRETCH_MARGIN
    this.shifts.array[slot * 4 + 3] = ratio
    this.shifts.noteWritten(slot)
    this.tree.invalidate(slot)
  }
}

/** Copies the four numbers at `offset` of each of these rows, which have eight, into their slots. */
function copyQuaternions(
  from: Float64Array,
  offset: number,
  rows: Uint32Array,
  to: Float32Array,
  slots: Uint32Array,
  count: number,
): void {
  for (let i = 0; i < count; i++) {
    const source = rows[i] * 8 + offset
    const target = slots[i] * 4
    const x = from[source]
    const y = from[source + 1]
    const z = from[source + 2]
    const w = from[source + 3]
    to[target] = x
    to[target + 1] = y
    to[target + 2] = z
    to[target + 3] = w
  }
}

/** Makes the rotations in these slots those that a mirror in x shows. */
function mirrorQuaternions(quaternions: Float32Array, slots: Uint32Array, count: number): void {
  for (let i = 0; i < count; i++) {
    quaternions[slots[i] * 4 + 1] *= -1
    quaternions[slots[i] * 4 + 2] *= -1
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
