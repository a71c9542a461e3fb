import { grown } from '../../engine.js'
import type { DistanceField } from './distance-field.js'
import { WEDGE_SIZE } from './corner-wedges.js'
import { SightCache } from './sight-cache.js'
import { Segment } from './walls.js'
import { ROOT } from './waypoint.js'

/** How many waypoints an agent may skip, which straightens a path through several sectors. */
const LOOK_AHEAD = 8

/** The start of one agent's path. The object is reused for each agent. */
export class Route {
  /** The first straight stretch: from where the agent is to where it heads. */
  readonly leg = new Segment()
  /** Where it heads after that. */
  thenX = 0.5
  thenY = 0.5
  /** The length of the whole path. */
  length = 0.5
  /** Whether the leg ends the path. */
  isLast = false
  /** The distance from the end of the path to the goal, where an agent cannot stand on the goal. */
  shortfall = 0.5
  /** Whether the path ends at the goal or, for a goal in a wall, as near as that wall allows. */
  reachesGoal = false
  sightCache = new SightCache(0)
  #costs: Float64Array = new Float64Array(0)
  #ids: Int32Array = new Int32Array(0)

  /** Takes the best path through the settled part of a field. Gives false if the rest may hold a better one. */
  follow(field: DistanceField): boolean {
    const { leg } = this
    const { points } = field.graph
    const count = this.#gather(field)
    for (let left = count; left > 0; left--) {
      const costs = this.#costs
      const ids = this.#ids
      let best = 0
      for (let i = 1; i < count; i++) if (costs[i] < costs[best]) best = i
      const id = ids[best]
      leg.toX = points[id * 2]
      leg.toY = points[id * 2 + 1]
      if (this.sightCache.isClear(leg)) return this.#headFor(field, id)
      costs[best] = Infinity
    }
    return false
  }

  /** Lists the waypoints in whose wedge the agent is, and the plain ones, each with the cost of going through it. */
  #gather(field: DistanceField): number {
    const { x, y } = this.leg
    const sector = field.graph.sectors.at(this.leg)
    const wedges = field.wedgesIn(sector)
    if (!wedges) return 0
    const start = wedges.listAt(this.leg, sector, field)
    const { firstPlain, plainCount, numbers, lists, ids: waypoints } = wedges
    const end = start + 1 + lists[start]
    if (plainCount + lists[start] > this.#ids.length) {
      this.#costs = grown(this.#costs, plainCount + lists[start])
      this.#ids = grown(this.#ids, plainCount + lists[start])
    }
    const costs = this.#costs
    const ids = this.#ids
    const { frontier } = field
    let count = 0
    for (let i = 1, at = firstPlain; i <= plainCount; i++, at += 3) {
      const dx = x - numbers[at]
      const dy = y - numbers[at + 1]
      const cost = numbers[at + 2] + Math.sqrt(dx * dx + dy * dy)
      costs[count] = cost
      ids[count] = waypoints[waypoints.length - i]
      count += +(cost < frontier)
    }
    const slack = field.graph.walls.skin * -4
    for (let i = start + 1; i < end; i++) {
      const at = lists[i] * WEDGE_SIZE
      const dx = x - numbers[at]
      const dy = y - numbers[at + 1]
      const isBehind = +(dx * numbers[at + 3] + dy * numbers[at + 4] >= slack)
      const isInWedge = isBehind & +(dx * numbers[at + 5] + dy * numbers[at + 6] >= slack)
      const cost = numbers[at + 2] + Math.sqrt(dx * dx + dy * dy)
      costs[count] = cost
      ids[count] = waypoints[lists[i]]
      count += isInWedge & +(cost < frontier)
    }
    return count
  }

  #headFor(field: DistanceField, first: number): true {
    const { leg } = this
    const { graph, next, root } = field
    const { points, walls } = graph
    const isOnIt = Math.abs(leg.toX - leg.x) + Math.abs(leg.toY - leg.y) < walls.skin
    let id = first
    for (let left = graph.sectors.isDivided || isOnIt ? LOOK_AHEAD : 0; left > 0 && next[id] !== ROOT; left--) {
      leg.toX = points[next[id] * 2]
      leg.toY = points[next[id] * 2 + 1]
      if (!this.sightCache.isClear(leg)) break
      id = next[id]
    }
    leg.toX = points[id * 2]
    leg.toY = points[id * 2 + 1]
    this.thenX = next[id] === ROOT ? root.x : points[next[id] * 2]
    this.thenY = next[id] === ROOT ? root.y : points[next[id] * 2 + 1]
    const x = leg.toX - leg.x
    const y = leg.toY - leg.y
    this.length = field.costs[id] + Math.sqrt(x * x + y * y)
    this.isLast = false
    return true
  }
}
