import type { Component, Entity } from '#core'
import { storesAt } from '#core/kernel/ecs/registry.js'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import type { Store } from '#core/kernel/ecs/store.js'
import { readRow } from '#core/kernel/ecs/table.js'
import type { WorldInternals } from '#core/kernel/world/world.js'

/** A component with its values, as it can be given back to an entity. */
export interface SavedComponent {
  readonly component: Component
  readonly values: AnyValues
}

export const componentIn = (store: Store): Component => store.definition as Component

export function storesOf(world: WorldInternals, entity: Entity): Store[] {
  return storesAt(world.registry, world.entities.indexOf(entity))
}

export function saveComponent(world: WorldInternals, entity: Entity, store: Store): SavedComponent {
  const values = readRow(store.table, world.entities.indexOf(entity))
  // The Euler angles hold the same rotation, and unlike the quaternion they keep whole turns.
  if (store === world.registry.base) delete values['quaternion']
  return { component: componentIn(store), values }
}

export function savePose(world: WorldInternals, entity: Entity): AnyValues {
  return saveComponent(world, entity, world.registry.base).values
}

/**
 * Adds saved components to an entity. Their saved values overwrite what `onAdd` hooks write, and a required component
 * that the entity did not have is removed again.
 */
export function restoreComponents(world: WorldInternals, entity: Entity, saved: readonly SavedComponent[]): void {
  // A hot reload may have changed a definition since.
  const current = saved.map(({ component: { name }, values }): SavedComponent => {
    const component = componentIn(world.registry.components.find(({ definition }) => definition.name === name)!)
    const known = Object.entries(values).filter(([field]) => field in component.fields)
    return { component, values: Object.fromEntries(known) }
  })
  const wanted = new Set([
    ...storesOf(world, entity),
    ...current.map(({ component }) => world.registry.store(component)),
  ])
  world.addAll(
    entity,
    current.map(({ component, values }) => [component, values] as const),
  )
  for (const { component, values } of current) {
    for (const { store } of world.registry.store(component).requirements) {
      if (!wanted.has(store)) world.remove(entity, componentIn(store))
    }
    if (world.has(entity, component)) world.set(entity, component, values)
  }
}
