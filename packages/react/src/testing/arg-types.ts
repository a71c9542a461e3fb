import { PlaysetError, type Component, type Field, type Given, type Schema } from '#core'

/** One row of Storybook's controls. */
export interface ArgType {
  /** The editor that Storybook shows, or `false` for none. */
  control: false | { type: 'boolean' | 'color' | 'number' | 'object' | 'select' | 'text'; step?: number }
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

/** A step that suits the default's size: 1 for 60, 0.1 for 1, and 0.001 for 0.03. */
function stepFor(initial: number): number {
  const size = Math.abs(initial)
  return size > 0 && size < Infinity ? Math.min(1, 1 / 10 ** (1 - Math.floor(Math.log10(size)))) : 0.1
}

function editorOf({ kind, initial, axes, options }: Field): [control: ArgType['control'], type: string] {
  if (options) return [{ type: 'select' }, options.join(' | ')]
  switch (kind) {
    case 'boolean':
    case 'color':
    case 'object':
      return [{ type: kind }, kind]
    case 'string':
      return [{ type: 'text' }, kind]
    case 'target':
      return [{ type: 'text' }, 'entity, ref or name']
    case 'entity':
      return [false, 'entity or ref']
    case 'vector':
      return [{ type: 'object' }, `{ ${axes!.join(', ')} }`]
    case 'i32':
      return [{ type: 'number', step: 1 }, 'integer']
    default:
      return [{ type: 'number', step: stepFor(initial as number) }, 'number']
  }
}

/**
 * Storybook's `argTypes` for the props of some components, built in or your own: a control for each field, and an
 * action for each listener, grouped by component. Where two have a field of one name, the later wins.
 */
export function argTypesOf(...components: readonly Component[]): Record<string, ArgType> {
  const argTypes: Record<string, ArgType> = {}
  for (const component of components) {
    checkIsComponent(component, 'argTypesOf')
    const category = component.name.replace('playset/', '')
    for (const [name, field] of Object.entries(component.fields)) {
      const [control, summary] = editorOf(field)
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
