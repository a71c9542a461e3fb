import type { Entity } from '#core'
import { OpenScopes } from '#core/kernel/scene/scopes.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import type { EntityHandle } from '../../bindings/entity/entity-handle.js'
import { Sync } from '../../bindings/world/react-sync.js'
import { listen } from '../listen.js'
import { checkRoom, createBare, fill, moveToRank, rankOf, saveSubtree, type SavedEntity } from './subtree.js'

/**
 * A subtree that the editor destroyed, and can bring back under the same numbers, so that every reference to it holds
 * again. Its JSX is not told: that stays mounted, with its state, and its updates and listeners pass over the dead.
 */
export class Bin {
  readonly #saved: readonly SavedEntity[]
  readonly #rank: number
  /** Of the declared entities. One that unmounts meanwhile stays gone. */
  readonly #mounted = new Map<Entity, { handle: EntityHandle; stopListening: () => void }>()
  readonly #unmounted = new Set<Entity>()

  constructor(
    private readonly world: WorldInternals,
    private readonly root: Entity,
  ) {
    const sync = world.service(Sync)
    this.#saved = saveSubtree(world, root)
    this.#rank = rankOf(world, root)
    for (const { entity } of this.#saved) {
      const handle = sync.declared.get(entity)
      if (!handle) continue
      sync.declared.delete(entity)
      this.#mounted.set(entity, { handle, stopListening: listen(handle, 'unmount', () => this.#unmounted.add(entity)) })
    }
    world.destroy(root)
    // What `<Each>` put on it unmounts now, and mounts afresh if it comes back.
    sync.flush()
  }

  /** False where its parent, its scene or its JSX is gone. */
  restore(): boolean {
    const { world, root } = this
    if (!this.#hasPlace(this.#saved[0])) return false
    checkRoom(world, this.#saved.length)
    for (const saved of this.#saved) if (this.#hasPlace(saved)) this.#revive(saved)
    moveToRank(world, root, this.#rank)
    for (const { entity, parts } of this.#saved) fill(world, entity, parts)
    return true
  }

  #hasPlace({ entity, parent, scope }: SavedEntity): boolean {
    const { world } = this
    if (this.#unmounted.has(entity) || (parent !== 0 && !world.isAlive(parent))) return false
    return scope === 0 || world.service(OpenScopes).open.includes(scope)
  }

  #revive(saved: SavedEntity): void {
    const { world } = this
    const { entity } = saved
    withNextNumber(world, entity, () => createBare(world, saved, saved.parent))
    const { handle, stopListening } = this.#mounted.get(entity) ?? {}
    if (!handle) return
    stopListening?.()
    handle.index = world.entities.indexOf(entity)
    world.service(Sync).declared.set(entity, handle)
  }
}

/** Has `create` give out the number of a dead entity. */
function withNextNumber({ entities }: WorldInternals, entity: Entity, create: () => void): void {
  const pool = entity > 0 ? entities.simulatedPool : entities.presentationPool
  const number = Math.abs(entity)
  // A pool skips a number whose low bits a living entity has. With more bits the two differ.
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
