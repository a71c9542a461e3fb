import { PlaysetError, type Component, type Field, type FieldHint, type Given, type Schema } from '#core'

/** One row of Storybook's controls. */
export interface ArgType {
  /** The editor that Storybook shows, or `false` for none. */
  control:
    | false
    | {
        type: 'boolean' | 'color' | 'number' | 'object' | 'range' | 'select' | 'text'
        min?: number
        max?: number
        step?: number
      }
  /** The choices of a `'select'`. */
  options?: string[]
  /** Logs a listener's calls under this name. */
  action?: string
  /** Its row on a docs page, under the name of its component. */
  table: { category: string; type: { summary: string }; defaultValue?: { summary: string } }
}

function checkIsComponent(component: Component, user: string): void {
  if (component?.kind === 'component') return
  const fix = 'Give a built-in one such as MeshRenderer, or one from defineComponent. A React component has no schema.'
  throw new PlaysetError('INVALID_DEFINITION', `${user} got something that is not an ECS component. ${fix}`)
}

/** A step that suits a number's size: 1 for 60, 0.1 for 1, and 0.001 for 0.03. */
function stepFor(value: number): number {
  const size = Math.abs(value)
  return size > 0 && size < Infinity ? Math.min(1, 1 / 10 ** (1 - Math.floor(Math.log10(size)))) : 0.1
}

function numberControl(field: Field, { min, max, step }: FieldHint): ArgType['control'] {
  const initial = field.initial as number
  const givenStep = step ?? (field.kind === 'i32' ? 1 : undefined)
  // Storybook's slider cannot leave its range, so it could not show a default such as -1 for "automatic".
  if (min !== undefined && max !== undefined && min < max && initial >= min && initial <= max) {
    return { type: 'range', min, max, step: givenStep ?? stepFor((max - min) / 10) }
  }
  return { type: 'number', step: givenStep ?? stepFor(initial) }
}

/** A field's control, and the name of its type for a docs page. */
function editorOf(field: Field, hint: FieldHint): { control: ArgType['control']; typeName: string } {
  const { kind, axes, options } = field
  if (options) return { control: { type: 'select' }, typeName: options.join(' | ') }
  if (kind === 'object' && typeof field.initial === 'string') return { control: { type: 'text' }, typeName: 'text' }
  switch (kind) {
    case 'boolean':
    case 'color':
    case 'object':
      return { control: { type: kind }, typeName: kind }
    case 'string':
      return { control: { type: 'text' }, typeName: hint.url ? 'URL' : hint.entityName ? 'entity name' : kind }
    case 'target':
      return { control: { type: 'text' }, typeName: 'entity, ref or name' }
    case 'entity':
      return { control: false, typeName: 'entity or ref' }
    case 'vector':
      return { control: { type: 'object' }, typeName: `{ ${axes!.join(', ')} }` }
    default:
      return { control: numberControl(field, hint), typeName: kind === 'i32' ? 'integer' : 'number' }
  }
}

/**
 * Storybook's `argTypes` for the props of some components, built in or your own: a control for each field, and an
 * action for each listener, grouped by component. Where two have a field of one name, the later wins.
 *
 * `oneOf` is a select, `color` a colour picker, and a vector or `object` a JSON editor. A number whose hint has `min`
 * and `max` is a slider, unless its default is outside that range. A hint's unit or file types show beside the type.
 */
export function argTypesOf(...components: readonly Component[]): Record<string, ArgType> {
  const argTypes: Record<string, ArgType> = {}
  for (const component of components) {
    checkIsComponent(component, 'argTypesOf')
    const category = component.name.replace('playset/', '')
    for (const [name, field] of Object.entries(component.fields)) {
      const hint = component.options.hints?.[name] ?? {}
      const { control, typeName } = editorOf(field, hint)
      const detail = hint.unit ?? hint.url?.join(', ')
      const summary = detail ? `${typeName} (${detail})` : typeName
      const defaultValue = { summary: JSON.stringify(field.initial) ?? 'undefined' }
      argTypes[name] = { control, table: { category, type: { summary }, defaultValue } }
      if (field.options) argTypes[name].options = [...field.options]
    }
    for (const [name, event] of Object.entries(component.options.listeners ?? {})) {
      const summary = `(${event.name.replace('playset/', '')}) => void`
      argTypes[name] = { control: false, action: name, table: { category, type: { summary } } }
    }
  }
  return argTypes
}

/** A component's defaults as Storybook `args`, so that every control starts at its real value. */
export function argsOf<S extends Schema>(component: Component<S>): Given<S> {
  checkIsComponent(component, 'argsOf')
  const fields = Object.entries<Field>(component.fields).filter(
    ([, { kind }]) => kind !== 'entity' && kind !== 'target',
  )
  return Object.fromEntries(fields.map(([name, { initial }]) => [name, structuredClone(initial)])) as Given<S>
}
