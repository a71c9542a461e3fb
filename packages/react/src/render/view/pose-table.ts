import { determinant, grown } from '#core'

/** In the flags of `FramePoses.changed`: an entity with no parent, whose rotation changed and whose scale did not. */
export const TURNED = 2

/**
 * Each entity's pose at the end of the last tick, and the way back from there to its pose at the tick before. They
 * change once a tick, so a drawer can upload them then and blend in its vertex shader, as `blend` does here. The arrays
 * are by entity index, and are replaced as the world grows.
 */
export interface TickPoses {
  /** Three numbers for each entity: where it is. */
  readonly positions: Float64Array
  /** Nine numbers: its x, y and z axes, with their scale. Call `complete` before reading them. */
  readonly axes: Float64Array
  /** Three numbers: its earlier position minus the later. */
  readonly shifts: Float32Array
  /** Four numbers: the unit quaternion that turns the later axes into the earlier. Call `complete` first here too. */
  readonly turns: Float32Array
  /** Three numbers: the earlier length of each axis, divided by the later. */
  readonly ratios: Float32Array
  /**
   * Eight numbers, for an entity whose flags in `FramePoses.changed` have `TURNED` and nothing but `ONLY_POSITION` beside it:
   * its later rotation, and the earlier, with the sign that takes the short way round.
   */
  readonly quaternions: Float64Array
  /** Three numbers, for the same entities: the scale. */
  readonly scales: Float64Array
  /** Works out an entity's `axes` and `turns`. For one that only turns, that is put off until somebody needs them. */
  complete(index: number): void
  /** Whether its pose differed between the two ticks. */
  isMoving(index: number): boolean
  /** Writes the `MATRIX_SIZE` numbers of the pose that is `lag` of the way back, from 0 to 1, and gives `out`. */
  blend(index: number, lag: number, out: Float64Array): Float64Array
}

/**
 * A parent that turns by more than a tenth of a radian in a tick takes its children along a visible arc, which a blend of
 * their two positions would cut. This is the square of the sine of half that angle.
 */
const SHARP_TURN = 0.0025

/** Holds `TickPoses`, in world space or relative to each entity's parent. */
export class PoseTable implements TickPoses {
  positions: Float64Array = new Float64Array(0)
  axes: Float64Array = new Float64Array(0)
  shifts: Float32Array = new Float32Array(0)
  turns: Float32Array = new Float32Array(0)
  ratios: Float32Array = new Float32Array(0)
  quaternions: Float64Array = new Float64Array(0)
  scales: Float64Array = new Float64Array(0)
  /** 1 for each row whose `axes` and `turns` have yet to be worked out from its `quaternions` and `scales`. */
  isIncomplete: Uint8Array = new Uint8Array(0)

  makeRoom(entityCount: number): void {
    this.quaternions = grown(this.quaternions, entityCount * 8)
    this.scales = grown(this.scales, entityCount * 3)
    this.isIncomplete = grown(this.isIncomplete, entityCount)
    this.positions = grown(this.positions, entityCount * 3)
    this.axes = grown(this.axes, entityCount * 9)
    this.shifts = grown(this.shifts, entityCount * 3)
    this.turns = grown(this.turns, entityCount * 4)
    this.ratios = grown(this.ratios, entityCount * 3)
  }

  complete(index: number): void {
    if (this.isIncomplete[index] !== 0) this.#workOutAxes(index)
  }

  isMoving(index: number): boolean {
    this.complete(index)
    const { shifts, ratios } = this
    const at = index * 3
    if (shifts[at] !== 0 || shifts[at + 1] !== 0 || shifts[at + 2] !== 0 || this.#turnSquared(index) !== 0) return true
    return ratios[at] !== 1 || ratios[at + 1] !== 1 || ratios[at + 2] !== 1
  }

  blend(index: number, lag: number, out: Float64Array): Float64Array {
    this.complete(index)
    const { positions, axes, shifts, turns, ratios } = this
    const x = turns[index * 4] * lag
    const y = turns[index * 4 + 1] * lag
    const z = turns[index * 4 + 2] * lag
    const w = turns[index * 4 + 3] * lag + 1 - lag
    const twice = 2 / (x * x + y * y + z * z + w * w || 1)
    for (let axis = 0; axis < 3; axis++) {
      const at = index * 3 + axis
      const scale = 1 + (ratios[at] - 1) * lag
      const ax = axes[at * 3] * scale
      const ay = axes[at * 3 + 1] * scale
      const az = axes[at * 3 + 2] * scale
      const tx = twice * (y * az - z * ay)
      const ty = twice * (z * ax - x * az)
      const tz = twice * (x * ay - y * ax)
      out[axis * 3] = ax + w * tx + y * tz - z * ty
      out[axis * 3 + 1] = ay + w * ty + z * tx - x * tz
      out[axis * 3 + 2] = az + w * tz + x * ty - y * tx
      out[9 + axis] = positions[at] + shifts[at] * lag
    }
    return out
  }

  stopShifting(index: number): void {
    for (let at = index * 3; at < index * 3 + 3; at++) this.shifts[at] = 0
  }

  stopTurning(index: number): void {
    for (let part = 0; part < 4; part++) {
      this.turns[index * 4 + part] = part === 3 ? 1 : 0
      this.quaternions[index * 8 + 4 + part] = this.quaternions[index * 8 + part]
    }
  }

  stopScaling(index: number): void {
    for (let at = index * 3; at < index * 3 + 3; at++) this.ratios[at] = 1
  }

  /** Ends an entity's motion at its later pose. */
  stop(index: number): void {
    this.stopShifting(index)
    this.stopTurning(index)
    this.stopScaling(index)
  }

  /** Puts an entity at rest at a matrix. */
  setMatrix(index: number, matrix: Float64Array): void {
    for (let i = 0; i < 9; i++) this.axes[index * 9 + i] = matrix[i]
    for (let i = 0; i < 3; i++) this.positions[index * 3 + i] = matrix[9 + i]
    this.isIncomplete[index] = 0
    this.stop(index)
  }

  /** Copies an entity's row from another table. */
  copy(index: number, from: PoseTable): void {
    from.complete(index)
    this.isIncomplete[index] = 0
    for (let at = index * 8; at < index * 8 + 8; at++) this.quaternions[at] = from.quaternions[at]
    for (let at = index * 9; at < index * 9 + 9; at++) this.axes[at] = from.axes[at]
    for (let at = index * 4; at < index * 4 + 4; at++) this.turns[at] = from.turns[at]
    for (let at = index * 3; at < index * 3 + 3; at++) {
      this.positions[at] = from.positions[at]
      this.shifts[at] = from.shifts[at]
      this.ratios[at] = from.ratios[at]
      this.scales[at] = from.scales[at]
    }
  }

  /**
   * Works out a child's row from its parent's row and its own row in `local`. Gives false, and writes nothing, where no
   * one row describes how the child moves: under a parent that turns sharply or changes its proportions, or when it turns
   * under a parent that is stretched.
   */
  inherit(index: number, parent: number, local: PoseTable): boolean {
    this.complete(parent)
    local.complete(index)
    const { positions, axes, shifts, turns, ratios } = this
    const ratio = ratios[parent * 3]
    if (ratio !== ratios[parent * 3 + 1] || ratio !== ratios[parent * 3 + 2]) return false
    if (this.#turnSquared(parent) > SHARP_TURN) return false
    const turnsItself = local.#turnSquared(index) !== 0
    const toUnit = turnsItself ? 1 / this.#evenScale(parent) : 0
    if (!Number.isFinite(toUnit)) return false

    const xx = axes[parent * 9]
    const xy = axes[parent * 9 + 1]
    const xz = axes[parent * 9 + 2]
    const yx = axes[parent * 9 + 3]
    const yy = axes[parent * 9 + 4]
    const yz = axes[parent * 9 + 5]
    const zx = axes[parent * 9 + 6]
    const zy = axes[parent * 9 + 7]
    const zz = axes[parent * 9 + 8]
    for (let axis = 0; axis < 3; axis++) {
      const at = index * 9 + axis * 3
      const x = local.axes[at]
      const y = local.axes[at + 1]
      const z = local.axes[at + 2]
      axes[at] = xx * x + yx * y + zx * z
      axes[at + 1] = xy * x + yy * y + zy * z
      axes[at + 2] = xz * x + yz * y + zz * z
      ratios[index * 3 + axis] = ratio * local.ratios[index * 3 + axis]
    }

    // The child's own turn, about its axis as the world sees that, and then the parent's.
    const px = turns[parent * 4]
    const py = turns[parent * 4 + 1]
    const pz = turns[parent * 4 + 2]
    const pw = turns[parent * 4 + 3]
    const lx = local.turns[index * 4] * toUnit
    const ly = local.turns[index * 4 + 1] * toUnit
    const lz = local.turns[index * 4 + 2] * toUnit
    const cx = xx * lx + yx * ly + zx * lz
    const cy = xy * lx + yy * ly + zy * lz
    const cz = xz * lx + yz * ly + zz * lz
    const cw = local.turns[index * 4 + 3]
    const w = pw * cw - px * cx - py * cy - pz * cz
    const sign = w < 0 ? -1 : 1
    turns[index * 4] = sign * (pw * cx + px * cw + py * cz - pz * cy)
    turns[index * 4 + 1] = sign * (pw * cy + py * cw + pz * cx - px * cz)
    turns[index * 4 + 2] = sign * (pw * cz + pz * cw + px * cy - py * cx)
    turns[index * 4 + 3] = sign * w

    // The way from the parent to the child, at the later tick and then at the earlier.
    const at = index * 3
    const x = local.positions[at]
    const y = local.positions[at + 1]
    const z = local.positions[at + 2]
    const laterX = xx * x + yx * y + zx * z
    const laterY = xy * x + yy * y + zy * z
    const laterZ = xz * x + yz * y + zz * z
    const sx = local.shifts[at]
    const sy = local.shifts[at + 1]
    const sz = local.shifts[at + 2]
    const ex = ratio * (laterX + xx * sx + yx * sy + zx * sz)
    const ey = ratio * (laterY + xy * sx + yy * sy + zy * sz)
    const ez = ratio * (laterZ + xz * sx + yz * sy + zz * sz)
    const tx = 2 * (py * ez - pz * ey)
    const ty = 2 * (pz * ex - px * ez)
    const tz = 2 * (px * ey - py * ex)
    positions[at] = laterX + positions[parent * 3]
    positions[at + 1] = laterY + positions[parent * 3 + 1]
    positions[at + 2] = laterZ + positions[parent * 3 + 2]
    shifts[at] = shifts[parent * 3] + (ex - laterX) + pw * tx + py * tz - pz * ty
    shifts[at + 1] = shifts[parent * 3 + 1] + (ey - laterY) + pw * ty + pz * tx - px * tz
    shifts[at + 2] = shifts[parent * 3 + 2] + (ez - laterZ) + pw * tz + px * ty - py * tx
    return true
  }

  #workOutAxes(index: number): void {
    const { quaternions, scales, axes, turns } = this
    this.isIncomplete[index] = 0
    const from = index * 8
    const x = quaternions[from]
    const y = quaternions[from + 1]
    const z = quaternions[from + 2]
    const w = quaternions[from + 3]
    const ex = quaternions[from + 4]
    const ey = quaternions[from + 5]
    const ez = quaternions[from + 6]
    const ew = quaternions[from + 7]
    // The earlier quaternion times the inverse of the later.
    turns[index * 4] = ex * w - ew * x + (ez * y - ey * z)
    turns[index * 4 + 1] = ey * w - ew * y + (ex * z - ez * x)
    turns[index * 4 + 2] = ez * w - ew * z + (ey * x - ex * y)
    turns[index * 4 + 3] = ew * w + ex * x + ey * y + ez * z

    const sx = scales[index * 3]
    const sy = scales[index * 3 + 1]
    const sz = scales[index * 3 + 2]
    const at = index * 9
    axes[at] = (1 - 2 * (y * y + z * z)) * sx
    axes[at + 1] = 2 * (x * y + w * z) * sx
    axes[at + 2] = 2 * (x * z - w * y) * sx
    axes[at + 3] = 2 * (x * y - w * z) * sy
    axes[at + 4] = (1 - 2 * (x * x + z * z)) * sy
    axes[at + 5] = 2 * (y * z + w * x) * sy
    axes[at + 6] = 2 * (x * z + w * y) * sz
    axes[at + 7] = 2 * (y * z - w * x) * sz
    axes[at + 8] = (1 - 2 * (x * x + y * y)) * sz
  }

  /** The square of the sine of half the angle that an entity turned by. */
  #turnSquared(index: number): number {
    const { turns } = this
    const at = index * 4
    return turns[at] * turns[at] + turns[at + 1] * turns[at + 1] + turns[at + 2] * turns[at + 2]
  }

  /** An entity's scale if that is the same in every direction, negative where it mirrors. Otherwise NaN. */
  #evenScale(index: number): number {
    const { axes } = this
    let sum = 0
    for (let at = index * 9; at < index * 9 + 9; at++) sum += axes[at] * axes[at]
    const scale = Math.sqrt(sum / 3)
    const volume = determinant(axes, index * 9)
    // Of all axes whose squares have this sum, only those of a cube span this much volume.
    return Math.abs(volume) > scale * scale * scale * (1 - 1e-9) ? Math.sign(volume) * scale : NaN
  }
}
