import { useState } from 'react'
import type { Component, Resource, Schema, Target, Values } from '#core'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import { fieldHolds, readRow, type Table } from '#core/kernel/ecs/table.js'
import { usePlace } from '../world/place.js'
import { useWorldValue } from './use-world-value.js'

/**
 * A copy of a component's values, or `undefined` while the target or the component is absent. It renders again only
 * when a value changes.
 */
export function useComponent<S extends Schema>(
  target: Target | null | undefined,
  component: Component<S>,
): Readonly<Values<S>> | undefined {
  const { world } = usePlace('useComponent')
  const store = world.registry.store(component)
  const [copyOf] = useState(steadyCopy)
  return useWorldValue(world, () => {
    const index = world.entities.indexOf(world.resolve(target) ?? 0)
    return index >= 0 && store.has(index) ? (copyOf(store.table, index) as Values<S>) : undefined
  })
}

/** A copy of a resource's values. It renders again only when a value changes. */
export function useResource<S extends Schema>(resource: Resource<S>): Readonly<Values<S>> {
  const { world } = usePlace('useResource')
  const store = world.registry.resource(resource)
  const [copyOf] = useState(steadyCopy)
  return useWorldValue(world, () => copyOf(store.table, 0) as Values<S>)
}

/** Copies a row, and gives the same copy again for as long as its values hold. */
function steadyCopy(): (table: Table, index: number) => AnyValues {
  let copy: AnyValues = {}
  let source: Table | undefined
  return (table, index) => {
    let holds = table === source
    for (let i = 0; holds && i < table.slots.length; i++) {
      holds = fieldHolds(table.slots[i], index, copy[table.slots[i].name])
    }
    source = table
    if (!holds) copy = readRow(table, index)
    return copy
  }
}
