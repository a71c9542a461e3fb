import { grown } from '../ecs/index-set.js'
import { grazes, type Graph, type Room } from './graph.js'
import { Heap } from './heap.js'
import { Segment } from './walls.js'

/** What `next` holds for a waypoint that leads straight to the root. */
export const ROOT = -1

/** A shadow is the x, y, cost and id of a waypoint, then two normals that bound where it is the next one to take. */
export const SHADOW_SIZE = 8

/** The waypoints of one room that a way to the root can start with. */
export class Shadows {
  numbers: Float64Array = new Float64Array(0)
  length = 0
  version = -1
}

/**
 * The shortest ways from waypoints to one point, found outwards from it only as far as anybody asks. What is settled
 * never changes, so no answer depends on how far that has gone.
 */
export class Field {
  readonly root = new Segment()
  readonly costs: Float64Array
  readonly next: Int32Array
  readonly isSettled: Uint8Array
  /** No waypoint that is not settled costs less. */
  frontier = 0.5
  settledCount = 0
  /** The last step that used it. */
  usedAt = 0
  readonly #heap = new Heap()
  readonly #shadows: (Shadows | undefined)[]
  #version = 0

  constructor(readonly graph: Graph) {
    const { length } = graph.waypoints
    this.costs = new Float64Array(length)
    this.next = new Int32Array(length)
    this.isSettled = new Uint8Array(length)
    this.#shadows = graph.rooms.map(() => undefined)
  }

  /** Starts again. The root lies in `rooms`. */
  reset(point: { readonly x: number; readonly y: number }, rooms: readonly Room[]): void {
    const { root, costs } = this
    const { walls } = this.graph
    costs.fill(Infinity)
    this.isSettled.fill(0)
    this.#heap.size = this.settledCount = this.frontier = 0
    for (let r = 0; r < rooms.length; r++) {
      for (let i = 0, { waypoints } = rooms[r]; i < waypoints.length; i++) {
        const to = waypoints[i]
        if (!grazes(to, point, walls.skin * 2) || !walls.isClear(root.set(point.x, point.y, to.x, to.y))) continue
        costs[to.id] = Math.sqrt((to.x - point.x) * (to.x - point.x) + (to.y - point.y) * (to.y - point.y))
        this.next[to.id] = ROOT
        this.#heap.push(to.id, costs)
      }
    }
    root.set(point.x, point.y, point.x, point.y)
  }

  /** Goes on until so many waypoints are settled, or all that can be. */
  settle(count: number): void {
    const { graph, costs, next, isSettled } = this
    const { points, waypoints } = graph
    const heap = this.#heap
    while (heap.size > 0 && this.settledCount < count) {
      const from = heap.pop()
      if (isSettled[from]) continue
      isSettled[from] = 1
      this.settledCount++
      const links = graph.linksOf(waypoints[from])
      for (let i = 0; i < links.length; i++) {
        const to = links[i]
        if (isSettled[to]) continue
        const x = points[to * 2] - points[from * 2]
        const y = points[to * 2 + 1] - points[from * 2 + 1]
        const cost = costs[from] + Math.sqrt(x * x + y * y)
        if (cost >= costs[to]) continue
        costs[to] = cost
        next[to] = from
        heap.push(to, costs)
      }
    }
    this.frontier = heap.size > 0 ? heap.costs[0] : Infinity
    this.#version++
  }

  /** A way bends at a corner only if it starts in the shadow that the corner casts, which rules out most of them. */
  shadowsIn(room: Room): Shadows {
    const shadows = (this.#shadows[room.id] ??= new Shadows())
    if (shadows.version === this.#version) return shadows
    const numbers = (shadows.numbers = grown(shadows.numbers, room.waypoints.length * SHADOW_SIZE))
    let at = 0
    for (let i = 0; i < room.waypoints.length; i++) {
      const { id, x, y, ax, ay, bx, by } = room.waypoints[i]
      if (!this.isSettled[id]) continue
      const next = this.next[id]
      // A gate that leads back into the room is a detour from anywhere in it.
      if (ax === 0 && ay === 0 && next !== ROOT && this.graph.waypoints[next].rooms.includes(room)) continue
      const onX = (next === ROOT ? this.root.x : this.graph.points[next * 2]) - x
      const onY = (next === ROOT ? this.root.y : this.graph.points[next * 2 + 1]) - y
      const length = Math.sqrt(onX * onX + onY * onY)
      const isCorner = length > this.graph.walls.skin * 8 && (ax !== 0 || ay !== 0)
      const comesAlongA = onX * ax + onY * ay < onX * bx + onY * by
      const side = !isCorner ? 0 : (comesAlongA ? 1 : -1) / length
      numbers[at++] = x
      numbers[at++] = y
      numbers[at++] = this.costs[id]
      numbers[at++] = id
      numbers[at++] = -onY * side
      numbers[at++] = onX * side
      numbers[at++] = !isCorner ? 0 : comesAlongA ? ax : bx
      numbers[at++] = !isCorner ? 0 : comesAlongA ? ay : by
    }
    shadows.length = at
    shadows.version = this.#version
    return shadows
  }
}
