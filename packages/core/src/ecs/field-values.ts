import { PlaysetError } from '../errors/playset-error.js'
import type { EntityHolder, Field } from './fields.js'
import type { AnyValues, Fields } from './schema.js'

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
export function unmetExpectation(field: Field, value: unknown): string | undefined {
  const type = typeof value
  switch (field.kind) {
    case 'vector':
      return isVector(field.axes!, value) ? undefined : `[${field.axes!.join(', ')}] as numbers`
    case 'boolean':
      return type === 'boolean' ? undefined : 'true or false'
    case 'string':
      if (field.options) return field.options.includes(value as string) ? undefined : field.options.join(' | ')
      return type === 'string' ? undefined : 'a string'
    case 'color':
      return type === 'string' || type === 'number' ? undefined : 'a CSS colour or a hex number'
    case 'entity':
      return type === 'number' || value == null || isEntityHolder(value) ? undefined : 'an entity'
    case 'target':
      return type === 'number' || type === 'string' || value == null || isEntityHolder(value)
        ? undefined
        : 'an entity, a ref or a name'
    case 'object':
      return type === 'function' || type === 'symbol' ? 'plain data' : undefined
    default:
      return type === 'number' ? undefined : 'a number'
  }
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`
  if (Array.isArray(value)) return `[${value.slice(0, 5).map(describe).join(', ')}]`
  if (typeof value === 'function') return 'a function'
  return typeof value === 'object' && value !== null ? 'an object' : String(value)
}

export function checkValue(owner: string, name: string, field: Field, value: unknown): void {
  const expected = unmetExpectation(field, value)
  if (expected === undefined) return
  throw new PlaysetError('INVALID_VALUE', `${owner}.${name} cannot be ${describe(value)}. Give ${expected}.`)
}

/** Throws unless every given value fits its field. Run before writing, so that a bad call changes nothing. */
export function checkValues(owner: string, fields: Fields, values: AnyValues): void {
  if (typeof values !== 'object' || values === null) {
    throw new PlaysetError('INVALID_VALUE', `${owner} cannot be ${describe(values)}. Give { field: value }.`)
  }
  for (const name in values) {
    if (!Object.hasOwn(fields, name)) {
      const known = Object.keys(fields).join(', ') || 'none'
      throw new PlaysetError('UNKNOWN_FIELD', `${owner} has no field "${name}". Its fields: ${known}.`)
    }
    if (values[name] !== undefined) checkValue(owner, name, fields[name], values[name])
  }
}

/** A checked value of anything but a vector, as its column holds it. */
export function toStored(field: Field, value: unknown): unknown {
  switch (field.kind) {
    case 'boolean':
      return value ? 1 : 0
    case 'entity':
    case 'target':
      return (isEntityHolder(value) ? value.current : value) ?? 0
    case 'color':
      return typeof value === 'number' ? `#${(value & 0xffffff).toString(16).padStart(6, '0')}` : value
    default:
      return value
  }
}
