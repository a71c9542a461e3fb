import { Segment, type Walls } from './walls.js'

/** Half the side of a clearing, in skins: one footprint. */
const REACH = 1024

/** For each agent, a square round it that may have been found free of walls. Within that, no step needs a search. */
export class Clearings {
  readonly #centres: Float64Array
  readonly #isFree: Uint8Array
  readonly #walls: (Walls | undefined)[]
  readonly #box = new Segment()

  constructor(capacity: number) {
    this.#centres = new Float64Array(capacity * 2)
    this.#isFree = new Uint8Array(capacity)
    this.#walls = Array.from({ length: capacity }, () => undefined)
  }

  /** Whether a way is certainly clear. */
  hold(row: number, walls: Walls, way: Segment): boolean {
    const centres = this.#centres
    const reach = walls.skin * REACH
    const x = centres[row * 2]
    const y = centres[row * 2 + 1]
    const startsInside = Math.abs(way.x - x) < reach && Math.abs(way.y - y) < reach
    if (this.#walls[row] === walls && startsInside) {
      return this.#isFree[row] === 1 && Math.abs(way.toX - x) < reach && Math.abs(way.toY - y) < reach
    }
    this.#walls[row] = walls
    centres[row * 2] = way.x
    centres[row * 2 + 1] = way.y
    const box = this.#box.set(way.x - reach, way.y - reach, way.x + reach, way.y + reach)
    this.#isFree[row] = walls.within(box) === 0 ? 1 : 0
    return false
  }
}
