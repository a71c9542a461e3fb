import type { Component } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import { defineService } from '../../kernel/ecs/services.js'
import type { Store } from '../../kernel/ecs/store.js'
import type { World } from '../../kernel/world/world-api.js'
import { internalsOf } from '../../kernel/world/world.js'
import type { Declared } from './declared.js'

/** The rows of one component that belong to the simulation, as `savedRows` gives them. */
export interface SavedRows {
  /** Whether the entity at an index is simulated and has the component, and not from `<Each>`. */
  has(index: number): boolean
}

/** For each component, the entities that have it from `<Each>`. */
const Borrowers = /* @__PURE__ */ defineService('playset/Borrowers', { create: () => new Map<Store, Set<Entity>>() })

function borrowersOf(world: World, store: Store): Set<Entity> {
  const byStore = world.service(Borrowers)
  if (!byStore.has(store)) byStore.set(store, new Set())
  return byStore.get(store)!
}

/**
 * Tells a component's simulated rows from those that are only for show, at any time and fast enough for a loop over
 * thousands. A system whose results are saved has to leave the others out. Keep the result: it stays up to date.
 */
export function savedRows(world: World, component: Component): SavedRows {
  const store = internalsOf(world).registry.store(component)
  return new StoreSavedRows(store, world.entities.at, borrowersOf(world, store))
}

class StoreSavedRows implements SavedRows {
  constructor(
    private readonly store: Store,
    private readonly entityAt: readonly Entity[],
    private readonly borrowers: ReadonlySet<Entity>,
  ) {}

  has(index: number): boolean {
    if (!this.store.has(index)) return false
    const entity = this.entityAt[index]
    return entity > 0 && (this.borrowers.size === 0 || !this.borrowers.has(entity))
  }
}

/** Notes that `<Each>` is about to add a component. It does nothing for an `<Entity>`. */
export function lend(world: World, { entity, lent }: Declared, store: Store): void {
  if (!lent) return
  lent.add(store)
  borrowersOf(world, store).add(entity)
}

/** Undoes `lend`. A component that stays on the entity is simulated from now on, which counts as a change to it. */
export function endLoan(world: World, { entity, lent }: Declared, store: Store): void {
  if (!lent?.delete(store)) return
  borrowersOf(world, store).delete(entity)
  const index = world.entities.indexOf(entity)
  if (index >= 0 && store.has(index)) store.markChanged(index)
}
