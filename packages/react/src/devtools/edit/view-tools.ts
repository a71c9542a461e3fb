import { isInViewport, type Entity } from '#core'
import { placeOf } from '../../bindings/pointing/view-point.js'
import { pickAt, viewAt } from '../../render/picking/pick-at.js'
import type { Drawer } from '../../render/view/drawer.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import type { View } from '../../render/view/view.js'
import type { Editor } from './editor.js'
import { Gizmo } from './gizmo.js'
import { Highlight } from './highlight.js'
import { attachViewPointer, type ViewPointerHandlers } from './view-pointer.js'

/** Whether a view is on screen, sees an entity's layer, and does not look through that entity. */
function shows({ world, settings, poses, cameraEntity }: View, entity: Entity | undefined): boolean {
  if (!entity || !settings.viewport || entity === cameraEntity) return false
  return settings.layers.includes(poses.layerAt(world.entities.indexOf(entity)))
}

/**
 * Adds selection by click, the highlight and the gizmo to a view. Returns a function that removes them. With several
 * cameras, each that sees the selection highlights it, and the gizmo is in the one that was clicked last.
 */
export function attachViewTools(view: ViewInternals, editor: Editor): () => void {
  const { world, drawers } = view
  const { selection } = editor
  const highlights = new Map<ViewInternals, Highlight>()
  let clicked: View = view
  const gizmo = new Gizmo(view, editor)
  const listening = new AbortController()
  // A view that draws on demand needs a frame after each change.
  const redraw = (): void => world.wake()
  const stops = [selection.subscribe(redraw), editor.subscribe(redraw)]

  function gizmoView(): View {
    const { entity } = selection
    const seeing: View[] = view.views.filter((other) => shows(other, entity))
    return seeing.includes(clicked) ? clicked : (seeing[0] ?? view)
  }

  /** Whether the gizmo's view is at the pointer, and is not covered there. */
  function isOnGizmoView(event: PointerEvent): boolean {
    const place = placeOf(event, view.renderer.domElement)
    const shown = gizmoView()
    const views: readonly View[] = view.views
    return isInViewport(shown.settings.viewport!, place) && views.indexOf(viewAt(view, place)) <= views.indexOf(shown)
  }

  function paintHighlights(shown: View): void {
    for (const [other, highlight] of highlights) {
      if (view.views.includes(other)) continue
      highlight.dispose()
      highlights.delete(other)
    }
    for (const other of view.views) {
      if (!highlights.has(other)) highlights.set(other, new Highlight(other))
      highlights.get(other)!.paint(other === shown || shows(other, selection.entity) ? selection.entity : undefined)
    }
  }

  const handlers: ViewPointerHandlers = {
    startDrag: (event) => isOnGizmoView(event) && gizmo.startDrag(event),
    movePointer: (event) => gizmo.movePointer(event),
    endDrag: (isCancelled) => gizmo.endDrag(isCancelled),
    clickAt(x, y) {
      const picked = pickAt(view, x, y)
      clicked = picked?.view ?? viewAt(view, { x, y })
      selection.select(picked?.entity)
      redraw()
    },
  }
  attachViewPointer(view.renderer.domElement, view.element!, handlers, listening.signal)

  const drawer: Drawer = {
    control: () => gizmo.reapplyPose(),
    finish() {
      const shown = gizmoView()
      paintHighlights(shown)
      gizmo.place(selection.entity, shown)
    },
    dispose() {
      listening.abort()
      for (const stop of stops) stop()
      gizmo.dispose()
      for (const highlight of highlights.values()) highlight.dispose()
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
