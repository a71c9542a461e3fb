import { Clickable as CoreClickable, type World } from '#core'
import { Frames } from '../../render/view/frames.js'
import type { View } from '../../render/view/view.js'
import { withDrawer } from '../entity/with-drawer.js'
import { Dispatcher } from './dispatcher.js'
import type { PointerHandlers } from './pointer-handlers.js'
import { ViewPointer } from './view-pointer.js'

const createViewPointer = (view: View): ViewPointer => new ViewPointer(view)

/**
 * Marks an entity whose `Click` events a system reads. It turns picking on, and shows a hand over the entity. Its
 * descendants' clicks count for it. Picking costs nothing until a game uses this or a pointer handler.
 */
export const Clickable = /* @__PURE__ */ withDrawer(CoreClickable, createViewPointer)

/** Turns picking on in a world's views, present and future, if these props have a pointer handler. */
export function startPointingFor(world: World, handlers: PointerHandlers): void {
  if (!handlers.onClick && !handlers.onPointerEnter && !handlers.onPointerLeave) return
  world.use(Clickable, Dispatcher)
  // Now and not at their next frame, so that a press which comes before that is heard.
  for (const view of world.service(Frames).views) view.drawer(createViewPointer, Clickable.name)
}
