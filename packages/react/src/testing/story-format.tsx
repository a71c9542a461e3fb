// Enough of Storybook's Component Story Format to run a story file without Storybook.

import { cloneElement, createElement, Fragment, isValidElement, type ComponentType, type ReactNode } from 'react'
import { PlaysetError } from '#core'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import { isWithGame } from './with-game.js'

type Hook = (context: object) => unknown
type Decorator = (Story: (update?: object) => ReactNode, context: object) => ReactNode
type Names = RegExp | readonly string[]

/** What a preview, a file's default export and a story may each say. */
interface Annotations {
  readonly name?: string
  readonly component?: ComponentType
  readonly args?: AnyValues
  readonly argTypes?: Readonly<Record<string, { mapping?: AnyValues }>>
  readonly parameters?: AnyValues
  readonly globals?: AnyValues
  readonly initialGlobals?: AnyValues
  readonly decorators?: Decorator | readonly Decorator[]
  readonly loaders?: Hook | readonly Hook[]
  readonly beforeEach?: Hook | readonly Hook[]
  readonly afterEach?: Hook | readonly Hook[]
  readonly render?: (args: AnyValues, context: object) => ReactNode
  readonly play?: Hook
  readonly includeStories?: Names
  readonly excludeStories?: Names
}

/** A story that is ready to run, as Storybook's `composeStories` also gives. */
export interface ComposedStory {
  (args: object): ReactNode
  readonly storyName: string
  readonly parameters: AnyValues
  load(): Promise<void>
  readonly play?: ((context: object) => Promise<void>) | undefined
  /** Runs what `beforeEach` gave back. */
  readonly cleanUp?: () => Promise<void>
}

const isIn = (names: Names, name: string): boolean =>
  names instanceof RegExp ? names.test(name) : names.includes(name)
const isPlain = (value: unknown): value is AnyValues =>
  typeof value === 'object' && value?.constructor === Object && !isValidElement(value)

function merge(under: AnyValues, over: AnyValues = {}): AnyValues {
  const merged = { ...under }
  for (const [key, value] of Object.entries(over)) {
    if (value !== undefined) merged[key] = isPlain(value) && isPlain(under[key]) ? merge(under[key], value) : value
  }
  return merged
}

/** Removes the DOM elements from what a decorator outside `withGame` returns, and keeps its providers. */
function withoutDom(node: ReactNode): ReactNode {
  if (Array.isArray(node)) return createElement(Fragment, null, ...node.map(withoutDom))
  if (!isValidElement<{ children?: ReactNode }>(node)) return typeof node === 'function' ? node : null
  const { children } = node.props
  if (typeof node.type === 'string') return withoutDom(children)
  return typeof children === 'object' ? cloneElement(node, undefined, withoutDom(children)) : node
}

/** The names of the exports that are stories. */
export function storyNamesOf(file: object): string[] {
  const { includeStories, excludeStories }: Annotations = Reflect.get(file, 'default') ?? {}
  return Object.keys(file)
    .filter((name) => name !== 'default' && !name.startsWith('__'))
    .filter(
      (name) => (!includeStories || isIn(includeStories, name)) && !(excludeStories && isIn(excludeStories, name)),
    )
}

export function composeStory(file: object, exportName: string, preview: object = {}): ComposedStory {
  if (!storyNamesOf(file).includes(exportName)) {
    const message = `The file has no story "${exportName}". Give one of: ${storyNamesOf(file).join(', ')}.`
    throw new PlaysetError('INVALID_STORY', message)
  }
  const exported = Reflect.get(file, exportName)
  const story: Annotations = typeof exported === 'function' ? Object.assign({ render: exported }, exported) : exported
  const levels: Annotations[] = [preview, Reflect.get(file, 'default') ?? {}, story]
  const last = <Key extends keyof Annotations>(key: Key): Annotations[Key] =>
    levels
      .map((level) => level[key])
      .filter(Boolean)
      .pop()
  const hooks = (key: 'loaders' | 'beforeEach' | 'afterEach'): Hook[] => levels.flatMap((level) => level[key] ?? [])

  const argTypes = levels.reduce<AnyValues>(
    (all, level) => merge(all, level.argTypes),
    {},
  ) as Required<Annotations>['argTypes']
  const args: Record<string, unknown> = Object.assign({}, ...levels.map((level) => level.args))
  for (const [key, value] of Object.entries(args)) args[key] = argTypes[key]?.mapping?.[value as string] ?? value
  const context = {
    id: exportName,
    name: story.name ?? exportName,
    viewMode: 'story',
    component: last('component'),
    args,
    argTypes,
    parameters: levels.reduce<AnyValues>((all, level) => merge(all, level.parameters), {}),
    globals: Object.assign({}, ...levels.map((level) => level.initialGlobals ?? level.globals)),
    loaded: {},
    step: async (_label: string, play: Hook): Promise<unknown> => play(context),
  }
  Object.assign(context, { context })

  function Undecorated(update: object = {}): ReactNode {
    const own = { ...context, ...update }
    const render = last('render')
    if (render) return render(own.args, own)
    if (context.component) return createElement(context.component, own.args)
    throw new PlaysetError('INVALID_STORY', `The story "${exportName}" shows nothing. Give it a render or a component.`)
  }

  const insideOut = [...levels].reverse().flatMap((level) => level.decorators ?? [])
  const gameAt = insideOut.findIndex(isWithGame)
  const Story = insideOut.reduce<(update?: object) => ReactNode>((Inner, decorate, at) => {
    let latest = context
    const Bound = (update?: object): ReactNode => Inner({ ...latest, ...update })
    return (update) => {
      latest = { ...context, ...update }
      const decorated = decorate(Bound, latest)
      return gameAt >= 0 && at > gameAt ? withoutDom(decorated) : decorated
    }
  }, Undecorated)

  const cleanups: unknown[] = []
  return Object.assign((changed: object) => Story({ args: { ...args, ...changed } }), {
    storyName: context.name,
    parameters: context.parameters,
    async load() {
      for (const loader of hooks('loaders')) Object.assign(context.loaded, await loader(context))
      for (const before of hooks('beforeEach')) cleanups.unshift(await before(context))
    },
    async play(extra: object) {
      Object.assign(context, extra)
      await last('play')?.(context)
      for (const after of hooks('afterEach').reverse()) await after(context)
    },
    async cleanUp() {
      for (const cleanup of cleanups.splice(0)) if (typeof cleanup === 'function') await cleanup()
    },
  })
}
