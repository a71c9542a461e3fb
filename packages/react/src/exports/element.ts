export type { AttributeType } from '../element/attributes.js'
export { defineElement, type ElementOptions } from '../element/define-element.js'
