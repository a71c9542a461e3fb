import { grown, MATRIX_SIZE, ONLY_POSITION, POSE_SIZE, type IndexSet } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'

/** The numbers of a pose that are not its position: quaternion, then scale. */
const OTHERS = POSE_SIZE - 3

/**
 * Each entity's local pose after the tick before last, followed by its pose after the last. `record` and `blend` run
 * for every moving entity in every frame, so they are mostly unrolled and make no calls.
 * Positions are kept apart, so that a crowd which only moves touches a third of the memory.
 */
export class PoseHistory {
  #positions: Float64Array = new Float64Array(0)
  #rotationsAndScales: Float64Array = new Float64Array(0)
  readonly #written = new Float64Array(POSE_SIZE)

  constructor(private readonly current: WorldInternals['poses']) {}

  makeRoom(entityCount: number): void {
    this.#positions = grown(this.#positions, entityCount * 6)
    this.#rotationsAndScales = grown(this.#rotationsAndScales, entityCount * OTHERS * 2)
  }

  /** Takes these entities' poses at the end of a tick. */
  record({ items, size, flags }: IndexSet): void {
    const { columns, refreshQuaternion } = this.current
    for (let i = 0; i < size; i++) if (flags[items[i]] !== ONLY_POSITION) refreshQuaternion(items[i])
    const positions = this.#positions
    const others = this.#rotationsAndScales
    const [px, py, pz] = columns
    for (let i = 0; i < size; i++) {
      const index = items[i]
      const at = index * 6
      positions[at] = positions[at + 3]
      positions[at + 3] = px[index]
      positions[at + 1] = positions[at + 4]
      positions[at + 4] = py[index]
      positions[at + 2] = positions[at + 5]
      positions[at + 5] = pz[index]
      if (flags[index] === ONLY_POSITION) continue
      const from = index * OTHERS * 2
      const to = from + OTHERS
      for (let k = 0; k < OTHERS; k++) {
        others[from + k] = others[to + k]
        others[to + k] = columns[3 + k][index]
      }
      // A scale that changes its sign does so at once. Blending through zero would squash the entity flat.
      for (let k = 4; k < OTHERS; k++) if (others[from + k] * others[to + k] < 0) others[from + k] *= -1
    }
  }

  /** Ends an entity's interpolation at its latest pose. */
  settle(index: number): void {
    for (let k = index * 6; k < index * 6 + 3; k++) this.#positions[k] = this.#positions[k + 3]
    for (let k = index * OTHERS * 2, end = k + OTHERS; k < end; k++)
      this.#rotationsAndScales[k] = this.#rotationsAndScales[k + OTHERS]
  }

  /** Puts an entity at its current pose at once: wholly, or in the parts that were written while the others are still interpolated. */
  jump(index: number, wholly: boolean): void {
    this.current.read(index, this.#written, 0)
    this.#jumpPart(this.#positions, index * 6, 3, 0, 3, wholly)
    this.#jumpPart(this.#rotationsAndScales, index * OTHERS * 2, OTHERS, 3, 4, wholly)
    this.#jumpPart(this.#rotationsAndScales, index * OTHERS * 2 + 4, OTHERS, 7, 3, wholly)
  }

  /** Writes these entities' local matrices, `alpha` of the way from the earlier pose to the later. */
  blend({ items, size, flags }: IndexSet, alpha: number, matrices: Float64Array): void {
    const positions = this.#positions
    const p = this.#rotationsAndScales
    const rest = 1 - alpha
    for (let i = 0; i < size; i++) {
      const place = items[i] * 6
      const at = items[i] * MATRIX_SIZE
      matrices[at + 9] = positions[place] * rest + positions[place + 3] * alpha
      matrices[at + 10] = positions[place + 1] * rest + positions[place + 4] * alpha
      matrices[at + 11] = positions[place + 2] * rest + positions[place + 5] * alpha
      if (flags[items[i]] === ONLY_POSITION) continue
      const from = items[i] * OTHERS * 2
      const to = from + OTHERS
      // q and -q are one rotation; blending towards the nearer of them takes the short way round.
      const dot = p[from] * p[to] + p[from + 1] * p[to + 1] + p[from + 2] * p[to + 2] + p[from + 3] * p[to + 3]
      const toward = dot < 0 ? -alpha : alpha
      const x = p[from] * rest + p[to] * toward
      const y = p[from + 1] * rest + p[to + 1] * toward
      const z = p[from + 2] * rest + p[to + 2] * toward
      const w = p[from + 3] * rest + p[to + 3] * toward
      const sx = p[from + 4] * rest + p[to + 4] * alpha
      const sy = p[from + 5] * rest + p[to + 5] * alpha
      const sz = p[from + 6] * rest + p[to + 6] * alpha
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

  /** The part is `length` numbers: in the written pose at `from`, and in `history` at `at` and again `gap` later. */
  #jumpPart(history: Float64Array, at: number, gap: number, from: number, length: number, wholly: boolean): void {
    const written = this.#written
    let same = !wholly
    for (let k = 0; k < length; k++) same &&= written[from + k] === history[at + gap + k]
    for (let k = 0; !same && k < length; k++) {
      history[at + k] = written[from + k]
      history[at + gap + k] = written[from + k]
    }
  }
}
