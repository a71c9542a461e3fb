import { useInsertionEffect, useRef } from 'react'
import {
  defineComponent as defineCoreComponent,
  type Component,
  type ComponentEntry,
  type ComponentOptions,
  type EventType,
  type Given,
  type HeardEvent,
  type ListenerProps,
  type NoFields,
  type Schema,
} from '#core'
import type { CheckedEntries } from '#core/kernel/ecs/definitions.js'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import { useEntityHandle } from '../world/place.js'
import { TagBinding } from './tag-binding.js'

/** The props of a component's tag: its fields, and its listeners. It takes no children. */
export type TagProps<S extends Schema, Listeners extends ListenerProps = NoFields> = Given<S> & {
  readonly [Name in keyof Listeners]?:
    (Listeners[Name] extends EventType<infer Event> ? (event: HeardEvent<Event>) => void : never) | undefined
} & Omit<{ readonly children?: never }, keyof S>

/** One value that is both a component's key in the world and its JSX tag. */
export interface JsxComponent<S extends Schema = Schema, Listeners extends ListenerProps = NoFields> extends Component<
  S,
  Listeners
> {
  (props: TagProps<S, Listeners>): null
}

/** Makes a component from `playset/core` usable as a JSX tag too. In a world, both are the same component. */
export function withJsx<S extends Schema, Listeners extends ListenerProps>(
  component: Component<S, Listeners>,
): JsxComponent<S, Listeners> {
  const { name, ...definition } = component
  const label = `<${name.replace('playset/', '')}>`

  function Tag(props: AnyValues): null {
    const handle = useEntityHandle(label)
    const binding = useRef<TagBinding>(null)
    useInsertionEffect(() => {
      if (binding.current) return binding.current.update(props)
      binding.current = new TagBinding(handle, tag, props, binding)
      handle.addTag(binding.current)
    })
    useInsertionEffect(
      () => () => {
        binding.current?.detach()
        binding.current = null
      },
      // With `tag`, because a hot reload runs the new definition's code on these same hooks.
      [handle, tag],
    )
    return null
  }

  const tag = Object.defineProperty(Object.assign(Tag, definition), 'name', { value: name })
  return tag as unknown as JsxComponent<S, Listeners>
}

/**
 * Like `withJsx`, for a tag that a feature puts into an entity on a game's behalf. The game may add its own tag for the
 * same component: their props merge, without the warning that two tags otherwise get.
 */
export function withMergingJsx<S extends Schema, Listeners extends ListenerProps>(
  component: Component<S, Listeners>,
): JsxComponent<S, Listeners> {
  return Object.assign(withJsx(component), { isMeantToMerge: true })
}

/** Defines a component that is also a JSX tag. With `requires` and `systems` it is a prefab, or a whole feature. */
export function defineComponent<
  S extends Schema = NoFields,
  Listeners extends ListenerProps = NoFields,
  const Required extends readonly ComponentEntry[] = [],
>(
  name: string,
  schema?: S,
  options?: Omit<ComponentOptions<keyof S, Listeners>, 'requires'> & {
    readonly requires?: CheckedEntries<Required>
  },
): JsxComponent<S, Listeners> {
  return withJsx(defineCoreComponent<S, Listeners, Required>(name, schema, options))
}
