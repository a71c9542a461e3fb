import { grown } from '../../engine.js'
import { AVOIDS, type AgentTable } from './agent-table.js'

/** Agents notice each other within this many times the sum of their radii. */
const NEIGHBOUR_RANGE = 1.15

/** Finds the agents near each other, in a grid that wraps round, so that it needs no bounds. */
export class Neighbours {
  /** The rows that the last `search` found. */
  found: Int32Array = new Int32Array(0)
  /** The rows of the `count` agents that avoid others, in the order of their cells. */
  rows: Int32Array = new Int32Array(0)
  count = 0
  #starts: Int32Array = new Int32Array(0)
  #cellOf: Int32Array = new Int32Array(0)
  /** The x, y and reach of each of `rows`. */
  #circles: Float64Array = new Float64Array(0)
  #width = 0
  #cellCount = 0

  /** `radius` has the size of each agent, by row. */
  sort({ count, traits, x, y }: AgentTable, radius: Float64Array): void {
    let largest = 0
    for (let row = 0; row < count; row++) if (traits[row] & AVOIDS && radius[row] > largest) largest = radius[row]
    let width = 8
    while (width * width < count * 2) width *= 2
    const cells = width * width
    this.#cellCount = cells
    this.#width = width
    this.found = grown(this.found, count + 1)
    const starts = grown(this.#starts, cells + 1)
    this.#starts = starts
    starts.fill(0)
    const cellOf = grown(this.#cellOf, count)
    this.#cellOf = cellOf
    const rows = grown(this.rows, count)
    this.rows = rows
    const circles = grown(this.#circles, count * 3)
    this.#circles = circles
    const scale = 1 / (largest * 2 * NEIGHBOUR_RANGE)
    for (let row = 0; row < count; row++) {
      if (!(traits[row] & AVOIDS)) continue
      cellOf[row] = (Math.floor(y[row] * scale) * width + Math.floor(x[row] * scale)) & (cells - 1)
      starts[cellOf[row]]++
    }
    for (let cell = 0; cell < cells; cell++) starts[cell + 1] += starts[cell]
    this.count = starts[cells]
    for (let row = count - 1; row >= 0; row--) {
      if (!(traits[row] & AVOIDS)) continue
      const at = --starts[cellOf[row]]
      rows[at] = row
      circles[at * 3] = x[row]
      circles[at * 3 + 1] = y[row]
      circles[at * 3 + 2] = radius[row] * NEIGHBOUR_RANGE
    }
  }

  /** Fills `found` with the rows of the neighbours of the agent `rows[place]`, and gives how many there are. */
  search(place: number): number {
    const { found } = this
    const starts = this.#starts
    const { rows } = this
    const circles = this.#circles
    const cells = this.#cellCount
    const row = rows[place]
    const x = circles[place * 3]
    const y = circles[place * 3 + 1]
    const own = circles[place * 3 + 2]
    let count = 0
    for (let line = -1, width = this.#width, left = this.#cellOf[row] - 1; line <= 1; line++) {
      let first = (left + line * width) & (cells - 1)
      // Three cells side by side are one run of `rows`, unless the grid wraps among them.
      for (let run = 3; run > 0; run -= cells - first, first = 0) {
        for (let at = starts[first], end = starts[Math.min(cells, first + run)]; at < end; at++) {
          const dx = circles[at * 3] - x
          const dy = circles[at * 3 + 1] - y
          const reach = circles[at * 3 + 2] + own
          const other = rows[at]
          found[count] = other
          count += +(dx * dx + dy * dy < reach * reach) & +(other !== row)
        }
      }
    }
    return count
  }
}
