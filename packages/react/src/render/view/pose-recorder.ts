import { grown } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import type { PoseTable } from './pose-table.js'

/** The numbers of a pose that are not its position: a quaternion, then a scale. */
const OTHERS = 7

/** Turns what Transforms hold into rows of a `PoseTable`, each with its way back to what was recorded before. */
export class PoseRecorder {
  /** Each entity's quaternion and scale as they were last recorded. */
  #last: Float64Array = new Float64Array(0)
  /** Where `jump` keeps an entity's row of `#last`, and its turn and ratios, while it records. */
  readonly #before = new Float64Array(OTHERS)
  readonly #motion = new Float32Array(OTHERS)

  constructor(private readonly current: WorldInternals['poses']) {}

  makeRoom(entityCount: number): void {
    this.#last = grown(this.#last, entityCount * OTHERS)
  }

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

  /** Puts an entity at its current pose at once, in the parts that differ from the record. The others move on. */
  jump(index: number, table: PoseTable): void {
    const { columns } = this.current
    const { positions, turns, ratios } = table
    const at = index * 3
    for (let axis = 0; axis < 3; axis++) {
      if (positions[at + axis] !== columns[axis][index]) table.stopShifting(index)
      positions[at + axis] = columns[axis][index]
    }
    const last = this.#last
    const before = this.#before
    const motion = this.#motion
    for (let k = 0; k < OTHERS; k++) {
      before[k] = last[index * OTHERS + k]
      motion[k] = k < 4 ? turns[index * 4 + k] : ratios[at + k - 4]
    }
    this.recordAxes(index, table)
    for (let k = 0; k < 4; k++) turns[index * 4 + k] = motion[k]
    for (let k = 4; k < OTHERS; k++) ratios[at + k - 4] = motion[k]
    for (let k = 0; k < OTHERS; k++) {
      if (before[k] === last[index * OTHERS + k]) continue
      if (k < 4) table.stopTurning(index)
      else table.stopScaling(index)
    }
  }

  /** Records an entity's rotation and scale. */
  recordAxes(index: number, { axes, turns, ratios }: PoseTable): void {
    const { columns } = this.current
    const last = this.#last
    const from = index * OTHERS
    this.current.refreshQuaternion(index)
    let x = columns[3][index]
    let y = columns[4][index]
    let z = columns[5][index]
    let w = columns[6][index]
    const toUnit = 1 / Math.sqrt(x * x + y * y + z * z + w * w)
    const isUsable = toUnit < Infinity
    x = isUsable ? x * toUnit : 0
    y = isUsable ? y * toUnit : 0
    z = isUsable ? z * toUnit : 0
    w = isUsable ? w * toUnit : 1

    // The earlier quaternion times the inverse of the later. Of that and its negative, one takes the short way round.
    const lx = last[from]
    const ly = last[from + 1]
    const lz = last[from + 2]
    const lw = last[from + 3]
    const cosine = lw * w + lx * x + ly * y + lz * z
    const sign = cosine < 0 ? -1 : 1
    turns[index * 4] = sign * (lx * w - lw * x + (lz * y - ly * z))
    turns[index * 4 + 1] = sign * (ly * w - lw * y + (lx * z - lz * x))
    turns[index * 4 + 2] = sign * (lz * w - lw * z + (ly * x - lx * y))
    turns[index * 4 + 3] = sign * cosine
    last[from] = x
    last[from + 1] = y
    last[from + 2] = z
    last[from + 3] = w

    const sx = columns[7][index]
    const sy = columns[8][index]
    const sz = columns[9][index]
    ratios[index * 3] = ratioOf(last[from + 4], sx)
    ratios[index * 3 + 1] = ratioOf(last[from + 5], sy)
    ratios[index * 3 + 2] = ratioOf(last[from + 6], sz)
    last[from + 4] = sx
    last[from + 5] = sy
    last[from + 6] = sz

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
