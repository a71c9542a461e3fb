import type { ReactElement } from 'react'
import type { FieldHint } from '#core'

/** A field's label in Leva: its name, followed by its unit, with a tooltip that says what the field takes. */
export function fieldLabel(name: string, hint: FieldHint = {}): ReactElement | string {
  const description = describe(hint)
  if (!description) return name
  return (
    <span data-unit={hint.unit} title={`${name}: ${description}`}>
      {name}
    </span>
  )
}

function describe({ unit, url, entityName }: FieldHint): string | undefined {
  if (url) return url.length > 0 ? `the URL of a file (${url.join(', ')})` : 'the URL of a file'
  return entityName ? 'the name of an entity' : unit
}
