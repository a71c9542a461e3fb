import { createElement, useLayoutEffect, useRef, type ReactNode } from 'react'
import { Tween as CoreTween } from '#core'
import type {
  Component,
  HeardEvent,
  Resource,
  Schema,
  Target,
  Transform,
  TweenFinish,
  TweenOptions,
  TweenValues,
} from '#core'
import { Entity, useWorld, withJsx } from '../../bindings/index.js'

/** The props of `<Tween>`, for the schema of its component or resource. */
export interface TweenProps<S extends Schema = typeof Transform.schema> extends Omit<TweenOptions<S>, 'from'> {
  /** The component whose fields it changes, or the name of that. Default `Transform`. */
  readonly component?: Component<S> | string | undefined
  /** A resource to change in place of a component, or the name of that. */
  readonly resource?: Resource<S> | string | undefined
  /** The entity to change. Default: the one that the tag is in. */
  readonly target?: Target | undefined
  /** Where the fields go. */
  readonly to?: NoInfer<TweenValues<S>> | undefined
  /** Where they start. What is given only here goes back to the value that it had. */
  readonly from?: NoInfer<TweenValues<S>> | undefined
  /** Called each time that it has played to its end. The event's `entity` is the target. */
  readonly onFinish?: ((event: HeardEvent<typeof TweenFinish.schema>) => void) | undefined
}

/** One value that is both the component's key in the world and its JSX. With a name, the types cannot know the fields. */
type TweenComponent = typeof CoreTween & {
  (props: Omit<TweenProps, 'to' | 'from'> & ByName): ReactNode
  <S extends Schema = typeof Transform.schema>(props: TweenProps<S>): ReactNode
}

type ByName = ({ readonly component: string } | { readonly resource: string }) & {
  readonly to?: object
  readonly from?: object
}

const nameOf = (given: Component | Resource | string | undefined): string | undefined =>
  typeof given === 'string' ? given : given?.name

function defineTween(): TweenComponent {
  const Tag = withJsx(CoreTween)

  function TweenEntity({ component, resource, ...fields }: TweenProps<Schema>): ReactNode {
    const world = useWorld()
    const own = useRef<Entity>(null)
    const values = { ...fields, component: nameOf(component), resource: nameOf(resource), ofParent: true }
    // It starts ahead of the first frame, which would otherwise show the fields without their `from`.
    useLayoutEffect(() => {
      const declared = world.tryGet(own.current, CoreTween)
      if (!declared || declared.started) return
      world.use(...[component, resource].filter((each) => each !== undefined && typeof each !== 'string'))
      declared.started = true
    })
    return createElement(Entity, { ref: own }, createElement(Tag, values))
  }
  const { name, ...definition } = CoreTween
  return Object.defineProperty(Object.assign(TweenEntity, definition), 'name', { value: name }) as TweenComponent
}

/**
 * Plays a `tween` on the entity that it is in, from when it mounts until it finishes or unmounts. When a prop changes, it
 * starts again from where the fields are, so `to={{ position: isOpen ? UP : DOWN }}` glides either way. A new `key` plays
 * it again. Each tag is a child entity, so one entity can have several.
 *
 * In `<Each>` it is only for show, so it can change what `<Each>` adds, and nothing that is saved.
 */
export const Tween: TweenComponent = /* @__PURE__ */ defineTween()
