export { Camera2D } from '../camera/camera-2d.js'
export type { CameraBounds } from '../camera/follow-camera.js'
export { screenRay, screenToWorld, worldToScreen } from '../camera/screen.js'
export type { ScreenOptions, ScreenPoint, ScreenRay, ScreenToWorldOptions } from '../camera/screen.js'
