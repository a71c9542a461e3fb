import { fieldAxisOf, isEntityHolder, type Component, type Field } from '#core'
import { findUnsaveable, frozenCopy, isSameData } from '#core/kernel/ecs/plain-data.js'
import type { AnyValues } from '#core/kernel/ecs/schema.js'

/** Whether a prop is a ref, whose entity can change with no render. */
export function followsRef(field: Field | undefined, prop: unknown): boolean {
  return (field?.kind === 'entity' || field?.kind === 'target') && isEntityHolder(prop)
}

/** A tag's props without its listeners. Vectors and data are copied and refs read, so that a later change to one shows. */
export function fieldValuesOf(component: Component, props: AnyValues): AnyValues {
  if (arePlainValues(props, component.options)) return props
  const values: Record<string, unknown> = {}
  for (const name in props) {
    const prop = props[name]
    if (prop === undefined || component.options.listeners?.[name]) continue
    const field: Field | undefined = component.fields[name]
    if (typeof prop !== 'object' || prop === null) values[name] = prop
    else if (field?.axes) values[name] = Array.isArray(prop) ? prop.slice() : copyAxes(field.axes, prop as AnyValues)
    else if (field?.kind === 'object') values[name] = findUnsaveable(prop) ? prop : frozenCopy(prop)
    else values[name] = followsRef(field, prop) ? ((prop as AnyValues).current ?? 0) : prop
  }
  return values
}

/** Whether each prop is a number, a string or a boolean, so that the props can stand for their values. */
function arePlainValues(props: AnyValues, { listeners }: Component['options']): boolean {
  for (const name in props) {
    const type = typeof props[name]
    if ((type !== 'number' && type !== 'string' && type !== 'boolean') || listeners?.[name]) return false
  }
  return true
}

function copyAxes(axes: readonly string[], vector: AnyValues): unknown[] {
  return axes.map((axis) => vector[axis])
}

/**
 * What to write when props go from `previous` to `next`, if anything. A dropped prop, and an axis that a vector leaves
 * out, get what they would have on a first mount: their value in `baseline`, else the schema's.
 */
export function changedValues(
  { fields }: Component,
  previous: AnyValues,
  next: AnyValues,
  baseline: () => AnyValues,
): AnyValues | undefined {
  let changed: Record<string, unknown> | undefined
  const withDefault = (name: string, value: unknown): unknown =>
    laidOver(fields[name], value, laidOver(fields[name], baseline()[name], fields[name].initial))
  for (const name in previous) {
    if (!(name in next) && name in fields) (changed ??= {})[name] = withDefault(name, undefined)
  }
  for (const name in next) {
    if (isSameData(previous[name], next[name], true)) continue
    changed ??= {}
    changed[name] = lacksAxes(fields[name], next[name]) ? withDefault(name, next[name]) : next[name]
  }
  return changed
}

/** The props that differ. */
export function changedNames(previous: AnyValues, next: AnyValues): string[] {
  const names: string[] = []
  for (const name in previous) if (!(name in next)) names.push(name)
  for (const name in next) if (!isSameData(previous[name], next[name], true)) names.push(name)
  return names
}

function lacksAxes(field: Field | undefined, value: unknown): boolean {
  if (!field?.axes || !Array.isArray(value) || value.length === 0) return false
  return value.length < field.axes.length || value.includes(undefined)
}

/** `value`, with what it leaves out taken from `beneath`. */
function laidOver(field: Field, value: unknown, beneath: unknown): unknown {
  if (value === undefined) return beneath
  return field.axes?.map((_, i) => fieldAxisOf(field, value, i) ?? fieldAxisOf(field, beneath, i)) ?? value
}
