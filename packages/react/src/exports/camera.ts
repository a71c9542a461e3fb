export type { CameraBounds } from '#core'
export { Camera2D } from '../camera/camera-2d.js'
