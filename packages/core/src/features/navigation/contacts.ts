import { grown } from '../../engine.js'
import { SOLID, type AgentTable } from './agent-table.js'
import { MIN_SPACING } from './crowd.js'
import { Neighbours } from './neighbours.js'

/** The gap that is left between two agents, as a share of their radii, so that their bodies never catch. */
const CLEARANCE = 0.01
/** Agents are close within this share of their radii, plus a step of each. */
const CLOSE = 0.1
/** In a dense pile, this many neighbours are enough to find the way out. */
const MAX_CONTACTS = 32

/** The gaps between one agent and those close to it. Each agent is an upright box with rounded corners. */
export class Contacts {
  count = 0
  /** By contact: the other agent's row, the direction in which the gap closes fastest, and the gap. */
  readonly rows = new Int32Array(MAX_CONTACTS)
  readonly normalX = new Float64Array(MAX_CONTACTS)
  readonly normalY = new Float64Array(MAX_CONTACTS)
  readonly gaps = new Float64Array(MAX_CONTACTS)
  readonly #neighbours = new Neighbours()
  /** By row: how far from its centre it can be close to another, the radius of its corners, and its place in the grid. */
  #reach: Float64Array = new Float64Array(0)
  #rounding: Float64Array = new Float64Array(0)
  #places: Int32Array = new Int32Array(0)

  startTick(agents: AgentTable): void {
    const { count, traits, radius, maxStep, halfX, halfY, rounding } = agents
    this.#reach = grown(this.#reach, count)
    this.#rounding = grown(this.#rounding, count)
    this.#places = grown(this.#places, count)
    for (let row = 0; row < count; row++) {
      if (!(traits[row] & SOLID)) halfX[row] = halfY[row] = 0
      this.#rounding[row] = traits[row] & SOLID ? rounding[row] : radius[row] * MIN_SPACING
      const corner = Math.sqrt(halfX[row] * halfX[row] + halfY[row] * halfY[row]) + this.#rounding[row]
      this.#reach[row] = corner + radius[row] * CLOSE + Math.min(maxStep[row], radius[row])
    }
    const neighbours = this.#neighbours
    neighbours.sort(agents, this.#reach)
    for (let place = 0; place < neighbours.count; place++) this.#places[neighbours.rows[place]] = place
  }

  find({ x, y, radius, maxStep, halfX, halfY }: AgentTable, row: number): void {
    const { found } = this.#neighbours
    const near = this.#neighbours.search(this.#places[row])
    this.count = 0
    for (let i = 0; i < near && this.count < MAX_CONTACTS; i++) {
      const other = found[i]
      const toX = x[other] - x[row]
      const toY = y[other] - y[row]
      const outX = Math.abs(toX) - (halfX[row] + halfX[other])
      const outY = Math.abs(toY) - (halfY[row] + halfY[other])
      const isAtCorner = outX > 0 && outY > 0
      const apart = isAtCorner ? Math.sqrt(outX * outX + outY * outY) : Math.max(outX, outY)
      const size = radius[row] + radius[other]
      const gap = apart - (this.#rounding[row] + this.#rounding[other]) - size * CLEARANCE
      if (gap > size * CLOSE + maxStep[row] + maxStep[other]) continue
      const at = this.count++
      this.rows[at] = other
      this.gaps[at] = gap
      this.normalX[at] = (isAtCorner ? outX / apart : +(outX >= outY)) * Math.sign(toX || other - row)
      this.normalY[at] = (isAtCorner ? outY / apart : +(outX < outY)) * Math.sign(toY || other - row)
    }
  }
}
