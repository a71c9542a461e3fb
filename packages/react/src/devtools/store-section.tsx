import {
  readField,
  type Component,
  type Entity,
  type Resource,
  type Store,
  type Table,
  type WorldInternals,
} from '#core'
import { useMemo, type ReactNode } from 'react'
import type { LiveField } from './field-binding.js'
import { Fields } from './fields.js'
import { Section } from './section.js'
import { shortName } from './short-name.js'

interface StoreProps {
  readonly world: WorldInternals
  readonly store: Store
  /** Left out for a resource. */
  readonly entity?: Entity
}

/** One component of an entity, or one resource. */
export function StoreSection({ world, store, entity }: StoreProps): ReactNode {
  // A hot reload that changes the schema replaces the table.
  const { table, definition } = store
  const fields = useMemo(() => fieldsOf(world, store, table, entity), [world, store, table, entity])
  const title = shortName(definition.name)
  if (fields.length === 0) {
    return (
      <section aria-label={title} className="pi-title">
        <i />
        <b>{title}</b>
        <small>tag</small>
      </section>
    )
  }
  return (
    <Section title={title}>
      <Fields world={world} namespace={`${entity ?? 'resource'}/${definition.name}`} fields={fields} />
    </Section>
  )
}

function fieldsOf(world: WorldInternals, store: Store, table: Table, entity: Entity | undefined): LiveField[] {
  return table.slots.map((slot) => ({
    name: slot.name,
    field: slot.field,
    read() {
      const index = entity === undefined ? 0 : world.entities.indexOf(entity)
      return index >= 0 && store.has(index) ? readField(slot, index) : undefined
    },
    write(value) {
      const values = { [slot.name]: value }
      if (entity === undefined) Object.assign(world.resource(store.definition as Resource), values)
      else world.set(entity, store.definition as Component, values)
    },
  }))
}
