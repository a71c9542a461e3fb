import { IndexSet } from '../../engine.js'
import type { Store } from '../../kernel/ecs/store.js'
import type { Shapes } from '../collision/2d/shapes.js'
import { ONE_WAY, STATIC } from '../collision/2d/traits.js'
import { isSame } from '../collision/is-same.js'
import type { WorldPhysics } from '../collision/physics.js'
import type { Footprint } from './outline.js'
import { Survey, type Obstacle } from './survey.js'
import type { Terrain } from './terrain.js'

/** Beyond this many, the terrains that nobody has just used are dropped. */
const KEPT_TERRAINS = 16
/** A terrain that is so many changes behind is dropped, and made anew if it is needed. */
const MAX_CHANGES = 1024

/** Follows a world's static colliders, and makes a terrain of them for each kind of agent. */
export class Level {
  /** By entity index. */
  readonly #obstacles = new Map<number, Obstacle>()
  readonly #changed: IndexSet
  #shapes: Shapes | undefined
  #kept: Survey[] = []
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

  /** As `noteAgent`, where any entity may have become an agent, or a part of one. */
  recheckAgents(): void {
    const shapes = this.#shapes
    for (let index = 0; shapes && index < shapes.at.length; index++) {
      if (this.#isObstacle(shapes, index) !== this.#obstacles.has(index)) this.#changed.add(index)
    }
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
      const before = this.#obstacles.get(index)
      if (isSame(obstacle?.description, before?.description)) continue
      const { layers } = this.physics.colliders
      for (const survey of this.#kept) {
        if (before && layers.covers(survey.mask, before.layer)) survey.remove(before)
        if (obstacle && layers.covers(survey.mask, obstacle.layer)) survey.add(obstacle)
      }
      if (obstacle) this.#obstacles.set(index, obstacle)
      else this.#obstacles.delete(index)
    }
    if (changed.size > 0) this.#dropOutdated()
    changed.clear()
  }

  terrainFor(footprint: Footprint, mask: number): Terrain {
    for (let i = 0; i < this.#kept.length; i++) {
      const kept = this.#kept[i]
      if (kept.mask !== mask || kept.radius !== footprint.radius) continue
      if (kept.halfX !== footprint.halfX || kept.halfY !== footprint.halfY) continue
      return kept.terrainAt(this.#step)
    }
    return this.#makeTerrain(footprint, mask)
  }

  #dropOutdated(): void {
    this.#kept = this.#kept.filter(({ changeCount }) => changeCount <= MAX_CHANGES)
  }

  #makeTerrain(footprint: Footprint, mask: number): Terrain {
    const survey = new Survey(footprint, mask)
    for (const obstacle of this.#obstacles.values()) {
      if (this.physics.colliders.layers.covers(mask, obstacle.layer)) survey.add(obstacle)
    }
    if (this.#kept.length >= KEPT_TERRAINS) this.#kept = this.#kept.filter(({ usedAt }) => usedAt >= this.#step - 1)
    this.#kept.push(survey)
    return survey.terrainAt(this.#step)
  }

  #isObstacle(shapes: Shapes, index: number): boolean {
    if (!shapes.has(index) || (shapes.traits[index] & (STATIC | ONE_WAY)) !== STATIC) return false
    const { hierarchy } = this.physics.world
    for (let above = index; above >= 0; above = hierarchy.parent(above)) if (this.agents.has(above)) return false
    return true
  }

  #read(shapes: Shapes, index: number): Obstacle | undefined {
    if (!this.#isObstacle(shapes, index)) return undefined
    const x = shapes.positions[index * 4]
    const y = shapes.positions[index * 4 + 1]
    const layer = shapes.layerIds[index * 2]
    const { pieces } = shapes.figures[index]!
    const description = [x + 0, y + 0, layer]
    for (const { radius, vertices } of pieces) {
      description.push(radius, vertices.length)
      for (let i = 0; i < vertices.length; i++) description.push(vertices[i] + 0)
    }
    return { x, y, layer, pieces, description }
  }
}
