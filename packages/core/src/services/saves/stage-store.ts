import { messageOf } from '../../base/errors/playset-error.js'
import type { Component, Resource } from '../../kernel/ecs/definitions.js'
import { checkValue } from '../../kernel/ecs/field-values.js'
import { frozenCopy } from '../../kernel/ecs/plain-data.js'
import type { Fields } from '../../kernel/ecs/schema.js'
import { IS_DECLARED, isNumber, Table, writtenBitAt, type Column } from '../../kernel/ecs/table.js'
import { formatError } from './container.js'
import { SAVE } from './save-file.js'
import { readSaved } from './saved-fields.js'
import type { SavedStore } from './saved-state.js'

/** A store's saved rows, checked and in the form of its present definition: columns by slot, then by axis. */
export interface StagedStore {
  readonly ranks: Uint32Array
  readonly columns: readonly (readonly Column[])[]
  readonly written: Uint8Array | Int32Array
}

const layouts = /* @__PURE__ */ new WeakMap<Fields, Table>()

/** A table with no rows, for its slots. */
function layoutOf({ fields }: Component | Resource): Table {
  if (!layouts.has(fields)) layouts.set(fields, new Table(fields, 0))
  return layouts.get(fields)!
}

/** Each row's `written` in terms of the present fields. Where version 1 does not say, only the values tell. */
function stageWritten(table: Table, { ranks, written, definition }: SavedStore): StagedStore['written'] {
  if (!written) return new Uint8Array(ranks.length).fill(IS_DECLARED)
  const names = Object.keys(definition?.defaults ?? {})
  if (!definition || table.slots.every(({ name }, position) => name === names[position])) return written
  const moved = table.slots.filter(({ name }) => names.includes(name))
  const bitsOf = (old: number): number =>
    moved.reduce(
      (bits, slot) => (old & writtenBitAt(names.indexOf(slot.name)) ? bits | slot.writtenBit : bits),
      old & IS_DECLARED,
    )
  return Int32Array.from(written, bitsOf)
}

/** Throws where the rows cannot be made to fit. Fields are matched by name. */
export function stageStore(definition: Component | Resource, savedStore: SavedStore): StagedStore {
  const { name, version, ranks, fields } = savedStore
  const table = layoutOf(definition)
  const written = stageWritten(table, savedStore)
  const { version: current = 1, migrate } = definition.options
  if (version > current) {
    throw formatError(
      SAVE,
      'SAVE_TOO_NEW',
      `has version ${version} of ${name}, and the game has ${current}. Update the game.`,
    )
  }
  const matches = table.slots.map((slot) => fields.find((field) => field.name === slot.name))
  const fits = table.slots.every(({ field, columns }, i) => {
    const saved = matches[i]
    return (
      saved?.columns.length === columns.length && (saved.kind === field.kind || (isNumber(field) && isNumber(saved)))
    )
  })
  try {
    if (fits && (version === current || !migrate)) {
      const columns = table.slots.map((slot, i) => {
        const { columns: saved, values } = matches[i]!
        if (!values) return saved
        for (const value of values) checkValue(name, slot.name, slot.field, value)
        // The second copy is the first one again, except where that holds a typed array.
        const copies = values.map(frozenCopy)
        return [Array.from(saved[0], (place) => frozenCopy(copies[place]))]
      })
      return { ranks, columns, written }
    }
    const staged = new Table(definition.fields, ranks.length)
    for (let row = 0; row < ranks.length; row++) {
      const old = Object.fromEntries(fields.map((field) => [field.name, readSaved(field, row)]))
      const values = version < current && migrate ? migrate(old, version) : old
      staged.reset(row)
      for (const slot of staged.slots) {
        if (!Object.hasOwn(values, slot.name) || values[slot.name] === undefined) continue
        checkValue(name, slot.name, slot.field, values[slot.name])
        staged.writeField(slot, row, values[slot.name])
      }
    }
    return { ranks, columns: staged.slots.map(({ columns }) => columns), written }
  } catch (cause) {
    const problem = `does not fit ${name}: ${messageOf(cause)} Raise its "version", and convert old values in "migrate".`
    throw formatError(SAVE, 'SAVE_INCOMPATIBLE', problem, cause)
  }
}
