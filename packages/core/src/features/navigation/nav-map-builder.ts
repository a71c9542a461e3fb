import type { ConvexPart } from '../collision/index.js'
import { OutlineList } from './outline-list.js'
import { outlineOf, skinOf, type Footprint, type Outline } from './outline.js'
import { NavMap } from './nav-map.js'
import type { Box } from './sectors.js'
import { Walls } from './walls.js'

/** A static collider, as it was when it last changed. */
export interface Obstacle {
  readonly x: number
  readonly y: number
  readonly layer: number
  /** Its bounds in world space. */
  readonly box: Box
  readonly parts: readonly ConvexPart[]
  /**
   * All of the above as numbers, to tell whether a change made any difference. `parts` may have been rewritten by then.
   */
  readonly description: readonly number[]
}

/** Keeps the `NavMap` of one footprint and mask. Changes to obstacles are applied when the map is next asked for. */
export class NavMapBuilder implements Footprint {
  readonly radius: number
  readonly halfX: number
  readonly halfY: number
  readonly #navMap: NavMap
  readonly #outlines = new Map<Obstacle, readonly Outline[]>()
  readonly #added = new Set<Obstacle>()
  readonly #removed = new Set<Outline>()
  /** The obstacles that `advance` has yet to add, in order. */
  #backlog: Set<Obstacle> | undefined
  #isCurrent = true

  constructor(
    footprint: Footprint,
    readonly mask: number,
  ) {
    this.radius = footprint.radius
    this.halfX = footprint.halfX
    this.halfY = footprint.halfY
    this.#navMap = new NavMap(new Walls(new OutlineList(), skinOf(footprint)))
  }

  get usedAt(): number {
    return this.#navMap.usedAt
  }

  get changeCount(): number {
    return this.#added.size + this.#removed.size
  }

  isFor({ radius, halfX, halfY }: Footprint, mask: number): boolean {
    return this.mask === mask && this.radius === radius && this.halfX === halfX && this.halfY === halfY
  }

  add(obstacle: Obstacle): void {
    this.#added.add(obstacle)
    this.#isCurrent = false
  }

  remove(obstacle: Obstacle): void {
    for (const outline of this.#outlines.get(obstacle) ?? []) this.#removed.add(outline)
    this.#outlines.delete(obstacle)
    this.#added.delete(obstacle)
    this.#backlog?.delete(obstacle)
    this.#isCurrent = false
  }

  navMapAt(step: number): NavMap {
    if (!this.#isCurrent) this.#catchUp(1)
    this.#navMap.usedAt = step
    return this.#navMap
  }

  /** Adds this share of the obstacles that a new map still lacks, with their part of the graph. */
  advance(share: number, step: number): void {
    if (this.#outlines.size === 0 && !this.#backlog) {
      this.#backlog = inBuildOrder([...this.#added])
      this.#added.clear()
    } else if (!this.#isCurrent) {
      this.#catchUp(share)
      if (this.#navMap.walls.outlines.length > 0) this.#navMap.buildGraph()
    }
    this.#navMap.usedAt = step
  }

  /** Applies the changes, and this share of the backlog. */
  #catchUp(share: number): void {
    const backlog = this.#backlog
    let left = Math.ceil((backlog?.size ?? 0) * share)
    for (const obstacle of backlog ?? []) {
      if (left-- === 0) break
      backlog!.delete(obstacle)
      this.#added.add(obstacle)
    }
    const { walls } = this.#navMap
    const fresh: Outline[] = []
    for (const obstacle of this.#added) {
      const outlines = obstacle.parts.map((part) => outlineOf(part, obstacle.x, obstacle.y, this))
      this.#outlines.set(obstacle, outlines)
      for (const outline of outlines) fresh.push(outline)
    }
    const removed = [...this.#removed]
    const changes = [...removed, ...fresh].map(({ box }) => box)
    this.#navMap.update(new Walls(walls.list.edited(removed, fresh), walls.skin, walls), changes)
    this.#added.clear()
    this.#removed.clear()
    this.#isCurrent = !backlog?.size
  }
}

/** A level is built in this many strips. */
const STRIPS = 12

/**
 * The outermost obstacles come first, since a graph has to be made again when its bounds change. The rest follow strip
 * by strip, so that those of one tick are in few sectors.
 */
function inBuildOrder(obstacles: readonly Obstacle[]): Set<Obstacle> {
  if (obstacles.length === 0) return new Set()
  const outermost = [0, 1, 2, 3].map((side) =>
    obstacles.reduce((a, b) => ((b.box[side] - a.box[side]) * (side < 2 ? -1 : 1) > 0 ? b : a)),
  )
  const [left, bottom, right, top] = outermost.map(({ box }, side) => box[side])
  // A key is a place along the strips and then an index, so that a typed array can do the sorting.
  const keys = new Float64Array(obstacles.length)
  for (let i = 0; i < keys.length; i++) {
    const { box } = obstacles[i]
    const along = Math.floor(((box[1] - bottom) / (top - bottom)) * STRIPS) + (box[0] - left) / (right - left)
    keys[i] = (Math.floor(along * 1024) || 0) * keys.length + i
  }
  keys.sort()
  const ordered = new Set(outermost)
  for (let i = 0; i < keys.length; i++) ordered.add(obstacles[keys[i] % keys.length])
  return ordered
}
