/** Numbers that change once a tick and go into a pose, such as a part's Transform. Frames blend the last two ticks'. */
export class TickValues {
  /** As they were at the last `capture`. */
  readonly latest: Float64Array
  readonly #earlier: Float64Array

  /** `quaternionAt` says where four of them are a quaternion, if any are. */
  constructor(
    size: number,
    private readonly read: (out: Float64Array) => void,
    private readonly quaternionAt?: number,
  ) {
    this.latest = new Float64Array(size)
    read(this.latest)
    this.#earlier = this.latest.slice()
  }

  capture(isTickEnd: boolean): void {
    const { latest } = this
    if (isTickEnd) for (let i = 0; i < latest.length; i++) this.#earlier[i] = latest[i]
    this.read(latest)
  }

  /** Writes them as a frame at `alpha` shows them. What was written since the last tick shows at once. */
  blend(alpha: number, out: Float64Array): void {
    const { latest, quaternionAt: at } = this
    const earlier = this.#earlier
    this.read(out)
    let hasMoved = false
    for (let i = 0; i < latest.length; i++) {
      if (out[i] !== latest[i]) return
      if (earlier[i] !== latest[i]) hasMoved = true
    }
    if (!hasMoved) return
    if (at !== undefined) {
      // q and -q are one rotation. Blending from the nearer of them takes the short way round.
      let dot = 0
      for (let i = at; i < at + 4; i++) dot += earlier[i] * latest[i]
      for (let i = at; dot < 0 && i < at + 4; i++) earlier[i] = -earlier[i]
    }
    for (let i = 0; i < latest.length; i++) out[i] += (earlier[i] - latest[i]) * (1 - alpha)
  }
}
