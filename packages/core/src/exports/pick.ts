export { Click, Clickable, PointerEnter, PointerLeave } from '../pick/pointer-events.js'
