import { isEntityHolder, type AnyValues, type Component, type Field } from '#core'

/** Whether a prop is a ref, whose entity can change with no render. */
export function followsRef(field: Field | undefined, prop: unknown): boolean {
  return (field?.kind === 'entity' || field?.kind === 'target') && isEntityHolder(prop)
}

/** A tag's props without its listeners. Vectors are copied and refs read, so that a later change to one shows. */
export function fieldValuesOf(component: Component, props: AnyValues): Record<string, unknown> {
  const values: Record<string, unknown> = {}
  for (const name in props) {
    const prop = props[name]
    if (prop === undefined || component.options.listeners?.[name]) continue
    const field: Field | undefined = component.fields[name]
    if (typeof prop !== 'object' || prop === null) values[name] = prop
    else if (field?.axes) values[name] = Array.isArray(prop) ? prop.slice() : copyAxes(field.axes, prop as AnyValues)
    else values[name] = followsRef(field, prop) ? ((prop as AnyValues).current ?? 0) : prop
  }
  return values
}

function copyAxes(axes: readonly string[], vector: AnyValues): unknown[] {
  return axes.map((axis) => vector[axis])
}

/** Deep equality of plain data. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => sameValue(item, b[i]))
  if (Object.getPrototypeOf(a) !== Object.prototype || Array.isArray(b)) return false
  const keys = Object.keys(a)
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => key in b && sameValue((a as AnyValues)[key], (b as AnyValues)[key]))
  )
}
