// React components as custom elements. `defineElement` makes an element class that mounts a React root while it is on the
// page, with its attributes and properties as props and its callbacks as DOM events. `<playset-view>`, which the
// prebuilt script defines, has the same class with no React in it: its content is a `ModelView`.

import { PlaysetError } from '#core'
import { createElement, type ComponentType } from 'react'
import { createRoot } from 'react-dom/client'
import type { AttributeType } from './attributes.js'
import { elementClass, type ElementContent } from './element-class.js'

/** How a component's props appear on its custom element. */
export interface ElementOptions<Props> {
  /**
   * The props that are typed attributes and also properties of the element. A property takes any value and does not
   * write the attribute, and whichever was set last counts. Any other attribute arrives as text, except `class`,
   * `style`, `id`, `slot`, `part`, `hidden`, `tabindex`, `role`, `key`, `ref`, `children`, `data-*`, `aria-*` and event
   * handlers.
   */
  readonly props?: { readonly [Name in keyof Props]?: AttributeType } | undefined
  /**
   * The callback props that become DOM events: `onColorChange(x)` dispatches `color-change` with `x` as its `detail`.
   * The events do not bubble, and the callback gives `false` if a listener cancelled one.
   */
  readonly events?: readonly (keyof Props & `on${string}`)[] | undefined
}

/**
 * Makes a custom element that renders `Component`, with its attributes as props: `spin-speed` is `spinSpeed`. It does
 * nothing on a server, or where the name is already taken. It throws `INVALID_ELEMENT_NAME` unless the name is in lower
 * case with a hyphen.
 *
 * The content replaces the element's children, once the page is parsed, so the page's CSS reaches it. An element that
 * is moved keeps its state. One that is removed unmounts, and starts afresh if it is added again.
 */
export function defineElement<Props extends object>(
  name: `${string}-${string}`,
  Component: ComponentType<Props>,
  { props = {}, events = [] }: NoInfer<ElementOptions<Props>> = {},
): void {
  if (typeof customElements === 'undefined' || customElements.get(name)) return
  function mount(element: HTMLElement): ElementContent {
    const root = createRoot(element)
    return {
      update: (values) => root.render(createElement(Component, values as Props)),
      unmount: () => root.unmount(),
    }
  }
  const Element = elementClass(mount, props as Record<string, AttributeType>, events)
  try {
    customElements.define(name, Element)
  } catch (cause) {
    const message = `defineElement cannot use the name "${name}". Give a name in lower case with a hyphen, such as "my-view".`
    throw new PlaysetError('INVALID_ELEMENT_NAME', message, { cause })
  }
}
