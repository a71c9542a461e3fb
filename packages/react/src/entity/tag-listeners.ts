import type { AnyValues, Component } from '#core'
import type { EntityHandle } from './entity-handle.js'

/** Whether a tag was given any of its component's listener props. */
export function hasListeners({ options }: Component, props: AnyValues): boolean {
  for (const name in options.listeners) if (props[name]) return true
  return false
}

/** Passes the entity's events to the tag's latest listener props. Gives a function that stops it. */
export function listenForTag(
  { world, entity }: EntityHandle,
  tag: { readonly component: Component; readonly props: AnyValues },
): () => void {
  const { name: componentName, options } = tag.component
  const stops = Object.entries(options.listeners ?? {}).map(([name, type]) =>
    world.logFor(type).listen(type, entity, {
      name: `${componentName} ${name}`,
      call: (event) => (tag.props[name] as ((event: unknown) => void) | undefined)?.(event),
    }),
  )
  return () => stops.forEach((stop) => stop())
}
