import type { AgentTable } from './agent-table.js'
import type { Contacts } from './contacts.js'
import { slide } from './slide.js'
import { Segment } from './walls.js'

/** A step that is cut to less than this share of its length counts as blocked. */
export const BLOCKED = 0.15
/** How many times a step is clamped against the limits. */
const PASSES = 3
/** An eased step differs from the last by at most this share of the longest. */
const MAX_CHANGE = 0.5

/** Cuts a step down to what the walls and an agent's contacts allow, sliding along both. */
export class StepLimiter {
  /** The step, before and after `limit`. */
  x = 0.5
  y = 0.5
  /** By contact: the longest step allowed towards it. */
  readonly limits: Float64Array
  readonly #segment = new Segment()

  constructor(private readonly contacts: Contacts) {
    this.limits = new Float64Array(contacts.rows.length)
  }

  get length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y)
  }

  /** Keeps the step near the last one, and no longer than it was. Otherwise a jostled agent would shake. */
  ease({ lastStepX, lastStepY, maxStep }: AgentTable, row: number): void {
    const { length } = this
    const x = this.x - lastStepX[row]
    const y = this.y - lastStepY[row]
    const share = (maxStep[row] * MAX_CHANGE) / Math.sqrt(x * x + y * y)
    if (!(share < 1)) return
    this.x = lastStepX[row] + x * share
    this.y = lastStepY[row] + y * share
    const scale = Math.min(1, length / this.length) || 0
    this.x *= scale
    this.y *= scale
  }

  limit(agents: AgentTable, row: number): void {
    const { count, normalX, normalY } = this.contacts
    const { limits } = this
    for (let pass = 0; pass < PASSES; pass++) {
      let isHeld = false
      for (let i = 0; i < count; i++) {
        const excess = this.x * normalX[i] + this.y * normalY[i] - limits[i]
        if (excess <= 0) continue
        this.x -= normalX[i] * excess
        this.y -= normalY[i] * excess
        isHeld = true
      }
      if (isHeld || pass === 0) this.#slideAlongWalls(agents, row)
    }
    // In a wedge the passes do not converge, so the step is shortened until it fits.
    const slack = agents.radius[row] / 4096
    for (let i = 0; i < count; i++) {
      const closing = this.x * normalX[i] + this.y * normalY[i]
      if (closing <= limits[i] + slack) continue
      this.x *= limits[i] / closing
      this.y *= limits[i] / closing
    }
  }

  #slideAlongWalls({ x, y, navMaps, nearbyWalls }: AgentTable, row: number): void {
    const segment = this.#segment
    const { walls } = navMaps[row]!
    segment.x = x[row]
    segment.y = y[row]
    segment.toX = x[row] + this.x
    segment.toY = y[row] + this.y
    // Whether `nearbyWalls` can tell depends on history, so both ways must round alike.
    if (nearbyWalls.isClear(row, walls, segment)) {
      segment.x = segment.toX
      segment.y = segment.toY
    } else {
      slide(walls, segment)
    }
    this.x = segment.x - x[row]
    this.y = segment.y - y[row]
  }
}
