import type { ConvexPart } from '../collision/index.js'
import { OutlineList } from './outline-list.js'
import { outlineOf, skinOf, type Footprint, type Outline } from './outline.js'
import { NavMap } from './nav-map.js'
import { Walls } from './walls.js'

/** A static collider, as it was when it last changed. */
export interface Obstacle {
  readonly x: number
  readonly y: number
  readonly layer: number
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

  add(obstacle: Obstacle): void {
    this.#added.add(obstacle)
    this.#isCurrent = false
  }

  remove(obstacle: Obstacle): void {
    for (const outline of this.#outlines.get(obstacle) ?? []) this.#removed.add(outline)
    this.#outlines.delete(obstacle)
    this.#added.delete(obstacle)
    this.#isCurrent = false
  }

  navMapAt(step: number): NavMap {
    if (!this.#isCurrent) this.#catchUp()
    this.#navMap.usedAt = step
    return this.#navMap
  }

  #catchUp(): void {
    const { walls } = this.#navMap
    const fresh: Outline[] = []
    for (const obstacle of this.#added) {
      const outlines = obstacle.parts.map((part) => outlineOf(part, obstacle.x, obstacle.y, this))
      this.#outlines.set(obstacle, outlines)
      for (const outline of outlines) fresh.push(outline)
    }
    const removed = [...this.#removed]
    const changes = [...removed, ...fresh].map(({ box }) => box)
    this.#navMap.update(new Walls(walls.list.edited(removed, fresh), walls.skin), changes)
    this.#added.clear()
    this.#removed.clear()
    this.#isCurrent = true
  }
}
