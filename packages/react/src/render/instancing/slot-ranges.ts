/** Runs of a batch's slots, in rising order. Each costs a draw call, so close ones are joined. */
export class SlotRanges {
  readonly starts: number[] = []
  /** Each is the first slot after its range. */
  readonly ends: number[] = []
  count = 0
  #slotCount = 0
  #maxRanges = 1
  #minGap = 0

  /** Starts afresh, for at most `maxRanges` ranges within `slotCount` slots, at least `minGap` slots apart. */
  begin(slotCount: number, maxRanges: number, minGap: number): void {
    this.count = 0
    this.#slotCount = slotCount
    this.#maxRanges = maxRanges
    this.#minGap = minGap
  }

  /** Adds slots that come after all those added so far. */
  add(start: number, end: number): void {
    const { starts, ends } = this
    if (this.count === 0 || start - ends[this.count - 1] >= this.#minGap) starts[this.count++] = start
    ends[this.count - 1] = Math.min(end, this.#slotCount)
    if (this.count > this.#maxRanges) this.#closeSmallestGap()
  }

  #closeSmallestGap(): void {
    const { starts, ends } = this
    let best = 1
    for (let i = 2; i < this.count; i++) if (starts[i] - ends[i - 1] < starts[best] - ends[best - 1]) best = i
    for (let i = best; i < this.count; i++) ends[i - 1] = ends[i]
    for (let i = best + 1; i < this.count; i++) starts[i - 1] = starts[i]
    this.count--
  }
}
