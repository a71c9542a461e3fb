import { grown } from '../../engine.js'
import type { VisibilityGraph } from './visibility-graph.js'
import { Heap } from './heap.js'
import type { Sector } from './sectors.js'
import { CornerWedges } from './corner-wedges.js'
import { Segment } from './walls.js'
import { byPlace, isTangent, ROOT, type Waypoint } from './waypoint.js'

/** What a change to the graph has done to a waypoint's path. */
const UNKNOWN = 0
const KEPT = 1
const LOST = 2

/**
 * The shortest paths from waypoints to one point, the root. Dijkstra's search runs outwards from it, only as far as is
 * needed. A settled result follows from the graph and the root alone, so no answer depends on how far the search has
 * gone, or on whether the field was repaired.
 */
export class DistanceField {
  readonly root = new Segment()
  costs: Float64Array = new Float64Array(0)
  next: Int32Array = new Int32Array(0)
  isSettled: Uint8Array = new Uint8Array(0)
  /** The lowest cost of any waypoint that is not settled. */
  frontier = 0.5
  settledCount = 0
  /** The last step of navigation that used the field. */
  usedAt = 0
  /** The waypoint near the root that distant agents head for. `NavMap` sets it. */
  middle: Waypoint | undefined = undefined
  readonly #heap = new Heap()
  readonly #wedges: (CornerWedges | undefined)[] = []
  /** Counts the searches. */
  #version = 0
  /** By sector: the last search that settled a waypoint in it, or 0 if none has since the reset. */
  #versions: Float64Array = new Float64Array(0)

  constructor(readonly graph: VisibilityGraph) {}

  /** Starts a new search from a root, which lies in `sectors`. */
  reset(point: { readonly x: number; readonly y: number }, sectors: readonly Sector[]): void {
    this.#grow()
    this.costs.fill(Infinity)
    this.isSettled.fill(0)
    this.#versions.fill(0)
    this.#heap.size = this.settledCount = this.frontier = 0
    this.middle = undefined
    this.root.x = point.x
    this.root.y = point.y
    this.#relaxFromRoot(sectors)
  }

  /** Continues the search until `count` waypoints are settled, or all that can be reached. */
  settle(count: number): void {
    const heap = this.#heap
    this.#version++
    while (heap.size > 0 && this.settledCount < count) this.#settleNext()
    this.frontier = heap.size > 0 ? heap.costs[0] : Infinity
  }

  /**
   * After the graph has replaced some waypoints, searches again only where paths changed. The root's `sectors` must not
   * have been replaced.
   */
  repair(replaced: readonly number[], sectors: readonly Sector[]): void {
    this.#grow()
    const { costs, isSettled } = this
    const { sectorIds, sectorIdLimit } = this.graph
    const heap = this.#heap
    const states = this.#statesAfter(replaced)
    const hasLost = new Uint8Array(sectorIdLimit)
    heap.size = this.settledCount = 0
    for (let id = 0; id < states.length; id++) {
      if (states[id] !== LOST) continue
      costs[id] = Infinity
      isSettled[id] = 0
      hasLost[sectorIds[id * 2]] = hasLost[sectorIds[id * 2 + 1]] = 1
    }
    for (let id = 0; id < states.length; id++) {
      if (states[id] !== KEPT) continue
      if (hasLost[sectorIds[id * 2]] || hasLost[sectorIds[id * 2 + 1]]) isSettled[id] = 0
      if (isSettled[id]) this.settledCount++
      else heap.push(id, costs)
    }
    this.#version++
    for (let sector = 0; sector < sectorIdLimit; sector++) if (hasLost[sector]) this.#versions[sector] = this.#version
    this.#relaxFromRoot(sectors)
    // A new path may be shorter than one that is already settled.
    while (heap.size > 0 && heap.costs[0] <= this.frontier) this.#settleNext()
    this.settle(0)
  }

  /** `undefined` while no waypoint in the sector is settled. */
  wedgesIn(sector: Sector): CornerWedges | undefined {
    const version = this.#versions[sector.id]
    if (version === 0) return undefined
    const wedges = this.#wedges[sector.id] ?? new CornerWedges()
    this.#wedges[sector.id] = wedges
    if (wedges.version !== version) wedges.build(this, sector)
    wedges.version = version
    return wedges
  }

  #grow(): void {
    const { waypoints, sectorIdLimit } = this.graph
    const { length } = this.costs
    this.costs = grown(this.costs, waypoints.length).fill(Infinity, length)
    this.next = grown(this.next, waypoints.length)
    this.isSettled = grown(this.isSettled, waypoints.length)
    this.#versions = grown(this.#versions, sectorIdLimit)
    while (this.#wedges.length < sectorIdLimit) this.#wedges.push(undefined)
  }

  #relaxFromRoot(sectors: readonly Sector[]): void {
    const { root, costs } = this
    const { walls } = this.graph
    for (let r = 0; r < sectors.length; r++) {
      for (let i = 0, { waypoints } = sectors[r]; i < waypoints.length; i++) {
        const to = waypoints[i]
        root.toX = to.x
        root.toY = to.y
        if (costs[to.id] < Infinity && this.next[to.id] === ROOT) continue
        if (!isTangent(to, root, walls) || !walls.isClear(root)) continue
        const cost = Math.sqrt((to.x - root.x) * (to.x - root.x) + (to.y - root.y) * (to.y - root.y))
        if (cost > costs[to.id]) continue
        costs[to.id] = cost
        this.#setNext(to.id, ROOT)
      }
    }
  }

  #settleNext(): void {
    const { isSettled } = this
    const { sectorIds } = this.graph
    const from = this.#heap.pop()
    if (isSettled[from]) return
    isSettled[from] = 1
    this.settledCount++
    this.#relaxLinks(from, 0)
    if (sectorIds[from * 2] !== sectorIds[from * 2 + 1]) this.#relaxLinks(from, 1)
  }

  /** Offers the path through a waypoint to its neighbours in one of its two sectors, chosen by `side`. */
  #relaxLinks(from: number, side: number): void {
    const { graph, costs } = this
    const { points, sectorIds, linkRanges } = graph
    const sector = sectorIds[from * 2 + side]
    this.#versions[sector] = this.#version
    const links = graph.linksIn(sector)
    const base = costs[from]
    for (let i = linkRanges[from * 4 + side * 2], end = linkRanges[from * 4 + side * 2 + 1]; i < end; i++) {
      const to = links[i]
      if (costs[to] <= base) continue
      const x = points[to * 2] - points[from * 2]
      const y = points[to * 2 + 1] - points[from * 2 + 1]
      const cost = base + Math.sqrt(x * x + y * y)
      if (cost > costs[to] || (cost === costs[to] && !this.#isBefore(from, this.next[to]))) continue
      costs[to] = cost
      this.#setNext(to, from)
    }
  }

  #setNext(id: number, next: number): void {
    this.next[id] = next
    this.settledCount -= this.isSettled[id]
    this.isSettled[id] = 0
    this.#heap.push(id, this.costs)
  }

  /** Breaks a tie between two paths of equal length, which lead through the waypoints `a` and `b`. */
  #isBefore(a: number, b: number): boolean {
    if (b === ROOT || a === b) return false
    const { costs, graph } = this
    return costs[a] === costs[b] ? byPlace(graph.waypoints[a], graph.waypoints[b]) < 0 : costs[a] < costs[b]
  }

  /**
   * For each waypoint: `LOST` if its path passes one that was replaced, `UNKNOWN` if it has no path, and else `KEPT`.
   */
  #statesAfter(replaced: readonly number[]): Uint8Array {
    const { costs, next } = this
    const states = new Uint8Array(this.graph.waypoints.length)
    for (const id of replaced) states[id] = LOST
    for (let id = 0; id < states.length; id++) {
      if (costs[id] === Infinity) continue
      let known = id
      while (known !== ROOT && states[known] === UNKNOWN) known = next[known]
      const state = known === ROOT ? KEPT : states[known]
      for (let on = id; on !== known; on = next[on]) states[on] = state
    }
    return states
  }
}
