import type { Component, ListenerProps, Schema } from '#core'
import { withJsx, type JsxComponent } from '../entity/with-jsx.js'
import type { Frame } from './frames.js'
import type { View } from './view.js'

/** Presents one component in one view. */
export interface Drawer {
  /** Moves cameras. Runs after the ticks and before the game's frame callbacks. */
  control?(frame: Frame): void
  /** Brings three.js objects up to date, just before they are drawn. */
  draw?(): void
  /** Runs after every drawer's `draw`, for what depends on the others. */
  finish?(): void
  /** Whether it wants further frames even though the world rests. */
  readonly isBusy?: boolean
  dispose(): void
}

export interface HasDrawer {
  readonly createDrawer?: (view: View) => Drawer
}

/** Makes a built-in component's tag, which brings its drawing to any world that uses it, with or without JSX. */
export function withDrawer<S extends Schema, Listeners extends ListenerProps>(
  component: Component<S, Listeners>,
  createDrawer: (view: View) => Drawer,
): JsxComponent<S, Listeners> {
  const drawing: HasDrawer = { createDrawer }
  return Object.assign(withJsx(component), drawing)
}
