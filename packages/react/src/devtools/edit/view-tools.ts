import { pickAt } from '../../render/picking/pick-at.js'
import type { Drawer } from '../../render/view/drawer.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import type { Editor } from './editor.js'
import { Gizmo } from './gizmo.js'
import { Highlight } from './highlight.js'
import { attachViewPointer, type ViewPointerHandlers } from './view-pointer.js'

/** Adds selection by click, the highlight and the gizmo to a view. Returns a function that removes them. */
export function attachViewTools(view: ViewInternals, editor: Editor): () => void {
  const { world, drawers } = view
  const { selection } = editor
  const highlight = new Highlight(view)
  const gizmo = new Gizmo(view, editor)
  const listening = new AbortController()
  // A view that draws on demand needs a frame after each change.
  const redraw = (): void => world.wake()
  const stops = [selection.subscribe(redraw), editor.subscribe(redraw)]

  const handlers: ViewPointerHandlers = {
    startDrag: (event) => gizmo.startDrag(event),
    movePointer: (event) => gizmo.movePointer(event),
    endDrag: (isCancelled) => gizmo.endDrag(isCancelled),
    clickAt: (x, y) => selection.select(pickAt(view, x, y)?.entity),
  }
  attachViewPointer(view.renderer.domElement, view.element!, handlers, listening.signal)

  const drawer: Drawer = {
    control: () => gizmo.reapplyPose(),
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
