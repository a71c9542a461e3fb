// What a world does when a definition is replaced by another of its name. That happens in development only.

import type { WorldInternals } from '../world/world.js'
import type { Component, Resource } from './definitions.js'
import { unmetExpectation } from './field-values.js'
import type { Registry } from './registry.js'
import { sameStorage } from './schema.js'
import { unchangedContext, type Service, type ServiceEntry } from './services.js'
import type { Store } from './store.js'
import { IS_DECLARED, isNumber, readRow, type Slot, type Table } from './table.js'

/** Gives a store another definition, and keeps what fits of its columns and values. */
export function redefine(registry: Registry, store: Store, definition: Component | Resource): void {
  const { table: previous, changes } = store
  store.define(definition, (name, field) => {
    const old = previous.slotNamed.get(name)
    return sameStorage(old?.field, field) ? old!.columns : undefined
  })
  const dropped = previous.slots.filter(({ name }) => !store.table.slotNamed.has(name)).map(({ name }) => name)
  if (dropped.length > 0) {
    console.warn(
      `Playset: ${definition.name} was defined again without ${dropped.join(', ')}, whose values are gone. ` +
        'If this is no hot reload, two definitions share the name: rename one.',
    )
  }
  const rowCount = definition.kind === 'resource' ? 1 : registry.world.entities.at.length
  for (let index = 0; index < rowCount; index++) {
    if (!store.has(index)) continue
    migrateRow(previous, store.table, index)
    store.endAccessor(index)
    changes.mark(index)
  }

  // Columns that the new table took over may still be held, so they stay watched.
  const isKept = (slot: Slot): boolean => store.table.slotNamed.get(slot.name)?.columns[0] === slot.columns[0]
  changes.watches = changes.watches.filter(({ slot }) => isKept(slot))
  for (const slot of changes.copies.keys()) if (!isKept(slot)) changes.copies.delete(slot)

  for (const query of registry.components.flatMap(({ queries }) => queries)) {
    query.loans.length = 0
    query.taken.delete(store)
  }
}

/** A field keeps its value if that still fits, else it is reset. */
function migrateRow(previous: Table, table: Table, index: number): void {
  const values = readRow(previous, index)
  let written = previous.written[index] & IS_DECLARED
  table.reset(index)
  for (const slot of table.slots) {
    const { field: old, writtenBit = 0 } = previous.slotNamed.get(slot.name) ?? {}
    if (previous.written[index] & writtenBit) written |= slot.writtenBit
    const sameKind = old?.kind === slot.field.kind || (old && isNumber(old) && isNumber(slot.field))
    if (sameKind && !unmetExpectation(slot.field, values[slot.name])) table.writeField(slot, index, values[slot.name])
  }
  table.written[index] = written
}

/** Carries a service's state over to its next version. Code that still holds an earlier version gets the new state. */
export function replaceService(world: WorldInternals, entry: ServiceEntry, service: Service): void {
  const state = service.create(world)
  if (entry.service.save) service.restore?.(state, entry.service.save(entry.state, world), unchangedContext(world))
  entry.service.dispose?.(entry.state, world)
  entry.namesakes.add(entry.service)
  entry.service = service
  entry.state = state
  world.schedule.install(service.name, service.systems)
}
