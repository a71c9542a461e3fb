import { Handle } from '../embed/embed-handle.js'
import { elementClass, flushElement } from './element-class.js'
import { ModelView } from './model-view.js'
import { VIEW_ATTRIBUTES, VIEW_EVENTS } from './view-attributes.js'

/** The slots are placed by the element's own box. Any CSS rule of the page overrules it. */
const VIEW_STYLE = ':host{position:relative;isolation:isolate}::slotted(:not([slot])){pointer-events:auto}'

const views = /* @__PURE__ */ new WeakMap<HTMLElement, ModelView>()

function viewOf(element: HTMLElement): ModelView {
  if (!views.has(element)) views.set(element, new ModelView(element))
  return views.get(element)!
}

function handleOf(element: HTMLElement): Handle {
  flushElement(element)
  return viewOf(element).handle
}

/** Gives an element a method or property of its handle. */
function forward(name: string, member: PropertyDescriptor): PropertyDescriptor & ThisType<HTMLElement> {
  const { value } = member
  if (typeof value === 'function') {
    return {
      configurable: true,
      writable: true,
      value(...values: unknown[]): unknown {
        // The `paused` property follows these two, as it does on a <video>.
        if (name === 'play' || name === 'pause') Reflect.set(this, 'paused', name === 'pause')
        return Reflect.apply(value, handleOf(this), values)
      },
    }
  }
  return {
    configurable: true,
    get() {
      return Reflect.get(handleOf(this), name)
    },
    ...(member.set && {
      set(this: HTMLElement, next: unknown) {
        Reflect.set(handleOf(this), name, next)
      },
    }),
  }
}

/** Defines `<playset-view>`, unless a script has done so already. */
export function defineViewElement(): void {
  if (typeof customElements === 'undefined' || customElements.get('playset-view')) return
  const Element = elementClass(viewOf, VIEW_ATTRIBUTES, VIEW_EVENTS, { style: VIEW_STYLE, parsesProperties: true })
  for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(Handle.prototype))) {
    if (name !== 'constructor') Object.defineProperty(Element.prototype, name, forward(name, member))
  }
  customElements.define('playset-view', Element)
}
