import { grown, MATRIX_SIZE, ONLY_POSITION, POSE_SIZE, type IndexSet, type WorldInternals } from '#core'

const STRIDE = POSE_SIZE * 2
/** Where position, quaternion and scale start in a pose, and where it ends. */
const PARTS = [0, 3, 7, POSE_SIZE]

/**
 * Each entity's local pose after the tick before last, followed by its pose after the last. `record` and `blend` run
 * for every moving entity in every frame, so they are unrolled: that measured twice as fast as loops and calls.
 */
export class PoseHistory {
  #poses: Float64Array = new Float64Array(0)
  readonly #written = new Float64Array(POSE_SIZE)

  constructor(private readonly current: WorldInternals['poses']) {}

  makeRoom(entityCount: number): void {
    this.#poses = grown(this.#poses, entityCount * STRIDE)
  }

  /** Takes these entities' poses at the end of a tick. */
  record({ items, size, flags }: IndexSet): void {
    const { columns, refreshQuaternion } = this.current
    for (let i = 0; i < size; i++) if (flags[items[i]] !== ONLY_POSITION) refreshQuaternion(items[i])
    const poses = this.#poses
    const [px, py, pz, qx, qy, qz, qw, sx, sy, sz] = columns
    for (let i = 0; i < size; i++) {
      const index = items[i]
      const from = index * STRIDE
      const to = from + POSE_SIZE
      poses[from] = poses[to]
      poses[to] = px[index]
      poses[from + 1] = poses[to + 1]
      poses[to + 1] = py[index]
      poses[from + 2] = poses[to + 2]
      poses[to + 2] = pz[index]
      if (flags[index] === ONLY_POSITION) continue
      poses[from + 3] = poses[to + 3]
      poses[to + 3] = qx[index]
      poses[from + 4] = poses[to + 4]
      poses[to + 4] = qy[index]
      poses[from + 5] = poses[to + 5]
      poses[to + 5] = qz[index]
      poses[from + 6] = poses[to + 6]
      poses[to + 6] = qw[index]
      poses[from + 7] = poses[to + 7]
      poses[to + 7] = sx[index]
      poses[from + 8] = poses[to + 8]
      poses[to + 8] = sy[index]
      poses[from + 9] = poses[to + 9]
      poses[to + 9] = sz[index]
      // A flip shows at once, where a glide would squash the entity flat on its way.
      for (let k = 7; k < POSE_SIZE; k++) if (poses[from + k] * poses[to + k] < 0) poses[from + k] *= -1
    }
  }

  /** Ends an entity's glide at its latest pose. */
  settle(index: number): void {
    const poses = this.#poses
    for (let k = index * STRIDE, end = k + POSE_SIZE; k < end; k++) poses[k] = poses[k + POSE_SIZE]
  }

  /** Puts an entity at its current pose at once: wholly, or in the parts that were written while the rest glide on. */
  jump(index: number, wholly: boolean): void {
    const poses = this.#poses
    const written = this.#written
    const at = index * STRIDE
    this.current.read(index, written, 0)
    for (let part = 0; part < 3; part++) {
      let same = !wholly
      for (let k = PARTS[part]; k < PARTS[part + 1]; k++) same &&= written[k] === poses[at + POSE_SIZE + k]
      if (same) continue
      for (let k = PARTS[part]; k < PARTS[part + 1]; k++) poses[at + k] = poses[at + POSE_SIZE + k] = written[k]
    }
  }

  /** Writes these entities' local matrices, `alpha` of the way from the earlier pose to the later. */
  blend({ items, size, flags }: IndexSet, alpha: number, matrices: Float64Array): void {
    const p = this.#poses
    const rest = 1 - alpha
    for (let i = 0; i < size; i++) {
      const from = items[i] * STRIDE
      const to = from + POSE_SIZE
      const at = items[i] * MATRIX_SIZE
      matrices[at + 9] = p[from] * rest + p[to] * alpha
      matrices[at + 10] = p[from + 1] * rest + p[to + 1] * alpha
      matrices[at + 11] = p[from + 2] * rest + p[to + 2] * alpha
      if (flags[items[i]] === ONLY_POSITION) continue
      // q and -q are one rotation; blending towards the nearer of them takes the short way round.
      const dot = p[from + 3] * p[to + 3] + p[from + 4] * p[to + 4] + p[from + 5] * p[to + 5] + p[from + 6] * p[to + 6]
      const toward = dot < 0 ? -alpha : alpha
      const x = p[from + 3] * rest + p[to + 3] * toward
      const y = p[from + 4] * rest + p[to + 4] * toward
      const z = p[from + 5] * rest + p[to + 5] * toward
      const w = p[from + 6] * rest + p[to + 6] * toward
      const sx = p[from + 7] * rest + p[to + 7] * alpha
      const sy = p[from + 8] * rest + p[to + 8] * alpha
      const sz = p[from + 9] * rest + p[to + 9] * alpha
      const twice = 2 / (x * x + y * y + z * z + w * w || 1)
      matrices[at] = (1 - twice * (y * y + z * z)) * sx
      matrices[at + 1] = twice * (x * y + w * z) * sx
      matrices[at + 2] = twice * (x * z - w * y) * sx
      matrices[at + 3] = twice * (x * y - w * z) * sy
      matrices[at + 4] = (1 - twice * (x * x + z * z)) * sy
      matrices[at + 5] = twice * (y * z + w * x) * sy
      matrices[at + 6] = twice * (x * z + w * y) * sz
      matrices[at + 7] = twice * (y * z - w * x) * sz
      matrices[at + 8] = (1 - twice * (x * x + y * y)) * sz
    }
  }
}
