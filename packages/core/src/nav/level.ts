import type { Piece } from '../collision/2d/figure.js'
import { STATIC, type Shapes } from '../collision/2d/shapes.js'
import type { WorldPhysics } from '../collision/physics.js'
import { IndexSet } from '../ecs/index-set.js'
import type { Store } from '../ecs/store.js'
import { outlineOf, skinOf, type Footprint, type Outline } from './outline.js'
import { Terrain } from './terrain.js'
import { Walls } from './walls.js'

/** Beyond this many, the terrains that nobody has just used are dropped. */
const KEPT_TERRAINS = 16

/** A static collider, as it was when the terrains were made. */
interface Obstacle {
  readonly x: number
  readonly y: number
  readonly layer: number
  readonly pieces: readonly Piece[]
  /** Equal for obstacles that are alike. */
  readonly description: string
}

interface Kept extends Footprint {
  readonly mask: number
  readonly terrain: Terrain
}

/** Follows a world's static colliders, and makes a terrain of them for each kind of agent. */
export class Level {
  /** By entity index. */
  readonly #obstacles = new Map<number, Obstacle>()
  readonly #changed: IndexSet
  #shapes: Shapes | undefined
  #kept: Kept[] = []
  #step = 0

  constructor(
    private readonly physics: WorldPhysics,
    private readonly agents: Store,
  ) {
    this.#changed = new IndexSet(physics.world.capacity)
  }

  /** The colliders at and below an agent are no obstacles, so they are looked at again when it comes or goes. */
  noteAgent(top: number): void {
    const { hierarchy } = this.physics.world
    for (let index = top; index >= 0; index = hierarchy.nextInSubtree(index, top)) this.#changed.add(index)
  }

  /** Starts a step. Costs nothing while the level rests. */
  refresh(): void {
    const changed = this.#changed
    this.#step++
    this.physics.colliders.sync()
    const shapes = this.physics.space2D?.shapes
    if (!shapes) return
    if (shapes !== this.#shapes) {
      this.#shapes = shapes
      shapes.changedStatics = changed
      for (let index = 0; index < shapes.at.length; index++) changed.add(index)
    }
    for (let i = 0; i < changed.size; i++) {
      const index = changed.items[i]
      const obstacle = this.#read(shapes, index)
      if (obstacle?.description === this.#obstacles.get(index)?.description) continue
      const before = this.#obstacles.get(index)
      const { layers } = this.physics.colliders
      const feels = (mask: number): boolean => [before, obstacle].some((one) => one && layers.covers(mask, one.layer))
      this.#kept = this.#kept.filter(({ mask }) => !feels(mask))
      if (obstacle) this.#obstacles.set(index, obstacle)
      else this.#obstacles.delete(index)
    }
    changed.clear()
  }

  terrainFor(footprint: Footprint, mask: number): Terrain {
    for (let i = 0; i < this.#kept.length; i++) {
      const kept = this.#kept[i]
      if (kept.mask !== mask || kept.radius !== footprint.radius) continue
      if (kept.halfX !== footprint.halfX || kept.halfY !== footprint.halfY) continue
      kept.terrain.usedAt = this.#step
      return kept.terrain
    }
    return this.#makeTerrain(footprint, mask)
  }

  #makeTerrain(footprint: Footprint, mask: number): Terrain {
    const outlines: Outline[] = []
    for (const { x, y, layer, pieces } of this.#obstacles.values()) {
      if (!this.physics.colliders.layers.covers(mask, layer)) continue
      for (const piece of pieces) outlines.push(outlineOf(piece, x, y, footprint))
    }
    const terrain = new Terrain(new Walls(outlines.toSorted(byShape), skinOf(footprint)))
    terrain.usedAt = this.#step
    if (this.#kept.length >= KEPT_TERRAINS)
      this.#kept = this.#kept.filter((old) => old.terrain.usedAt >= this.#step - 1)
    this.#kept.push({ radius: footprint.radius, halfX: footprint.halfX, halfY: footprint.halfY, mask, terrain })
    return terrain
  }

  #read({ at, traits, positions }: Shapes, index: number): Obstacle | undefined {
    const shape = index < at.length ? at[index] : undefined
    if (!shape || !(traits[index] & STATIC) || shape.collider.values.oneWay) return undefined
    const { hierarchy } = this.physics.world
    for (let above = index; above >= 0; above = hierarchy.parent(above)) if (this.agents.has(above)) return undefined
    const [x, y, { layer }, { pieces }] = [positions[index * 4], positions[index * 4 + 1], shape.collider, shape.figure]
    const description = [x, y, layer, ...pieces.map(({ radius, vertices }) => [radius, vertices])].join()
    return { x, y, layer, pieces, description }
  }
}

/** Ties between equal ways go by this order, which so must not tell in what order the level was built. */
function byShape({ corners: a }: Outline, { corners: b }: Outline): number {
  for (let i = 0; i < a.length && i < b.length; i++) if (a[i] !== b[i]) return a[i] - b[i]
  return a.length - b.length
}
