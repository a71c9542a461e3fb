import type { Entity } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { entitySearch } from './entity-search.js'

/** The entity tree as a list: roots with their open subtrees, or else the matches of a search. */
export class EntityRows {
  count = 0
  search = ''
  readonly #open = new Set<Entity>()
  // These arrays are overwritten and never shortened, so that listing a large world again makes no garbage.
  readonly #entities: Entity[] = []
  readonly #depths: number[] = []

  constructor(readonly world: WorldInternals) {}

  get isSearching(): boolean {
    return this.search.trim() !== ''
  }

  /** The entity in a row. It may have been destroyed since the last `update`. */
  entityAt(row: number): Entity {
    return this.#entities[row]
  }

  depthAt(row: number): number {
    return this.#depths[row]
  }

  /** An entity's row, or -1 if it is not listed. */
  rowOf(entity: Entity | undefined): number {
    const row = entity === undefined ? -1 : this.#entities.indexOf(entity)
    return row < this.count ? row : -1
  }

  isOpen(entity: Entity): boolean {
    return this.#open.has(entity)
  }

  setOpen(entity: Entity, open: boolean): void {
    if (open) this.#open.add(entity)
    else this.#open.delete(entity)
  }

  /** Opens the ancestors of a living entity. */
  reveal(entity: Entity): void {
    for (let above = this.world.parent(entity); above; above = this.world.parent(above)) this.#open.add(above)
  }

  update(): void {
    const { world } = this
    const { at } = world.entities
    for (const entity of this.#open) if (!world.isAlive(entity)) this.#open.delete(entity)
    const matches = entitySearch(world, this.search)
    this.count = 0
    for (let index = 0; index < at.length; index++) {
      if (at[index] === 0) continue
      if (matches) {
        if (matches(at[index], index)) this.#add(at[index], 0)
      } else if (world.hierarchy.parent(index) < 0) {
        this.#addTree(index)
      }
    }
  }

  /** Lists a root and its open descendants. It uses no recursion, since a tree can be deeper than the call stack. */
  #addTree(root: number): void {
    const { hierarchy, entities } = this.world
    let index = root
    let depth = 0
    for (;;) {
      this.#add(entities.at[index], depth)
      const child = hierarchy.firstChild(index)
      if (child >= 0 && this.#open.has(entities.at[index])) {
        index = child
        depth++
        continue
      }
      for (; depth > 0 && hierarchy.nextSibling(index) < 0; depth--) index = hierarchy.parent(index)
      if (depth === 0) return
      index = hierarchy.nextSibling(index)
    }
  }

  #add(entity: Entity, depth: number): void {
    this.#entities[this.count] = entity
    this.#depths[this.count] = depth
    this.count++
  }
}
