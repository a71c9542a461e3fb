// On-screen sticks and buttons for the HUD. Each is a DOM element that follows its own fingers and drives an action as a
// device does, through `getInputChannel`. `TouchControl` is what both share: when it shows, and where it sits.

export { TouchButton, type TouchButtonProps } from './touch-button.js'
export type { TouchControlProps } from './touch-control.js'
export { TouchStick, type TouchStickProps } from './touch-stick.js'
