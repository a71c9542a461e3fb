import { Clickable as CoreClickable, Draggable as CoreDraggable, type World } from '#core'
import { Frames } from '../../render/view/frames.js'
import type { View } from '../../render/view/view.js'
import { withDrawer } from '../entity/with-drawer.js'
import { Dispatcher } from './dispatcher.js'
import { hasDragHandler, hasPointerHandler, type PointerHandlers } from './pointer-handlers.js'
import { ViewPointer } from './view-pointer.js'
import type { Drawer } from '../../render/view/drawer.js'

export const createViewPointer = (view: View): ViewPointer => new ViewPointer(view)

/** The main view's pointer picks in the views of all cameras. */
function startPointer(view: View): Drawer {
  view.main.drawer(createViewPointer, CoreClickable.name)
  return { dispose() {} }
}

/**
 * Marks an entity whose `Click` events a system reads. It turns picking on, and shows a hand over the entity. Its
 * descendants' clicks count for it. Picking costs nothing until a game uses this or a pointer handler.
 */
export const Clickable = /* @__PURE__ */ withDrawer(CoreClickable, startPointer)

/**
 * Lets the mouse or a finger drag its entity, by what is drawn of it or of its descendants. The entity follows the pointer,
 * and systems get `DragStart`, `Drag` and `DragEnd`. See `onDrag` for the rules of a drag.
 */
export const Draggable = /* @__PURE__ */ withDrawer(CoreDraggable, startPointer)

/** Turns picking on in a world's views, present and future, if these props have a pointer handler. */
export function startPointingFor(world: World, handlers: PointerHandlers): void {
  if (!hasPointerHandler(handlers)) return
  world.use(Clickable, Dispatcher)
  world.service(Dispatcher).hasHadDragHandler ||= hasDragHandler(handlers)
  // Now and not at their next frame, so that a press which comes before that is heard.
  for (const view of world.service(Frames).views) view.drawer(createViewPointer, Clickable.name)
}
