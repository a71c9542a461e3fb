import type { Piece } from '../collision/2d/figure.js'
import { outlineOf, skinOf, type Footprint, type Outline } from './outline.js'
import { Terrain } from './terrain.js'
import { alongCurve } from './wall-order.js'
import { Walls } from './walls.js'

/** A static collider, as it was when it last changed. */
export interface Obstacle {
  readonly x: number
  readonly y: number
  readonly layer: number
  readonly pieces: readonly Piece[]
  /** Equal for obstacles that are alike. */
  readonly description: string
}

/** The obstacles of one footprint and mask. Their changes reach its terrain when that is next asked for. */
export class Survey implements Footprint {
  readonly radius: number
  readonly halfX: number
  readonly halfY: number
  readonly #terrain: Terrain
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
    this.#terrain = new Terrain(new Walls([], skinOf(footprint)))
  }

  get usedAt(): number {
    return this.#terrain.usedAt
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

  terrainAt(step: number): Terrain {
    if (!this.#isCurrent) this.#catchUp()
    this.#terrain.usedAt = step
    return this.#terrain
  }

  #catchUp(): void {
    const { walls } = this.#terrain
    const fresh = [...this.#added].flatMap((obstacle) => {
      const outlines = obstacle.pieces.map((piece) => outlineOf(piece, obstacle.x, obstacle.y, this))
      this.#outlines.set(obstacle, outlines)
      return outlines
    })
    // Those that stay are in order already, which makes the sort quick.
    const outlines = walls.outlines.filter((outline) => !this.#removed.has(outline)).concat(fresh)
    const changes = [...this.#removed, ...fresh].map(({ box }) => box)
    this.#terrain.update(new Walls(outlines.toSorted(alongCurve), walls.skin), changes)
    this.#added.clear()
    this.#removed.clear()
    this.#isCurrent = true
  }
}
