import type { RuledField } from '../../kernel/ecs/field-values.js'
import { frozenCopy } from '../../kernel/ecs/plain-data.js'
import type { SavedField } from './saved-state.js'

const AXES = ['x', 'y', 'z', 'w']

/** One row's value. */
export function readSaved({ kind, columns, values }: SavedField, row: number): unknown {
  // A copy for each row, since rows share equal values and `migrate` may change what it gets.
  if (kind === 'object') return structuredClone(frozenCopy(values![columns[0][row]]))
  if (values) return values[columns[0][row]]
  if (kind === 'vector') return Object.fromEntries(columns.map((column, axis) => [AXES[axis], column[row]]))
  return kind === 'boolean' ? columns[0][row] !== 0 : columns[0][row]
}

/** A field that can hold whatever a saved one does. */
export function fieldOfSaved({ kind, columns, values }: SavedField): RuledField {
  if (kind !== 'vector') return { kind, initial: values ? '' : kind === 'boolean' ? false : 0, accepts: () => true }
  const axes = AXES.slice(0, columns.length)
  return { kind, axes, initial: Object.fromEntries(axes.map((axis) => [axis, 0])) }
}
