import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { FollowCameraController } from './follow-camera.js'
import { FreeCameraController } from './free-camera.js'
import { createLens } from './lens.js'
import { OrbitCameraController } from './orbit-camera.js'

/** A perspective lens that looks down its entity's -Z. Of several, the highest `priority` draws, then the newest. */
export const Camera = /* @__PURE__ */ withDrawer(core.Camera, createLens)

/** Flies its entity's camera: WASD, Space up, Shift down, Up and Down pitch, and the mouse looks. */
export const FreeCamera = /* @__PURE__ */ withDrawer(core.FreeCamera, (view) => new FreeCameraController(view))

/** Keeps its entity's camera at `offset` from a `target`, looking at it, and `damping` seconds behind. */
export const FollowCamera = /* @__PURE__ */ withDrawer(core.FollowCamera, (view) => new FollowCameraController(view))

/** Turns its entity's camera round a `target` or a `center`: a drag or the arrows turn, the wheel or a pinch zooms. */
export const OrbitCamera = /* @__PURE__ */ withDrawer(core.OrbitCamera, (view) => new OrbitCameraController(view))
