import type { WorldInternals } from '#core/kernel/world/world.js'
import type { PoseTable } from './pose-table.js'

/** Turns what Transforms hold into rows of a `PoseTable`, each with its way back to what was recorded before. */
export class PoseRecorder {
  readonly #one = new Uint32Array(1)
  /** Where `jump` keeps an entity's two quaternions while it records. */
  readonly #before = new Float64Array(8)

  constructor(private readonly current: WorldInternals['poses']) {}

  /** Records the positions of the first `count` of these entities, at the end of a tick. One more array would slow the loop by half. */
  recordPositions(indices: Uint32Array, count: number, { positions, shifts }: PoseTable): void {
    const [px, py, pz] = this.current.columns
    for (let i = 0; i < count; i++) {
      const index = indices[i]
      const at = index * 3
      const x = px[index]
      const y = py[index]
      const z = pz[index]
      const dx = positions[at] - x
      const dy = positions[at + 1] - y
      const dz = positions[at + 2] - z
      shifts[at] = dx
      shifts[at + 1] = dy
      shifts[at + 2] = dz
      positions[at] = x
      positions[at + 1] = y
      positions[at + 2] = z
    }
  }

  /** Records the rotations of the first `count` of these entities. */
  recordRotations(indices: Uint32Array, count: number, { quaternions, isIncomplete }: PoseTable): void {
    const { columns, refreshQuaternion } = this.current
    const qx = columns[3]
    const qy = columns[4]
    const qz = columns[5]
    const qw = columns[6]
    for (let i = 0; i < count; i++) refreshQuaternion(indices[i])
    for (let i = 0; i < count; i++) {
      const index = indices[i]
      let x = qx[index]
      let y = qy[index]
      let z = qz[index]
      let w = qw[index]
      const lengthSquared = x * x + y * y + z * z + w * w
      if (Math.abs(lengthSquared - 1) > 1e-12) {
        const toUnit = lengthSquared === 0 ? 0 : 1 / Math.sqrt(lengthSquared)
        x *= toUnit
        y *= toUnit
        z *= toUnit
        w = lengthSquared === 0 ? 1 : w * toUnit
      }
      const at = index * 8
      const ex = quaternions[at]
      const ey = quaternions[at + 1]
      const ez = quaternions[at + 2]
      const ew = quaternions[at + 3]
      // q and -q are one rotation. Blending from the nearer of them takes the short way round.
      const sign = ex * x + ey * y + ez * z + ew * w < 0 ? -1 : 1
      quaternions[at] = x
      quaternions[at + 1] = y
      quaternions[at + 2] = z
      quaternions[at + 3] = w
      quaternions[at + 4] = ex * sign
      quaternions[at + 5] = ey * sign
      quaternions[at + 6] = ez * sign
      quaternions[at + 7] = ew * sign
      isIncomplete[index] = 1
    }
  }

  /** Records the scales of the first `count` of these entities. */
  recordScales(indices: Uint32Array, count: number, { scales, ratios, isIncomplete }: PoseTable): void {
    const { columns } = this.current
    for (let i = 0; i < count; i++) {
      const index = indices[i]
      for (let axis = 0; axis < 3; axis++) {
        const scale = columns[7 + axis][index]
        ratios[index * 3 + axis] = ratioOf(scales[index * 3 + axis], scale)
        scales[index * 3 + axis] = scale
      }
      isIncomplete[index] = 1
    }
  }

  /** Whether an entity's scale is the one that was recorded. */
  keepsScale(index: number, { scales }: PoseTable): boolean {
    const { columns } = this.current
    const at = index * 3
    return (
      columns[7][index] === scales[at] && columns[8][index] === scales[at + 1] && columns[9][index] === scales[at + 2]
    )
  }

  /** Puts an entity at its current pose at once, in the parts that differ from the record. The others move on. */
  jump(index: number, table: PoseTable): void {
    const { columns } = this.current
    const { positions, quaternions } = table
    for (let axis = 0; axis < 3; axis++) {
      if (positions[index * 3 + axis] !== columns[axis][index]) table.stopShifting(index)
      positions[index * 3 + axis] = columns[axis][index]
    }
    this.#one[0] = index
    if (!this.keepsScale(index, table)) {
      this.recordScales(this.#one, 1, table)
      table.stopScaling(index)
    }
    const before = this.#before
    for (let k = 0; k < 8; k++) before[k] = quaternions[index * 8 + k]
    this.recordRotations(this.#one, 1, table)
    let isSame = true
    for (let k = 0; k < 4; k++) if (before[k] !== quaternions[index * 8 + k]) isSame = false
    for (let k = 4; k < 8; k++) quaternions[index * 8 + k] = isSame ? before[k] : quaternions[index * 8 + k - 4]
  }
}

/**
 * A scale that changes its sign does so at once, since blending through zero would squash the entity flat. So does one that
 * drops to nothing, from which no ratio leads back.
 */
function ratioOf(earlier: number, later: number): number {
  if (earlier === later) return 1
  const ratio = Math.abs(earlier / later)
  return ratio < 1e12 ? ratio : 1
}
