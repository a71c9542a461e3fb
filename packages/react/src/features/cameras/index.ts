export { Camera2D } from './camera-2d.js'
export { Camera, FollowCamera, FreeCamera, OrbitCamera } from './tags.js'
