import { Segment, type Walls } from './walls.js'

/** Half the side of an agent's square, in skins. That is two footprints. */
const REACH = 2048
/** A list is a count of walls, then their numbers. */
const LIST_SIZE = 8

/** For each agent, a square round it and the few walls in that square. A step within it needs no search of the tree. */
export class NearbyWalls {
  readonly #centres: Float64Array
  readonly #lists: Int32Array
  readonly #walls: (Walls | undefined)[]
  readonly #box = new Segment()

  constructor(capacity: number) {
    this.#centres = new Float64Array(capacity * 2)
    this.#lists = new Int32Array(capacity * LIST_SIZE)
    this.#walls = Array.from({ length: capacity }, () => undefined)
  }

  /** True if a segment is certainly clear. False if it is blocked, or if only a search can tell. */
  isClear(row: number, walls: Walls, segment: Segment): boolean {
    const centres = this.#centres
    const reach = walls.skin * REACH
    const startsInside =
      Math.abs(segment.x - centres[row * 2]) < reach && Math.abs(segment.y - centres[row * 2 + 1]) < reach
    if (this.#walls[row] !== walls || !startsInside) this.#centre(row, walls, segment)
    if (!(Math.abs(segment.toX - centres[row * 2]) < reach && Math.abs(segment.toY - centres[row * 2 + 1]) < reach))
      return false
    return this.#lists[row * LIST_SIZE] === 0 || this.#passesAll(row, walls, segment)
  }

  #passesAll(row: number, walls: Walls, segment: Segment): boolean {
    const lists = this.#lists
    const count = lists[row * LIST_SIZE]
    if (count >= LIST_SIZE) return false
    for (let i = 1; i <= count; i++) if (walls.clip(segment, lists[row * LIST_SIZE + i])) return false
    return true
  }

  #centre(row: number, walls: Walls, segment: Segment): void {
    const box = this.#box
    const reach = walls.skin * REACH
    this.#walls[row] = walls
    this.#centres[row * 2] = segment.x
    this.#centres[row * 2 + 1] = segment.y
    box.x = segment.x - reach
    box.y = segment.y - reach
    box.toX = segment.x + reach
    box.toY = segment.y + reach
    const count = walls.within(box)
    this.#lists[row * LIST_SIZE] = count
    for (let i = 0; i < count && count < LIST_SIZE; i++) this.#lists[row * LIST_SIZE + 1 + i] = walls.found[i]
  }
}
