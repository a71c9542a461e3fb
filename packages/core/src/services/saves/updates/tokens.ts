// A save says what the game declared only so that a later release can compare it. So it holds a token for each declared
// value: plain JSON that is equal for equal values, and short even where the value is long.

import { fieldAxisOf, isEntityHolder, toStored } from '../../../kernel/ecs/field-values.js'
import type { Field } from '../../../kernel/ecs/fields.js'
import type { AnyValues, Fields } from '../../../kernel/ecs/schema.js'
import type { Store } from '../../../kernel/ecs/store.js'
import type { Table } from '../../../kernel/ecs/table.js'
import { checksum, digest } from '../checksum.js'
import { isPlaceholder } from '../placeholder.js'
import type { SavedDefinition } from '../saved-state.js'
import { toJson } from '../tagged-json.js'

/** The token of a ref, whose entity has another number in each game. */
export const REF_TOKEN = { ref: true }

/** An object whose JSON is longer than this is known by a checksum. */
const MAX_JSON_LENGTH = 48

const numberToken = (value: number): number | string => (Number.isFinite(value) ? value + 0 : String(value))

function objectToken(value: unknown): string {
  const json = toJson(value, (array) => array.join())
  if (json.length <= MAX_JSON_LENGTH) return json
  const words = new Int32Array(Math.ceil(json.length / 4) * 4)
  for (let i = 0; i < json.length; i++) words[i] = json.charCodeAt(i)
  return digest(checksum(words))
}

/** The token of a value as it is given or read. A vector has `null` for each axis that it leaves out. */
export function tokenOf(field: Field, value: unknown): unknown {
  const { kind, axes } = field
  if (axes) {
    const parts = axes.map((_, position) => fieldAxisOf(field, value, position) as number | undefined)
    return parts.map((part) => (part === undefined ? null : numberToken(part)))
  }
  if (kind === 'object') return objectToken(toStored(field, value))
  if (isEntityHolder(value)) return REF_TOKEN
  const stored = toStored(field, value)
  if (typeof stored !== 'number') return stored
  return numberToken(kind === 'f32' ? Math.fround(stored) : kind === 'i32' ? stored | 0 : stored)
}

export const isSameToken = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b)

/** In the order of the schema. */
export function tokensOf(fields: Fields, values: AnyValues): AnyValues {
  const given = Object.entries(fields).filter(([name]) => values[name] !== undefined)
  return Object.fromEntries(given.map(([name, field]) => [name, tokenOf(field, values[name])]))
}

export function defaultsOf(fields: Fields): AnyValues {
  return Object.fromEntries(Object.entries(fields).map(([name, { initial }]) => [name, initial]))
}

/** A store gets a new table with each new definition. */
const described = /* @__PURE__ */ new WeakMap<Table, SavedDefinition>()

/** What a store's definition declares, as a save holds it. A placeholder may not know. */
export function describeDefinition({ definition, table, requirements }: Store): SavedDefinition | undefined {
  if (isPlaceholder(definition)) return definition.standsFor
  const saved = described.get(table) ?? {
    defaults: Object.fromEntries(table.slots.map(({ name, field }) => [name, tokenOf(field, field.initial)])),
    requires: new Map(
      requirements.map(({ store: part, values = {} }) => [
        part.definition.name,
        tokensOf(part.definition.fields, values),
      ]),
    ),
  }
  described.set(table, saved)
  return saved
}

/** A field's value where each layer gives some values, or tokens, and the later ones win. The first has them all. */
export function valueInLayers(name: string, field: Field, layers: readonly AnyValues[]): unknown {
  const { axes } = field
  const given = layers
    .filter((layer) => Object.hasOwn(layer, name) && layer[name] !== undefined)
    .map((layer) => layer[name])
  if (!axes) return given.at(-1)
  const parts = (position: number): unknown[] => given.map((vector) => fieldAxisOf(field, vector, position))
  return axes.map((_, position) => parts(position).findLast((part) => part != null))
}
