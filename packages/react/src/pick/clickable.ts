import { Clickable as CoreClickable } from '#core'
import { withDrawer } from '../view/drawer.js'
import { ViewPointer } from './view-pointer.js'

/** Marks an entity whose `Click` events a system reads. It turns picking on, and shows a hand over the entity. */
export const Clickable = /* @__PURE__ */ withDrawer(CoreClickable, (view) => new ViewPointer(view))
