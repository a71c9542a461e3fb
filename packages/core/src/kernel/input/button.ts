/** One action or control as a tick or frame sees it. `x` and `y` are not yet limited to unit length. */
export interface Reading {
  x: number
  y: number
  held: boolean
  pressed: boolean
  released: boolean
}

export const createReading = (): Reading => ({ x: 0, y: 0, held: false, pressed: false, released: false })

/** Who reads input. Ticks and frames each use up their own edges; a live read peeks at those that await a tick. */
export type Reader = typeof TICK | typeof FRAME | typeof LIVE
export const TICK = 0
export const FRAME = 1
export const LIVE = 2

/** The most taps of one button that wait for a reader, so that a stall is not followed by a long replay. */
export const MAX_BACKLOG = 8

/** Something that goes down and up, and the edges that each reader has yet to see. */
export class Button {
  held = false
  /** By reader. */
  readonly readings: Reading[] = [createReading(), createReading(), createReading()]
  readonly presses = [0, 0]
  readonly releases = [0, 0]

  get awaitsTick(): boolean {
    return this.presses[TICK] + this.releases[TICK] > 0
  }

  change(held: boolean, paused: boolean): void {
    if (held === this.held) return
    this.held = held
    const edges = held ? this.presses : this.releases
    const opposite = held ? this.releases : this.presses
    for (let reader = paused ? FRAME : TICK; reader <= FRAME; reader++) {
      if (edges[reader] < MAX_BACKLOG) edges[reader]++
      else if (opposite[reader]) opposite[reader]-- // A full backlog loses a whole tap, never half of one.
    }
  }

  /** Moves at most one press and one release into the reader's reading. */
  sample(reader: Reader): Reading {
    const { presses, releases } = this
    const reading = this.readings[reader]
    const queue = reader === LIVE ? TICK : reader
    reading.pressed = presses[queue] > 0
    reading.released = releases[queue] > 0
    reading.held = this.held
    if (reader !== LIVE) {
      if (reading.pressed) presses[queue]--
      if (reading.released) releases[queue]--
      // Undo the edges that still wait: this reader has not come to them yet.
      reading.held = +this.held - presses[queue] + releases[queue] > 0
    }
    return reading
  }
}
