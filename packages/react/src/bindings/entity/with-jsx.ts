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
import type { CheckedParts } from '#core/kernel/ecs/definitions.js'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import { useEntityHandle } from '../world/place.js'
import { plainTags, takeHandedOver } from './leaf-tags.js'
import { TagBinding } from './tag-binding.js'

/**
 * The props of a component's tag: its fields, and its listeners. It takes no children.
 *
 * A prop is written only when it changes, and is compared by value. So a render never resets what a system moved, or
 * brings back what a system removed. A dropped prop gets its default. A bad one reaches `onError` and is left out. A
 * ref that is given to an entity or target field is followed when it changes. A listener hears the events whose
 * `entity` is the tag's own.
 *
 * Props win over a prefab's values, in any JSX order. Unmounting a tag removes its component, or only drops its props
 * while a prefab requires it. As with `world.remove`, what a prefab brought stays when the prefab goes.
 */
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
      binding.current ??= takeHandedOver(handle, props) ?? null
      if (binding.current) {
        binding.current.anchor = binding
        binding.current.update(props)
      } else {
        binding.current = new TagBinding(handle, tag, props, binding)
        handle.addTag(binding.current)
      }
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
  plainTags.add(tag)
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

/**
 * Defines a component that is also a JSX tag. With `requires` and `systems` it is a prefab, or a whole feature.
 *
 * Worlds and saves know a definition by its name, so two different ones of one name in a world throw
 * `DEFINITION_CONFLICT`. In development, one that may be a hot reload replaces the other instead: a field keeps its value
 * if that still fits, and otherwise takes its default, and a dropped field gets a warning.
 *
 * A hot reload of components, systems and definitions keeps entities and values wherever React keeps its state. An
 * edited definition's `onRemove` and `onAdd` run again.
 */
export function defineComponent<
  S extends Schema = NoFields,
  Listeners extends ListenerProps = NoFields,
  const Required extends readonly ComponentEntry[] = [],
>(
  name: string,
  schema?: S,
  options?: Omit<ComponentOptions<keyof S, Listeners>, 'requires'> & {
    readonly requires?: CheckedParts<Required>
  },
): JsxComponent<S, Listeners> {
  return withJsx(defineCoreComponent<S, Listeners, Required>(name, schema, options))
}
