export { Click, PointerEnter, PointerLeave } from '#core'
export { Label, type LabelProps } from '../label/label.js'
export { Clickable } from '../pick/clickable.js'
export type { EntityPointerEvent, PointerHandlers } from '../pick/pointer-handlers.js'
