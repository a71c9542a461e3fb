import { pickAt } from '../../render/picking/pick-at.js'
import type { Drawer } from '../../render/view/drawer.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import type { Editor } from './editor.js'
import { Gizmo } from './gizmo.js'
import { Highlight } from './highlight.js'
import { attachViewPointer, type PointerUser } from './view-pointer.js'

/** Puts selecting by click, the highlight and the gizmo on a view. Gives a function that takes all of it off again. */
export function attachViewTools(view: ViewInternals, editor: Editor): () => void {
  const { world, drawers } = view
  const { selection } = editor
  const highlight = new Highlight(view)
  const gizmo = new Gizmo(view, editor)
  const listening = new AbortController()
  // For a view that draws on demand.
  const redraw = (): void => world.wake()
  const stops = [selection.subscribe(redraw), editor.subscribe(redraw)]

  const user: PointerUser = {
    grab: (event) => gizmo.grab(event),
    point: (event) => gizmo.point(event),
    letGo: (isCancelled) => gizmo.letGo(isCancelled),
    clickAt: (x, y) => selection.select(pickAt(view, x, y)?.entity),
  }
  attachViewPointer(view.renderer.domElement, view.element!, user, listening.signal)

  const drawer: Drawer = {
    control: () => gizmo.hold(),
    finish() {
      highlight.paint(selection.entity)
      gizmo.place(selection.entity)
    },
    dispose() {
      listening.abort()
      for (const stop of stops) stop()
      gizmo.dispose()
      highlight.dispose()
    },
  }
  const create = (): Drawer => drawer
  drawers.start(create, 'playset/editor')
  redraw()
  return () => {
    drawers.stop(create)
    redraw()
  }
}
