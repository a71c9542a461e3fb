import type { Component } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import { defineService } from '../../kernel/ecs/services.js'
import type { Store } from '../../kernel/ecs/store.js'
import type { World } from '../../kernel/world/world-api.js'
import { internalsOf, type WorldInternals } from '../../kernel/world/world.js'
import type { Jsx } from './declared.js'

export const isPresentation = ({ definition }: Store): boolean => !!(definition as Component).options?.presentation

/** The rows that the snapshot, hash or restore in progress leaves out, for `isSaved`. */
const UnsavedRows = /* @__PURE__ */ defineService('playset/UnsavedRows', {
  create: () => ({ latest: new Map<Store, Set<number>>() }),
})

/**
 * For a service's `save`: whether an entity's component is part of the save. It is not where the entity is
 * presentation-only, or has the component from `<Each>`.
 */
export function isSaved(world: World, entity: Entity, component: Component): boolean {
  const unsaved = world.service(UnsavedRows).latest.get(internalsOf(world).registry.store(component))
  return entity > 0 && !unsaved?.has(world.entities.indexOf(entity))
}

/** The rows of simulated components that are presentation all the same: those of `<Each>`, and the poses of cameras. */
export function findUnsavedRows(world: WorldInternals, jsx: Jsx | undefined): Map<Store, Set<number>> {
  const rows = new Map<Store, Set<number>>()
  const add = (store: Store, index: number): unknown =>
    rows.set(store, (rows.get(store) ?? new Set<number>()).add(index))
  const { base, components } = world.registry
  for (const { definition, count } of components) {
    if (count === 0 || (definition as Component).options.presentation !== 'pose') continue
    for (const index of world.query(definition as Component).indices) add(base, index)
  }
  for (const { lent, index } of jsx?.mounted ?? []) if (lent) for (const store of lent) add(store, index)
  world.service(UnsavedRows).latest = rows
  return rows
}

/** The indices that belong to simulated entities, living or not, in order. An entity's rank is its place among them. */
export function simulatedIndices({ entities }: WorldInternals): Uint32Array {
  const { at, simulatedPool } = entities
  const indices = new Uint32Array(at.length)
  let count = 0
  for (let index = 0; index < at.length; index++) {
    if (at[index] > 0 || (simulatedPool.free[index >>> 5] & (1 << index)) !== 0) indices[count++] = index
  }
  return indices.subarray(0, count)
}
