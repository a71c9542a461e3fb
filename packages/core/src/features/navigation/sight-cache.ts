import type { Segment, Walls } from './walls.js'

/** For this many of an agent's tests in a tick, the wall that last blocked the test is kept. A power of two. */
const TESTS = 16
/** For this many of its clear tests, the corridor is kept: the walls beside the segment. */
const CORRIDORS = 4
/** A corridor is a count of walls, then their numbers. */
const CORRIDOR_SIZE = 8
const TOO_MANY = -1

/**
 * Line-of-sight tests for one agent after another. An agent tests much the same segments as a tick ago, so it is
 * usually enough to try the wall that blocked one then, or the few beside it. The answers are those of a full search.
 */
export class SightCache {
  readonly #walls: (Walls | undefined)[]
  readonly #blockers: Int32Array
  /** By corridor: the two ends of the segment that it was found for. */
  readonly #ends: Float64Array
  readonly #corridors: Int32Array
  #row = 0
  #tests = 0
  #clearTests = 0
  #lastBlocker = -1
  /** Whether this is the agent's first tick among these walls. */
  #isNew = false

  constructor(private readonly capacity: number) {
    this.#walls = Array.from({ length: capacity }, () => undefined)
    this.#blockers = new Int32Array(capacity * TESTS)
    this.#ends = new Float64Array(capacity * CORRIDORS * 4)
    this.#corridors = new Int32Array(capacity * CORRIDORS * CORRIDOR_SIZE)
  }

  /** Starts an agent's tests of this tick. */
  beginAgent(row: number, walls: Walls): void {
    this.#row = row
    this.#tests = this.#clearTests = 0
    this.#lastBlocker = -1
    this.#isNew = this.#walls[row] !== walls
    if (!this.#isNew) return
    this.#walls[row] = walls
    this.#blockers.fill(-1, row * TESTS, (row + 1) * TESTS)
    for (let corridor = 0; corridor < CORRIDORS; corridor++) this.#ends[(corridor * this.capacity + row) * 4] = NaN
  }

  isClear(segment: Segment): boolean {
    const walls = this.#walls[this.#row]!
    const test = this.#row * TESTS + (this.#tests++ & (TESTS - 1))
    let blocker = this.#blockers[test]
    if (blocker < 0 || !walls.blocks(segment, blocker)) {
      blocker = this.#findBlocker(walls, segment, blocker >= 0)
      this.#blockers[test] = blocker
    }
    if (blocker >= 0) this.#lastBlocker = blocker
    else this.#clearTests++
    return blocker < 0
  }

  #findBlocker(walls: Walls, segment: Segment, wasBlocked: boolean): number {
    if (this.#clearTests >= CORRIDORS) return walls.search(segment, false)
    const corridor = this.#clearTests * this.capacity + this.#row
    const corridors = this.#corridors
    const ends = this.#ends
    const first = corridor * CORRIDOR_SIZE + 1
    const { corridorMargin } = walls
    const startsNear =
      Math.abs(segment.x - ends[corridor * 4]) < corridorMargin &&
      Math.abs(segment.y - ends[corridor * 4 + 1]) < corridorMargin
    const endsNear =
      Math.abs(segment.toX - ends[corridor * 4 + 2]) < corridorMargin &&
      Math.abs(segment.toY - ends[corridor * 4 + 3]) < corridorMargin
    if (startsNear && endsNear) {
      const count = corridors[first - 1]
      if (count === TOO_MANY) return walls.search(segment, false)
      for (let at = first; at < first + count; at++) if (walls.blocks(segment, corridors[at])) return corridors[at]
      return -1
    }
    if (this.#lastBlocker >= 0 && walls.blocks(segment, this.#lastBlocker)) return this.#lastBlocker
    // `search` stops at the first wall, but `beside` does not. So searching first pays only where a wall is likely.
    const blocker = wasBlocked || this.#isNew ? walls.search(segment, false) : -1
    if (blocker >= 0) return blocker
    const count = walls.beside(segment)
    for (let i = 0; i < count; i++) if (walls.blocks(segment, walls.found[i])) return walls.found[i]
    corridors[first - 1] = count < CORRIDOR_SIZE ? count : TOO_MANY
    for (let i = 0; i < corridors[first - 1]; i++) corridors[first + i] = walls.found[i]
    ends[corridor * 4] = segment.x
    ends[corridor * 4 + 1] = segment.y
    ends[corridor * 4 + 2] = segment.toX
    ends[corridor * 4 + 3] = segment.toY
    return -1
  }
}
