export { TouchButton, type TouchButtonProps } from './touch-button.js'
export type { TouchControlProps } from './touch-control.js'
export { TouchStick, type TouchStickProps } from './touch-stick.js'
