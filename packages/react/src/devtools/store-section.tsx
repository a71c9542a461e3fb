import { useMemo, type ReactNode } from 'react'
import { Presentation, type Entity } from '#core'
import type { Store } from '#core/kernel/ecs/store.js'
import { readField, type Table } from '#core/kernel/ecs/table.js'
import { Hidden } from '../render/view/hidden.js'
import type { Editor } from './edit/editor.js'
import { removeComponent, setField } from './edit/edits.js'
import type { LiveField } from './field-binding.js'
import { Fields } from './fields.js'
import { Section } from './section.js'
import { shortName } from './short-name.js'

interface StoreProps {
  readonly editor: Editor
  readonly store: Store
  /** Left out for a resource. */
  readonly entity?: Entity
}

/** One component of an entity, or one resource. */
export function StoreSection({ editor, store, entity }: StoreProps): ReactNode {
  const { world } = editor
  // A hot reload that changes the schema replaces the table.
  const { table, definition } = store
  const fields = useMemo(() => fieldsOf(editor, store, table, entity), [editor, store, table, entity])
  const title = shortName(definition.name)
  const isFixed =
    store === world.registry.base || definition.name === Hidden.name || definition.name === Presentation.name
  const remove = entity !== undefined && editor.settings.isOn && !isFixed && (
    <button
      type="button"
      className="pi-remove"
      aria-label={`Remove ${title}`}
      title={`Remove ${title}`}
      onClick={() => editor.attempt(() => removeComponent(world, entity, store))}
    >
      ×
    </button>
  )
  if (fields.length === 0) {
    return (
      <section aria-label={title} className="pi-title">
        <i />
        <b>{title}</b>
        <small>tag</small>
        {remove}
      </section>
    )
  }
  return (
    <Section title={title} action={remove}>
      <Fields world={world} namespace={`${entity ?? 'resource'}/${definition.name}`} fields={fields} />
    </Section>
  )
}

function fieldsOf(editor: Editor, store: Store, table: Table, entity: Entity | undefined): LiveField[] {
  const { world } = editor
  return table.slots.map((slot) => ({
    name: slot.name,
    field: slot.field,
    hint: store.definition.options.hints?.[slot.name],
    read() {
      const index = entity === undefined ? 0 : world.entities.indexOf(entity)
      return index >= 0 && store.has(index) ? readField(slot, index) : undefined
    },
    write: (value) => editor.record(setField(world, store, entity, slot.name, value)),
  }))
}
