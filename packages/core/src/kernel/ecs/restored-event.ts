import type { EventType } from './definitions.js'
import { unmetExpectation } from './field-values.js'
import { frozenCopy } from './plain-data.js'
import type { AnyValues } from './schema.js'

const isVector = (value: unknown): value is object =>
  typeof value === 'object' &&
  value !== null &&
  /^x,y(,z(,w)?)?$/.test(Object.keys(value).join()) &&
  Object.values(value).every((axis) => typeof axis === 'number')

/**
 * A saved event's values as `emit` leaves them: those of `object` fields are frozen copies, and vectors are not frozen.
 * Where its type is not known yet, a vector is told by its shape.
 */
export function restoredEvent(values: AnyValues, type: EventType | undefined): AnyValues {
  const entries = Object.entries(values)
  const event = Object.fromEntries(
    entries.map(([name, value]) => [name, isVector(value) ? { ...value } : frozenCopy(value)]),
  )
  if (type) fitEvent(type, event)
  return event
}

/** Gives a restored event the fields that its type has now. One that it lacks, or that no longer fits, gets its default. */
export function fitEvent({ fields }: EventType, event: Record<string, unknown>): void {
  for (const name of Object.keys(event)) if (!Object.hasOwn(fields, name)) delete event[name]
  for (const [name, field] of Object.entries(fields)) {
    const value = Object.hasOwn(event, name) && !unmetExpectation(field, event[name]) ? event[name] : field.initial
    event[name] = field.axes ? { ...(field.initial as object), ...(value as object) } : frozenCopy(value)
  }
}
