export { Camera2D } from '../camera/camera-2d.js'
export type { CameraBounds } from '../camera/follow-camera.js'
