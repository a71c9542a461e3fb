/** The ticks from `start` up to, but not including, `end`. */
interface Pause {
  readonly start: number
  end: number
}

/** Ticks in a row that it takes to make a pause: one to freeze and one to end it. A single one is a game that gets going. */
const MIN_TICKS = 2

/** The stretches of a history that the game spent in a `Freeze` with no end, oldest first. */
export class PauseList {
  readonly #pauses: Pause[] = []

  /** Marks the tick that runs from `tick` to the next as paused. Ticks come in order. */
  add(tick: number): void {
    const last = this.#pauses.at(-1)
    if (last?.end === tick) last.end++
    else this.#pauses.push({ start: tick, end: tick + 1 })
  }

  /** Whether one pause covers all the ticks from `start` up to `end`. */
  covers(start: number, end: number): boolean {
    return this.#pauses.some((pause) => pause.start <= start && end <= pause.end)
  }

  /** The tick that lies this many ticks of play before `tick`. */
  countBack(tick: number, ticks: number): number {
    let reached = tick - ticks
    for (let i = this.#pauses.length - 1; i >= 0; i--) {
      const { start, end } = this.#pauses[i]
      if (end <= reached) break
      if (start < tick && end - start >= MIN_TICKS) reached -= Math.min(end, tick) - start
    }
    return reached
  }

  /** Forgets the ticks from `tick` on. */
  dropFrom(tick: number): void {
    const pauses = this.#pauses
    while (pauses.length > 0 && pauses.at(-1)!.start >= tick) pauses.pop()
    const last = pauses.at(-1)
    if (last) last.end = Math.min(last.end, tick)
  }

  /** Forgets the pauses that had ended by `tick`. */
  dropUntil(tick: number): void {
    while (this.#pauses.length > 0 && this.#pauses[0].end <= tick) this.#pauses.shift()
  }
}
