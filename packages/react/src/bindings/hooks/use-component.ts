import { useState } from 'react'
import type { Component, Resource, Schema, Target, Values } from '#core'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import { fieldHolds, readRow, type Table } from '#core/kernel/ecs/table.js'
import { usePlace } from '../world/place.js'
import { useSelection } from './use-selection.js'
import { useWorldValue } from './use-world-value.js'

/**
 * A copy of a component's values, or `undefined` while the target or the component is absent. It renders again only
 * when a value changes.
 */
export function useComponent<S extends Schema>(
  target: Target | null | undefined,
  component: Component<S>,
): Readonly<Values<S>> | undefined
/**
 * What `select` makes of a component's values. It renders again only when that changes. While the target or the
 * component is absent, it gives `undefined` and does not call `select`.
 *
 * `select` may be written inline and use props and state. It is called in a render and after a value of the component has
 * changed, so it must write nothing, and read nothing else from the world. What it throws reaches an error boundary.
 *
 * It may return a new value each time. Arrays and plain objects are compared by their contents, at any depth, and
 * instances of a class by their `equals` method, which three.js's vectors and colours have. An equal result is replaced
 * by the earlier one, so it can be a dependency of an effect. Anything else, such as a `Map`, equals only itself.
 */
export function useComponent<S extends Schema, Selected>(
  target: Target | null | undefined,
  component: Component<S>,
  select: (values: Readonly<Values<S>>) => Selected,
): Selected | undefined
export function useComponent<S extends Schema>(
  target: Target | null | undefined,
  component: Component<S>,
  select?: (values: Readonly<Values<S>>) => unknown,
): unknown {
  const { world } = usePlace('useComponent')
  const store = world.registry.store(component)
  const [copyOf] = useState(steadyCopy)
  const selectFrom = useSelection(select, 'useComponent', component.name)
  return useWorldValue(world, () => {
    const index = world.entities.indexOf(world.resolve(target) ?? 0)
    return index >= 0 && store.has(index) ? selectFrom(copyOf(store.table, index) as Values<S>) : undefined
  })
}

/** A copy of a resource's values. It renders again only when a value changes. */
export function useResource<S extends Schema>(resource: Resource<S>): Readonly<Values<S>>
/** What `select` makes of a resource's values. It renders again only when that changes, by the rules of `useComponent`. */
export function useResource<S extends Schema, Selected>(
  resource: Resource<S>,
  select: (values: Readonly<Values<S>>) => Selected,
): Selected
export function useResource<S extends Schema>(
  resource: Resource<S>,
  select?: (values: Readonly<Values<S>>) => unknown,
): unknown {
  const { world } = usePlace('useResource')
  const store = world.registry.resource(resource)
  const [copyOf] = useState(steadyCopy)
  const selectFrom = useSelection(select, 'useResource', resource.name)
  return useWorldValue(world, () => selectFrom(copyOf(store.table, 0) as Values<S>))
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
