export { TouchButton, type TouchButtonProps } from '../touch/touch-button.js'
export type { TouchControlProps } from '../touch/touch-control.js'
export { TouchStick, type TouchStickProps } from '../touch/touch-stick.js'
