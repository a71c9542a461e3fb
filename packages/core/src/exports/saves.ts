export { atan2 } from '../scene/atan2.js'
export { cos, sin } from '../scene/trigonometry.js'
