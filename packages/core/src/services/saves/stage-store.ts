import { messageOf } from '../../base/errors/playset-error.js'
import { checkValue } from '../../kernel/ecs/field-values.js'
import { frozenCopy } from '../../kernel/ecs/plain-data.js'
import type { Store } from '../../kernel/ecs/store.js'
import { isNumber, Table, type Column } from '../../kernel/ecs/table.js'
import { formatError } from './container.js'
import { SAVE } from './save-file.js'
import type { SavedField, SavedStore } from './saved-state.js'

/** A store's saved rows, checked and in the form of its present definition: columns by slot, then by axis. */
export interface StagedStore {
  readonly ranks: Uint32Array
  readonly columns: readonly (readonly Column[])[]
}

function readSaved({ kind, columns, values }: SavedField, row: number): unknown {
  // A copy for each row, since rows share equal values and `migrate` may change what it gets.
  if (kind === 'object') return structuredClone(frozenCopy(values![columns[0][row]]))
  if (values) return values[columns[0][row]]
  if (kind === 'vector') return Object.fromEntries(columns.map((column, axis) => ['xyzw'[axis], column[row]]))
  return kind === 'boolean' ? columns[0][row] !== 0 : columns[0][row]
}

/** Throws where the rows cannot be made to fit. Fields are matched by name. */
export function stageStore({ definition, table }: Store, { name, version, ranks, fields }: SavedStore): StagedStore {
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
      return { ranks, columns }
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
    return { ranks, columns: staged.slots.map(({ columns }) => columns) }
  } catch (cause) {
    const problem = `does not fit ${name}: ${messageOf(cause)} Raise its "version", and convert old values in "migrate".`
    throw formatError(SAVE, 'SAVE_INCOMPATIBLE', problem, cause)
  }
}
