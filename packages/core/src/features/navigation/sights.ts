import type { Segment, Walls } from './walls.js'

/** For so many of an agent's looks in a tick, the wall that last blocked it is kept. A power of two. */
const LOOKS = 16
/** For so many of its clear looks, the walls beside it are kept. */
const LANES = 4
/** A lane is a count of walls, then those. */
const LANE_SIZE = 8
const NO_LANE = -1

/**
 * Tells whether the ways of one agent after another are clear. An agent looks much where it did a tick ago, so it is
 * usually enough to try the wall that blocked that look, or the few beside it. The answers are those of a search.
 */
export class Sights {
  readonly #walls: (Walls | undefined)[]
  readonly #blockers: Int32Array
  /** By lane: the two ends of the way that it was found for. */
  readonly #ends: Float64Array
  readonly #lanes: Int32Array
  #row = 0
  #looks = 0
  #clearLooks = 0
  #lastBlocker = -1
  /** The agent has not looked among these walls before. */
  #isNew = false

  constructor(private readonly capacity: number) {
    this.#walls = Array.from({ length: capacity }, () => undefined)
    this.#blockers = new Int32Array(capacity * LOOKS)
    this.#ends = new Float64Array(capacity * LANES * 4)
    this.#lanes = new Int32Array(capacity * LANES * LANE_SIZE)
  }

  /** Starts an agent's looks of this tick. */
  turnTo(row: number, walls: Walls): void {
    this.#row = row
    this.#looks = this.#clearLooks = 0
    this.#lastBlocker = -1
    this.#isNew = this.#walls[row] !== walls
    if (!this.#isNew) return
    this.#walls[row] = walls
    this.#blockers.fill(-1, row * LOOKS, (row + 1) * LOOKS)
    for (let lane = 0; lane < LANES; lane++) this.#ends[(lane * this.capacity + row) * 4] = NaN
  }

  isClear(way: Segment): boolean {
    const walls = this.#walls[this.#row]!
    const look = this.#row * LOOKS + (this.#looks++ & (LOOKS - 1))
    let blocker = this.#blockers[look]
    if (blocker < 0 || !walls.blocks(way, blocker))
      blocker = this.#blockers[look] = this.#findBlocker(walls, way, blocker >= 0)
    if (blocker >= 0) this.#lastBlocker = blocker
    else this.#clearLooks++
    return blocker < 0
  }

  #findBlocker(walls: Walls, way: Segment, wasBlocked: boolean): number {
    if (this.#clearLooks >= LANES) return walls.search(way, false)
    const lane = this.#clearLooks * this.capacity + this.#row
    const lanes = this.#lanes
    const ends = this.#ends
    const first = lane * LANE_SIZE + 1
    const { leeway } = walls
    const startsNear = Math.abs(way.x - ends[lane * 4]) < leeway && Math.abs(way.y - ends[lane * 4 + 1]) < leeway
    const endsNear = Math.abs(way.toX - ends[lane * 4 + 2]) < leeway && Math.abs(way.toY - ends[lane * 4 + 3]) < leeway
    if (startsNear && endsNear) {
      const count = lanes[first - 1]
      if (count === NO_LANE) return walls.search(way, false)
      for (let at = first; at < first + count; at++) if (walls.blocks(way, lanes[at])) return lanes[at]
      return -1
    }
    if (this.#lastBlocker >= 0 && walls.blocks(way, this.#lastBlocker)) return this.#lastBlocker
    // A search stops at the first wall, where `beside` goes on. So it pays only where a wall is likely.
    const blocker = wasBlocked || this.#isNew ? walls.search(way, false) : -1
    if (blocker >= 0) return blocker
    const count = walls.beside(way)
    for (let i = 0; i < count; i++) if (walls.blocks(way, walls.found[i])) return walls.found[i]
    lanes[first - 1] = count < LANE_SIZE ? count : NO_LANE
    for (let i = 0; i < lanes[first - 1]; i++) lanes[first + i] = walls.found[i]
    ends[lane * 4] = way.x
    ends[lane * 4 + 1] = way.y
    ends[lane * 4 + 2] = way.toX
    ends[lane * 4 + 3] = way.toY
    return -1
  }
}
