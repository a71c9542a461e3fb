import type { Component, Entity } from '#core'
import { storesAt } from '#core/kernel/ecs/registry.js'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import type { Store } from '#core/kernel/ecs/store.js'
import { readRow } from '#core/kernel/ecs/table.js'
import type { WorldInternals } from '#core/kernel/world/world.js'

/** A component with its values, as it can be given back to an entity. */
export type SavedPart = readonly [Component, AnyValues]

export const componentIn = (store: Store): Component => store.definition as Component

export function storesOf(world: WorldInternals, entity: Entity): Store[] {
  return storesAt(world.registry, world.entities.indexOf(entity))
}

export function savePart(world: WorldInternals, entity: Entity, store: Store): SavedPart {
  const values = readRow(store.table, world.entities.indexOf(entity))
  // The angles say the same, and also keep whole turns.
  if (store === world.registry.base) delete values['quaternion']
  return [componentIn(store), values]
}

export function savePose(world: WorldInternals, entity: Entity): AnyValues {
  return savePart(world, entity, world.registry.base)[1]
}

/** Adds exactly these: with their own values whatever `onAdd` writes, and with no requirement that was missing. */
export function restoreParts(world: WorldInternals, entity: Entity, saved: readonly SavedPart[]): void {
  // A hot reload may have changed a definition since.
  const parts = saved.map(([{ name }, values]): SavedPart => {
    const component = componentIn(world.registry.components.find(({ definition }) => definition.name === name)!)
    return [component, Object.fromEntries(Object.entries(values).filter(([field]) => field in component.fields))]
  })
  const wanted = new Set([...storesOf(world, entity), ...parts.map(([component]) => world.registry.store(component))])
  world.addAll(entity, parts)
  for (const [component, values] of parts) {
    for (const { store } of world.registry.store(component).requirements) {
      if (!wanted.has(store)) world.remove(entity, componentIn(store))
    }
    if (world.has(entity, component)) world.set(entity, component, values)
  }
}
