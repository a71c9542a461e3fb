import type { Entity } from '#core'
import { OpenScopes } from '#core/kernel/scene/scopes.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import type { EntityHandle } from '../../bindings/entity/entity-handle.js'
import { Sync } from '../../bindings/world/react-sync.js'
import {
  checkCapacity,
  createWithoutComponents,
  addSavedComponents,
  moveToSiblingIndex,
  siblingIndexOf,
  saveSubtree,
  type SavedEntity,
} from './subtree.js'

/**
 * A subtree that the editor destroyed. It can be restored under the same entity numbers, so that every reference to it
 * is valid again. Its JSX stays mounted and keeps its state, and its updates and listeners skip the destroyed entities.
 */
export class DeletedSubtree {
  readonly #saved: readonly SavedEntity[]
  readonly #siblingIndex: number
  /** The handles of the entities that JSX declared. An entity whose JSX unmounts meanwhile is not restored. */
  readonly #handles = new Map<Entity, EntityHandle>()

  constructor(
    private readonly world: WorldInternals,
    private readonly root: Entity,
  ) {
    const sync = world.service(Sync)
    this.#saved = saveSubtree(world, root)
    this.#siblingIndex = siblingIndexOf(world, root)
    for (const { entity } of this.#saved) {
      const handle = sync.declared.get(entity)
      if (!handle) continue
      sync.declared.delete(entity)
      this.#handles.set(entity, handle)
    }
    world.destroy(root)
    // This unmounts what `<Each>` rendered for the subtree, which mounts afresh if the subtree is restored.
    sync.flush()
  }

  /** Recreates the subtree. Returns false if its root's parent, scene or JSX is gone. */
  restore(): boolean {
    const { world, root } = this
    if (!this.#canRestore(this.#saved[0])) return false
    checkCapacity(world, this.#saved.length)
    for (const saved of this.#saved) if (this.#canRestore(saved)) this.#recreate(saved)
    moveToSiblingIndex(world, root, this.#siblingIndex)
    for (const { entity, components } of this.#saved) addSavedComponents(world, entity, components)
    return true
  }

  #canRestore({ entity, parent, scope }: SavedEntity): boolean {
    const { world } = this
    const handle = this.#handles.get(entity)
    if (handle && !world.service(Sync).mounted.has(handle)) return false
    if (parent !== 0 && !world.isAlive(parent)) return false
    return scope === 0 || world.service(OpenScopes).open.includes(scope)
  }

  #recreate(saved: SavedEntity): void {
    const { world } = this
    const { entity } = saved
    withNextNumber(world, entity, () => createWithoutComponents(world, saved, saved.parent))
    const handle = this.#handles.get(entity)
    if (!handle) return
    handle.index = world.entities.indexOf(entity)
    world.service(Sync).declared.set(entity, handle)
  }
}

/** Makes the entity that `create` creates get the number of a destroyed one. */
function withNextNumber({ entities }: WorldInternals, entity: Entity, create: () => void): void {
  const pool = entity > 0 ? entities.simulatedPool : entities.presentationPool
  const number = Math.abs(entity)
  // A pool skips any number whose slot in its lookup table is in use, so the table grows until the slot is free.
  while (pool.lookup[number & (pool.lookup.length - 1)] !== 0) {
    const wider = new Int32Array(pool.lookup.length * 2)
    for (const place of pool.lookup) if (place) wider[Math.abs(entities.at[place - 1]) & (wider.length - 1)] = place
    pool.lookup = wider
  }
  const { last } = pool
  pool.last = number - 1
  try {
    create()
  } finally {
    pool.last = last
  }
}
