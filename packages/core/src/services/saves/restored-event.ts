import { frozenCopy } from '../../kernel/ecs/plain-data.js'
import type { AnyValues } from '../../kernel/ecs/schema.js'

const isVector = (value: unknown): value is object =>
  typeof value === 'object' &&
  value !== null &&
  /^x,y(,z(,w)?)?$/.test(Object.keys(value).join()) &&
  Object.values(value).every((axis) => typeof axis === 'number')

/**
 * A saved event's values as `emit` leaves them: those of `object` fields are frozen copies, and vectors are not frozen.
 * A save does not say which field is which, so a vector is told by its shape.
 */
export function restoredEvent(values: AnyValues): AnyValues {
  const entries = Object.entries(values)
  return Object.fromEntries(entries.map(([name, value]) => [name, isVector(value) ? { ...value } : frozenCopy(value)]))
}
