import type { Component, Definition, Resource } from '../../kernel/ecs/definitions.js'
import { fieldOfSaved } from './saved-fields.js'
import type { SavedDefinition, SavedStore } from './saved-state.js'

/** Stands in for a definition that the page lacks, so that its saved rows stay with their entities and are saved again. */
export type Placeholder = (Component | Resource) & {
  /** What the missing definition declared, or `undefined` where a save of version 1 does not say. */
  readonly standsFor: SavedDefinition | undefined
}

export const isPlaceholder = (definition: Definition): definition is Placeholder => 'standsFor' in definition

export function placeholderFor({ kind, name, version, fields: saved, definition }: SavedStore): Placeholder {
  // In the order of the missing schema, which the bits of `written` follow.
  const order = Object.keys(definition?.defaults ?? {})
  const sorted = saved.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name))
  const fields = Object.fromEntries(sorted.map((field) => [field.name, fieldOfSaved(field)]))
  return { kind, name, fields, schema: fields, options: { version }, standsFor: definition }
}
