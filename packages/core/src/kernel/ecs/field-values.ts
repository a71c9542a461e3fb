import { PlaysetError } from '../../base/errors/playset-error.js'
import type { EntityHolder, Field } from './fields.js'
import { findUnsaveable } from './plain-data.js'
import type { AnyValues, Fields } from './schema.js'

/** A field with the rules by which its values are checked and stored. */
export interface RuledField extends Field {
  /** Without it, a field takes what has the type of its default. */
  readonly accepts?: (value: unknown) => boolean
  /** Completes "Give ...". */
  readonly expectation?: string
  /** An accepted value as its column holds it. `current` is what the row holds now. */
  readonly convert?: (value: unknown, current?: unknown) => unknown
}

/** Whether a value is a ref to an entity. */
export function isEntityHolder(value: unknown): value is EntityHolder {
  return typeof value === 'object' && value !== null && 'current' in value
}

/** One axis of a vector in any of its given forms, or `undefined` where it is left out. */
export function axisOf(vector: unknown, axis: string, position: number): unknown {
  if (typeof vector === 'number') return vector
  return Array.isArray(vector) ? vector[position] : (vector as AnyValues)[axis]
}

function isVector(axes: readonly string[], value: unknown): boolean {
  if (typeof value === 'number') return axes.length < 4
  if (typeof value !== 'object' || value === null) return false
  if (Array.isArray(value) && value.length > axes.length) return false
  let givenAxes = 0
  for (let position = 0; position < axes.length; position++) {
    const part = axisOf(value, axes[position], position)
    if (typeof part === 'number') givenAxes++
    else if (part !== undefined) return false
  }
  return givenAxes > 0
}

/** What the field wants, if the value will not do. */
export function unmetExpectation(field: RuledField, value: unknown): string | undefined {
  const { axes, accepts, initial } = field
  if (axes) return isVector(axes, value) ? undefined : `[${axes.join(', ')}] as numbers`
  if (accepts) return accepts(value) ? undefined : field.expectation
  return typeof value === typeof initial ? undefined : `a ${typeof initial}`
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`
  if (Array.isArray(value)) return `[${value.slice(0, 5).map(describe).join(', ')}]`
  if (typeof value === 'function') return 'a function'
  return typeof value === 'object' && value !== null ? 'an object' : String(value)
}

/** A longer path to the fault in a value is cut short in an error. */
const MAX_PATH_LENGTH = 120

/** Throws unless a save could give the value back. `subject` names it, as in `Bag.items`. */
export function checkSaveable(subject: string, value: unknown): void {
  const found = findUnsaveable(value)
  if (!found) return
  const path = found.path.length > MAX_PATH_LENGTH ? `${found.path.slice(0, MAX_PATH_LENGTH)}...` : found.path
  throw new PlaysetError('INVALID_VALUE', `${subject}${path} cannot be ${found.what}. ${found.fix}`)
}

export function checkValue(owner: string, name: string, field: Field, value: unknown): void {
  if (field.kind === 'object' && findUnsaveable(value)) checkSaveable(`${owner}.${name}`, value)
  const expected = unmetExpectation(field, value)
  if (expected === undefined) return
  throw new PlaysetError('INVALID_VALUE', `${owner}.${name} cannot be ${describe(value)}. Give ${expected}.`)
}

/** Throws unless every given value fits its field, naming `owner`. Call it before writing, so that a bad call changes nothing. */
export function checkValues(owner: string, fields: Fields, values: AnyValues): void {
  if (typeof values !== 'object' || values === null) {
    throw new PlaysetError('INVALID_VALUE', `${owner} cannot be ${describe(values)}. Give { field: value }.`)
  }
  for (const name in values) {
    if (!Object.hasOwn(fields, name)) {
      const known = Object.keys(fields).join(', ') || 'none'
      throw new PlaysetError('UNKNOWN_FIELD', `${owner} has no field "${name}". Its fields: ${known}.`)
    }
    const value = values[name]
    if (value !== undefined) checkValue(owner, name, fields[name], value)
  }
}

/** A checked value of anything but a vector, as its column holds it. */
export function toStored({ convert }: RuledField, value: unknown, current?: unknown): unknown {
  return convert ? convert(value, current) : value
}
