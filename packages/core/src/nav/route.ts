import { grown } from '../ecs/index-set.js'
import { ROOT, SHADOW_SIZE, type Field } from './field.js'
import { Segment } from './walls.js'

/** How many waypoints an agent may skip, which straightens a way through several rooms. */
const LOOK_AHEAD = 8

/** The start of the way of the agent in hand. */
export class Route {
  /** From where the agent is to where it heads. */
  readonly leg = new Segment()
  /** Where it heads after that. */
  thenX = 0.5
  thenY = 0.5
  /** Of the whole way. */
  length = 0.5
  /** Whether the leg ends the way. */
  isLast = false
  /** From the end of the way to the goal, where an agent cannot stand on that. */
  shortfall = 0.5
  /** Whether the way ends at the goal, or as near as the wall that the goal is at allows. */
  getsThere = false
  /** The wall that was last in somebody's way, which is the first to be tried. It changes no answer. */
  blocker = -1
  #costs: Float64Array = new Float64Array(0)
  #ids: Int32Array = new Int32Array(0)

  /** Takes the best way through the settled part of a field. Gives false if the rest may hold a better one. */
  follow(field: Field): boolean {
    const { leg } = this
    const { walls, points } = field.graph
    for (let count = this.#gather(field); count > 0;) {
      const costs = this.#costs
      const ids = this.#ids
      let best = 0
      for (let i = 1; i < count; i++) {
        if (costs[i] < costs[best] || (costs[i] === costs[best] && ids[i] < ids[best])) best = i
      }
      const id = ids[best]
      leg.toX = points[id * 2]
      leg.toY = points[id * 2 + 1]
      if (this.blocker < 0 || !walls.clip(leg, this.blocker)) {
        const blocker = walls.search(leg, false)
        if (blocker < 0) return this.#headFor(field, id)
        this.blocker = blocker
      }
      costs[best] = costs[--count]
      ids[best] = ids[count]
    }
    return false
  }

  /** Lists the waypoints in whose shadow the agent is. */
  #gather(field: Field): number {
    const { x, y } = this.leg
    const { numbers, length } = field.shadowsIn(field.graph.roomAt(this.leg))
    if (length > this.#ids.length) {
      this.#costs = grown(this.#costs, length)
      this.#ids = grown(this.#ids, length)
    }
    const costs = this.#costs
    const ids = this.#ids
    const slack = field.graph.walls.skin * -4
    let count = 0
    for (let at = 0; at < length; at += SHADOW_SIZE) {
      const dx = x - numbers[at]
      const dy = y - numbers[at + 1]
      const isBehind = +(dx * numbers[at + 4] + dy * numbers[at + 5] >= slack)
      if (!(isBehind & +(dx * numbers[at + 6] + dy * numbers[at + 7] >= slack))) continue
      costs[count] = numbers[at + 2] + Math.sqrt(dx * dx + dy * dy)
      ids[count] = numbers[at + 3]
      if (costs[count] < field.frontier) count++
    }
    return count
  }

  #headFor(field: Field, first: number): true {
    const { leg } = this
    const { graph, next, root } = field
    const { points, walls } = graph
    const isOnIt = Math.abs(leg.toX - leg.x) + Math.abs(leg.toY - leg.y) < walls.skin
    let id = first
    for (let left = graph.rooms.length > 1 || isOnIt ? LOOK_AHEAD : 0; left > 0 && next[id] !== ROOT; left--) {
      leg.toX = points[next[id] * 2]
      leg.toY = points[next[id] * 2 + 1]
      if (!walls.isClear(leg)) break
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
