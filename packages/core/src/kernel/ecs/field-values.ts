import { PlaysetError } from '../../base/errors/playset-error.js'
import type { EntityHolder, Field, Quat } from './fields.js'
import { findUnsaveable } from './plain-data.js'
import type { AnyValues, Fields } from './schema.js'

/** A field with the rules by which its values are checked and stored. */
export interface RuledField extends Field {
  /** Without it, a field takes what has the type of its default. */
  readonly accepts?: (value: unknown) => boolean
  /** Completes "Give ...". */
  readonly expectation?: string | ((value: unknown) => string)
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

/** Like `axisOf`, for the value of a field, since a rotation reads one number in its own way. */
export function fieldAxisOf(field: Field, value: unknown, position: number): unknown {
  if (field.isRotation && typeof value === 'number') return position === 2 ? value : 0
  return axisOf(value, field.axes![position], position)
}

/** Whether a value will do for a vector. Each axis is named in the code, which is faster than `axisOf`. */
export function isVector(axisCount: number, value: unknown): boolean {
  if (typeof value === 'number') return axisCount < 4
  if (typeof value !== 'object' || value === null) return false
  if (Array.isArray(value)) return value.length <= axisCount && isListOfAxes(value)
  const { x, y } = value as AnyValues
  const z = axisCount > 2 ? (value as AnyValues).z : undefined
  const w = axisCount > 3 ? (value as AnyValues).w : undefined
  return isAxis(x) && isAxis(y) && isAxis(z) && isAxis(w) && (x ?? y ?? z ?? w) !== undefined
}

const isAxis = (part: unknown): boolean => typeof part === 'number' || part === undefined

function isListOfAxes(parts: readonly unknown[]): boolean {
  let hasNumber = false
  for (let i = 0; i < parts.length; i++) {
    if (typeof parts[i] === 'number') hasNumber = true
    else if (parts[i] !== undefined) return false
  }
  return hasNumber
}

/** Writes the axes that a checked vector has into their columns. */
export function writeVector(columns: readonly Float64Array[], index: number, vector: unknown): void {
  if (typeof vector === 'number') {
    for (let i = 0; i < columns.length; i++) columns[i][index] = vector
  } else if (Array.isArray(vector)) {
    const count = Math.min(columns.length, vector.length)
    for (let i = 0; i < count; i++) if (vector[i] !== undefined) columns[i][index] = vector[i]
  } else {
    const { x, y } = vector as Partial<Quat>
    const z = columns.length > 2 ? (vector as Partial<Quat>).z : undefined
    const w = columns.length > 3 ? (vector as Partial<Quat>).w : undefined
    if (x !== undefined) columns[0][index] = x
    if (y !== undefined) columns[1][index] = y
    if (z !== undefined) columns[2][index] = z
    if (w !== undefined) columns[3][index] = w
  }
}

/** What the field wants, if the value will not do. */
export function unmetExpectation(field: RuledField, value: unknown): string | undefined {
  const { axes } = field
  if (axes) return isVector(axes.length, value) ? undefined : `[${axes.join(', ')}] as numbers`
  const { accepts, expectation, initial } = field
  if (!accepts) return typeof value === typeof initial ? undefined : `a ${typeof initial}`
  if (accepts(value)) return undefined
  return typeof expectation === 'function' ? expectation(value) : expectation
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`
  if (Array.isArray(value)) return `[${value.slice(0, 5).map(describe).join(', ')}${value.length > 5 ? ', ...' : ''}]`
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
      const isListener = /^on[A-Z]/.test(name) && typeof values[name] === 'function'
      const hint = isListener
        ? ' A listener cannot be saved with an entity: give it in the "requires" of a prefab.'
        : ''
      throw new PlaysetError('UNKNOWN_FIELD', `${owner} has no field "${name}". Its fields: ${known}.${hint}`)
    }
    const value = values[name]
    if (value !== undefined) checkValue(owner, name, fields[name], value)
  }
}

/** A checked value of anything but a vector, as its column holds it. */
export function toStored({ convert }: RuledField, value: unknown, current?: unknown): unknown {
  return convert ? convert(value, current) : value
}
