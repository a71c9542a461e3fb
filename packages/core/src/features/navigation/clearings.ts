import { Segment, type Walls } from './walls.js'

/** Half the side of a clearing, in skins: two footprints. */
const REACH = 2048
/** A list is a count of walls, then those. */
const LIST_SIZE = 8

/** For each agent, a square round it and the few walls in that. Within it, no step needs a search. */
export class Clearings {
  readonly #centres: Float64Array
  readonly #lists: Int32Array
  readonly #walls: (Walls | undefined)[]
  readonly #box = new Segment()

  constructor(capacity: number) {
    this.#centres = new Float64Array(capacity * 2)
    this.#lists = new Int32Array(capacity * LIST_SIZE)
    this.#walls = Array.from({ length: capacity }, () => undefined)
  }

  /** Whether a way is certainly clear. */
  hold(row: number, walls: Walls, way: Segment): boolean {
    const centres = this.#centres
    const reach = walls.skin * REACH
    const startsInside = Math.abs(way.x - centres[row * 2]) < reach && Math.abs(way.y - centres[row * 2 + 1]) < reach
    if (this.#walls[row] !== walls || !startsInside) this.#centre(row, walls, way)
    if (!(Math.abs(way.toX - centres[row * 2]) < reach && Math.abs(way.toY - centres[row * 2 + 1]) < reach))
      return false
    return this.#lists[row * LIST_SIZE] === 0 || this.#passesAll(row, walls, way)
  }

  #passesAll(row: number, walls: Walls, way: Segment): boolean {
    const lists = this.#lists
    const count = lists[row * LIST_SIZE]
    if (count >= LIST_SIZE) return false
    for (let i = 1; i <= count; i++) if (walls.clip(way, lists[row * LIST_SIZE + i])) return false
    return true
  }

  #centre(row: number, walls: Walls, way: Segment): void {
    const box = this.#box
    const reach = walls.skin * REACH
    this.#walls[row] = walls
    this.#centres[row * 2] = way.x
    this.#centres[row * 2 + 1] = way.y
    box.x = way.x - reach
    box.y = way.y - reach
    box.toX = way.x + reach
    box.toY = way.y + reach
    const count = (this.#lists[row * LIST_SIZE] = walls.within(box))
    for (let i = 0; i < count && count < LIST_SIZE; i++) this.#lists[row * LIST_SIZE + 1 + i] = walls.found[i]
  }
}
