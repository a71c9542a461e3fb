import { PlaysetError, type Component, type ListenerProps, type Schema } from '#core'
import { remember } from '#core/kernel/ecs/page-definitions.js'
import type { Drawer, HasDrawer } from '../../render/view/drawer.js'
import type { View } from '../../render/view/view.js'
import { withJsx, type JsxComponent } from './with-jsx.js'

/**
 * Makes a component into a JSX tag that draws. Each view of a world calls `createDrawer` once, when the world first uses
 * the result, with or without JSX. Components that are given the same function share one drawer.
 */
export function withDrawer<S extends Schema, Listeners extends ListenerProps>(
  component: Component<S, Listeners>,
  createDrawer: (view: View) => Drawer,
): JsxComponent<S, Listeners> {
  if (component?.kind !== 'component' || typeof createDrawer !== 'function') {
    const fix = 'Give a component from defineComponent, then a function: withDrawer(Footprints, (view) => drawer).'
    throw new PlaysetError('INVALID_DEFINITION', `withDrawer cannot use its arguments. ${fix}`)
  }
  const drawing: HasDrawer = { createDrawer }
  return remember(Object.assign(withJsx(component), drawing))
}
