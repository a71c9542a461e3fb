import type { Component } from '../ecs/definitions.js'
import type { Store } from '../ecs/store.js'
import type { WorldInternals } from '../world/world.js'
import type { Jsx } from './declared.js'
import { Restores } from './restores.js'

export const isPresentation = ({ definition }: Store): boolean => !!(definition as Component).options?.presentation

/** The rows of simulated components that are presentation all the same: those of `<Each>`, and the poses of cameras. */
export function unsavedRows(world: WorldInternals, jsx: Jsx | undefined): Map<Store, Set<number>> {
  const rows = new Map<Store, Set<number>>()
  const add = (store: Store, index: number): unknown =>
    rows.set(store, (rows.get(store) ?? new Set<number>()).add(index))
  const { base, components } = world.registry
  for (const { definition, count } of components) {
    if (count === 0 || (definition as Component).options.presentation !== 'pose') continue
    for (const index of world.query(definition as Component).indices) add(base, index)
  }
  for (const { lent, index } of jsx?.mounted ?? []) if (lent) for (const store of lent) add(store, index)
  return (world.service(Restores).unsaved = rows)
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
