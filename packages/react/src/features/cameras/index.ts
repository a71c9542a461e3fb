// Draws through cameras, and moves them. `CameraDrawer` chooses the active `Camera` or `Camera2D` and copies it into a
// three.js camera. The controllers write their camera's Transform once per frame, after the ticks. Follow and orbit
// cameras do that through a `Rig`, which eases from wherever the camera was.

import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { createCameraDrawer } from './camera-drawer.js'
import { FollowCameraController } from './follow-controller.js'
import { FreeCameraController } from './free-controller.js'
import { OrbitCameraController } from './orbit-controller.js'

/** A perspective camera that looks down its entity's -Z. Of several, the highest `priority` draws, then the newest. */
export const Camera = /* @__PURE__ */ withDrawer(core.Camera, createCameraDrawer)

/**
 * An orthographic camera centred on its entity: `height` units tall (by default one per CSS pixel) divided by `zoom`.
 * `pixelPerfect` keeps pixel art crisp. Of all cameras, the highest `priority` draws, then the newest.
 */
export const Camera2D = /* @__PURE__ */ withDrawer(core.Camera2D, createCameraDrawer)

/** Flies its entity's camera: WASD, Space up, Shift down, Up and Down pitch, and the mouse looks. */
export const FreeCamera = /* @__PURE__ */ withDrawer(core.FreeCamera, (view) => new FreeCameraController(view))

/** Keeps its entity's camera at `offset` from a `target`, looking at it, and `damping` seconds behind. */
export const FollowCamera = /* @__PURE__ */ withDrawer(core.FollowCamera, (view) => new FollowCameraController(view))

/** Turns its entity's camera round a `target` or a `center`: a drag or the arrows turn, the wheel or a pinch zooms. */
export const OrbitCamera = /* @__PURE__ */ withDrawer(core.OrbitCamera, (view) => new OrbitCameraController(view))
