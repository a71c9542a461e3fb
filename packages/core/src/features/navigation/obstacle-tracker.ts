import { IndexSet, type SavedRows, type World } from '../../engine.js'
import type { ColliderSet, StaticChanges } from '../collision/index.js'
import type { Footprint } from './outline.js'
import { NavMapBuilder, type Obstacle } from './nav-map-builder.js'
import type { NavMap } from './nav-map.js'
import { EVERYWHERE, touch, type Box } from './sectors.js'

/** Beyond this many maps, those that were not used in this step or the last are dropped. */
const KEPT_MAPS = 16
/** A map that is this many changes behind is dropped, and made again if it is needed. */
const MAX_CHANGES = 1024

/** Follows a world's static colliders, and makes a `NavMap` of them for each footprint and mask. */
export class ObstacleTracker {
  /** Counts the calls of `refresh`, and the changes to obstacles. */
  step = 0
  version = 0
  /** By entity index. */
  readonly #obstacles = new Map<number, Obstacle>()
  readonly #staticChanges: StaticChanges
  /** The entities to look at again, because an agent came or went at or above them. */
  readonly #toRecheck: IndexSet
  /** By entity index, whether it or an ancestor is an agent. It lasts for one pass over the colliders. */
  readonly #isInAgent = new Map<number, boolean>()
  readonly #path: number[] = []
  #builders: NavMapBuilder[] = []

  constructor(
    private readonly world: World,
    private readonly colliders: ColliderSet,
    private readonly agents: SavedRows,
  ) {
    this.#staticChanges = colliders.staticChanges()
    this.#toRecheck = new IndexSet(world.capacity)
  }

  get count(): number {
    return this.#obstacles.size
  }

  dispose(): void {
    this.#staticChanges.dispose()
  }

  /** Notes that an agent came or went. Colliders at and below an agent are no obstacles, so they are checked again. */
  noteAgent(top: number): void {
    const { hierarchy } = this.world
    for (let index = top; index >= 0; index = hierarchy.nextInSubtree(index, top)) this.#toRecheck.add(index)
  }

  /** Like `noteAgent`, for when any entity may have become or ceased to be an agent, or a descendant of one. */
  recheckAgents(): void {
    this.#isInAgent.clear()
    for (let index = 0; index < this.world.entities.at.length; index++) {
      if (this.#isObstacle(index) !== this.#obstacles.has(index)) this.#toRecheck.add(index)
    }
  }

  /** Starts a step, and catches up with the colliders. It costs nothing while the level rests. */
  refresh(): void {
    const { colliders } = this
    const changed = this.#staticChanges.take()
    changed.addAll(this.#toRecheck)
    this.#toRecheck.clear()
    this.step++
    if (changed.size > 0) this.#isInAgent.clear()
    for (let i = 0; i < changed.size; i++) {
      const index = changed.items[i]
      const obstacle = this.#read(index)
      const before = this.#obstacles.get(index)
      if (areAlike(obstacle, before)) continue
      this.version++
      for (const builder of this.#builders) {
        if (before && colliders.covers(builder.mask, before.layer)) builder.remove(before)
        if (obstacle && colliders.covers(builder.mask, obstacle.layer)) builder.add(obstacle)
      }
      if (obstacle) this.#obstacles.set(index, obstacle)
      else this.#obstacles.delete(index)
    }
    if (changed.size > 0) this.#dropOutdated()
  }

  navMapFor(footprint: Footprint, mask: number): NavMap {
    return this.builderFor(footprint, mask).navMapAt(this.step)
  }

  builderFor(footprint: Footprint, mask: number): NavMapBuilder {
    for (let i = 0; i < this.#builders.length; i++)
      if (this.#builders[i].isFor(footprint, mask)) return this.#builders[i]
    return this.#makeBuilder(footprint, mask)
  }

  /** Gives a builder the obstacles of its mask that touch a box. */
  addTo(builder: NavMapBuilder, within: Box): void {
    this.#obstacles.forEach((obstacle) => {
      if (touch(obstacle.box, within) && this.colliders.covers(builder.mask, obstacle.layer)) builder.add(obstacle)
    })
  }

  #dropOutdated(): void {
    this.#builders = this.#builders.filter(({ changeCount }) => changeCount <= MAX_CHANGES)
  }

  #makeBuilder(footprint: Footprint, mask: number): NavMapBuilder {
    const builder = new NavMapBuilder(footprint, mask)
    this.addTo(builder, EVERYWHERE)
    if (this.#builders.length >= KEPT_MAPS)
      this.#builders = this.#builders.filter(({ usedAt }) => usedAt >= this.step - 1)
    this.#builders.push(builder)
    return builder
  }

  #isObstacle(index: number): boolean {
    const collider = this.colliders.colliderAt(index)
    if (collider?.body.kind !== 'static' || collider.values.oneWay || !this.colliders.geometryAt(index)) return false
    return !this.agents.has(index) && !this.#isBelowAgent(index)
  }

  /** It remembers the answer for each ancestor, so that a deep tree is walked only once. */
  #isBelowAgent(index: number): boolean {
    const { hierarchy } = this.world
    const known = this.#isInAgent
    const path = this.#path
    let above = hierarchy.parent(index)
    for (; above >= 0 && !known.has(above); above = hierarchy.parent(above)) path.push(above)
    let isInAgent = known.get(above) ?? false
    while (path.length > 0) {
      const next = path.pop()!
      isInAgent ||= this.agents.has(next)
      known.set(next, isInAgent)
    }
    return isInAgent
  }

  #read(index: number): Obstacle | undefined {
    if (!this.#isObstacle(index)) return undefined
    const { colliders } = this
    const { x, y } = colliders.positionAt(index, { x: 0, y: 0 })
    const layer = colliders.colliderAt(index)!.layerId
    const { parts, box } = colliders.geometryAt(index)!
    const description = [x + 0, y + 0, layer]
    for (const { radius, vertices } of parts) {
      description.push(radius, vertices.length)
      for (let i = 0; i < vertices.length; i++) description.push(vertices[i] + 0)
    }
    return { x, y, layer, box: [x + box[0], y + box[1], x + box[2], y + box[3]], parts, description }
  }
}

function areAlike(a: Obstacle | undefined, b: Obstacle | undefined): boolean {
  if (!a || !b) return a === b
  return a.description.length === b.description.length && a.description.every((value, i) => value === b.description[i])
}
