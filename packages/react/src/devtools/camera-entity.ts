import type { Entity } from '#core'
import { createCameraDrawer } from '../features/cameras/camera-drawer.js'
import type { ViewInternals } from '../render/view/view-internals.js'

/** The entity whose camera a view draws with, or 0 if the view uses its host's camera. */
export function cameraEntityOf(view: ViewInternals): Entity {
  return view.findDrawer(createCameraDrawer)?.entity ?? 0
}
