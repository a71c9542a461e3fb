export { screenRay, screenToWorld, worldToScreen } from '#core'
export type { CameraBounds, ScreenOptions, ScreenPoint, ScreenRay, ScreenToWorldOptions } from '#core'
export { Camera2D } from '../camera/camera-2d.js'
