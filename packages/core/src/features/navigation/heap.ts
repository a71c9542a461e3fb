import { grown } from '../../engine.js'

/** A queue of ids, the cheapest first. An id may be in it more than once. */
export class Heap {
  size = 0
  costs: Float64Array = new Float64Array(64)
  #ids: Int32Array = new Int32Array(64)

  /** Adds an id, with the cost that `costOf[id]` has now. */
  push(id: number, costOf: Float64Array): void {
    if (this.size === this.#ids.length) {
      this.#ids = grown(this.#ids, this.size + 1)
      this.costs = grown(this.costs, this.size + 1)
    }
    const ids = this.#ids
    const { costs } = this
    const cost = costOf[id]
    let at = this.size++
    for (let above = (at - 1) >> 1; at > 0 && costs[above] > cost; at = above, above = (at - 1) >> 1) {
      ids[at] = ids[above]
      costs[at] = costs[above]
    }
    ids[at] = id
    costs[at] = cost
  }

  /** Empties it, and gives the ids that it had. */
  drain(): Int32Array {
    const ids = this.#ids.slice(0, this.size)
    this.size = 0
    return ids
  }

  pop(): number {
    const { costs } = this
    const ids = this.#ids
    const first = ids[0]
    const size = --this.size
    const cost = costs[size]
    let at = 0
    for (let below = 1; below < size; at = below, below = at * 2 + 1) {
      if (below + 1 < size && costs[below + 1] < costs[below]) below++
      if (costs[below] >= cost) break
      ids[at] = ids[below]
      costs[at] = costs[below]
    }
    ids[at] = ids[size]
    costs[at] = cost
    return first
  }
}
