import { grown } from '../../engine.js'
import type { GraphChange, VisibilityGraph } from './visibility-graph.js'
import { Heap } from './heap.js'
import type { Sector } from './sectors.js'
import { CornerWedges } from './corner-wedges.js'
import { Segment } from './walls.js'
import { byPlace, isTangent, ROOT, type Waypoint } from './waypoint.js'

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
  repair(change: GraphChange, sectors: readonly Sector[]): void {
    this.#grow()
    const { costs, isSettled } = this
    const heap = this.#heap
    const affected = this.#forgetPaths(change)
    for (const id of heap.drain()) if (!isSettled[id] && costs[id] < Infinity) heap.push(id, costs)
    this.#version++
    for (const { id: sector, waypoints } of affected) {
      this.#versions[sector] = this.#version
      for (let i = 0; i < waypoints.length; i++) {
        const { id } = waypoints[i]
        if (isSettled[id]) this.#setNext(id, this.next[id])
      }
    }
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
   * Forgets every path that passes a replaced waypoint, and gives the sectors that have lost one. A link never leaves
   * a sector, so the loss spreads from sector to sector, and the rest of the level is not looked at.
   */
  #forgetPaths({ replaced, touched }: GraphChange): Set<Sector> {
    const { costs, next } = this
    for (const id of replaced) this.#forget(id)
    const affected = new Set(touched)
    // A sector that is added again comes up again.
    const open = new Set(touched)
    for (const sector of open) {
      open.delete(sector)
      for (let i = 0, { waypoints } = sector; i < waypoints.length; i++) {
        const { id, sectors } = waypoints[i]
        if (costs[id] === Infinity || next[id] === ROOT || costs[next[id]] < Infinity) continue
        this.#forget(id)
        open.add(sectors[0])
        affected.add(sectors[0])
        if (sectors.length === 1) continue
        open.add(sectors[1])
        affected.add(sectors[1])
      }
    }
    return affected
  }

  #forget(id: number): void {
    this.costs[id] = Infinity
    this.settledCount -= this.isSettled[id]
    this.isSettled[id] = 0
  }
}
