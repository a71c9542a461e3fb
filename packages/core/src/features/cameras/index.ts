// Cameras, their controllers, and conversions between the screen and the world. The components here only hold settings:
// the drawing half moves the cameras, frame by frame. The conversions read the camera as the running tick has sampled
// it, so a replay gives the same answers.

export { Camera2D } from './camera-2d.js'
export { Camera } from './camera.js'
export { FollowCamera, type CameraBounds } from './follow-camera.js'
export { FreeCamera, type FreeCameraControls } from './free-camera.js'
export { OrbitCamera, type OrbitCameraControls } from './orbit-camera.js'
export type { Viewport, ViewportLength } from './picture-fields.js'
export { RenderLayer, renderLayerOf } from './render-layer.js'
export type { ScreenOptions } from './screen-points.js'
export { ThirdPersonCamera, type ThirdPersonCameraControls } from './third-person-camera.js'
export {
  cameraAt,
  screenRay,
  screenToWorld,
  worldToScreen,
  type ScreenPoint,
  type ScreenRay,
  type ScreenToWorldOptions,
} from './screen.js'
