import { kebabCase, parseAttribute, undeclaredProps, type AttributeRule } from './attributes.js'

/** The element's default style. Any CSS rule of the page overrules it. */
const HOST_STYLE = ':host{display:block}:host([hidden]){display:none}'

/** Gives `false` if a listener cancelled it. It does not bubble, or `window.onerror` would get an `error` event. */
function dispatch(element: HTMLElement, type: string, detail: unknown): boolean {
  return element.dispatchEvent(new CustomEvent(type, { detail, cancelable: true }))
}

/** The shadow root holds only the default style: the content stays where the page's CSS and focus can reach it. */
function styleHost(element: HTMLElement, style: string): void {
  const { ownerDocument } = element
  const shadow = element.shadowRoot ?? element.attachShadow({ mode: 'open' })
  if (!shadow.firstChild) shadow.append(ownerDocument.createElement('slot'))
  // jsdom has no such list, and a browser empties it when the element goes to another document.
  if (shadow.adoptedStyleSheets?.length !== 0 || !ownerDocument.defaultView) return
  // A Content-Security-Policy would refuse a <style>.
  const sheet = new ownerDocument.defaultView.CSSStyleSheet()
  sheet.replaceSync(HOST_STYLE + style)
  shadow.adoptedStyleSheets = [sheet]
}

/** What an element shows while it is on the page. */
export interface ElementContent {
  /**
   * Gets the attributes, the properties and a callback for each event: when the element arrives, and after each change.
   * `rewritten` names the properties that a script has set since the last time, if only to what they were.
   */
  update(props: Record<string, unknown>, rewritten: readonly string[]): void
  /** The element has left the page. It may come back. */
  unmount(): void
}

const flushes = /* @__PURE__ */ new WeakMap<HTMLElement, () => void>()

/** Passes an element's changes on to its content now, as a method has to before it acts. */
export function flushElement(element: HTMLElement): void {
  flushes.get(element)?.()
}

interface ElementSettings {
  /** CSS for the shadow root. */
  readonly style?: string
  /** Whether text that is given to a property counts as the attribute's would, such as the `value` of a slider. */
  readonly parsesProperties?: boolean
}

/** The class of an element that passes its attributes and properties to its content, as props. */
export function elementClass(
  contentOf: (element: HTMLElement) => ElementContent,
  types: Readonly<Record<string, AttributeRule>>,
  events: readonly string[],
  { style = '', parsesProperties = false }: ElementSettings = {},
): CustomElementConstructor {
  const propOf = new Map(Object.keys(types).map((prop) => [kebabCase(prop), prop]))
  const declared = [...propOf.keys()]
  // A prop that every element has, such as `title`, keeps the browser's own property, which writes the attribute.
  const properties = Object.keys(types).filter((prop) => !(prop in HTMLElement.prototype))

  return class PropsElement extends HTMLElement {
    static readonly observedAttributes = declared

    static {
      for (const prop of properties) {
        Object.defineProperty(this.prototype, prop, {
          configurable: true,
          get(this: PropsElement) {
            return this.#values.get(prop)
          },
          set(this: PropsElement, value: unknown) {
            this.#rewritten.add(prop)
            this.#writeProperty(prop, value)
          },
        })
      }
    }

    /** The declared props, each as its attribute or its property last set it. */
    readonly #values = new Map<string, unknown>()
    readonly #rewritten = new Set<string>()
    readonly #callbacks = Object.fromEntries(
      events.map((prop) => [prop, (detail: unknown) => dispatch(this, kebabCase(prop.slice(2)), detail)]),
    )
    readonly #undeclared = new MutationObserver(() => this.#schedule())
    #content: ElementContent | undefined
    #isScheduled = false

    connectedCallback(): void {
      // A property that a script set before the element was defined would hide the accessor, so it is taken over.
      for (const prop of properties) {
        if (!Object.hasOwn(this, prop)) continue
        this.#writeProperty(prop, Reflect.get(this, prop))
        Reflect.deleteProperty(this, prop)
      }
      styleHost(this, style)
      flushes.set(this, () => this.#flush())
      this.#undeclared.observe(this, { attributes: true })
      this.#schedule()
    }

    disconnectedCallback(): void {
      this.#undeclared.disconnect()
      this.#schedule()
    }

    attributeChangedCallback(name: string, _before: string | null, text: string | null): void {
      this.#writeText(propOf.get(name)!, text)
    }

    #writeProperty(prop: string, value: unknown): void {
      const isText = typeof value === 'string' || Number.isNaN(value)
      if (!parsesProperties || !isText) return this.#write(prop, value)
      // An empty field or option of a form asks for the default.
      const isBlank = value === '' && types[prop] !== 'string' && types[prop] !== 'boolean'
      this.#writeText(prop, isBlank ? null : String(value))
    }

    #writeText(prop: string, text: string | null): void {
      try {
        this.#write(prop, text === null ? text : parseAttribute(this.localName, kebabCase(prop), text, types[prop]))
      } catch (error) {
        this.#write(prop, undefined)
        // Later, so that the script which made the element can add its listener first.
        queueMicrotask(() => {
          const isUnhandled = dispatch(this, 'error', error)
          if (isUnhandled) console.error(error)
        })
      }
    }

    #write(prop: string, value: unknown): void {
      if (value === undefined || value === null) this.#values.delete(prop)
      else this.#values.set(prop, value)
      this.#schedule()
    }

    /** Waits for the running script, so that many changes are one render, and a moved element keeps its state. */
    #schedule(): void {
      if (this.#isScheduled) return
      this.#isScheduled = true
      queueMicrotask(() => this.#flush())
    }

    #flush(): void {
      if (!this.#isScheduled) return
      this.#isScheduled = false
      if (!this.isConnected) this.#unmount()
      else if (this.#content || this.ownerDocument.readyState !== 'loading') this.#render()
      // The HTML parser may still be adding children. The content replaces those only when it mounts, so that waits.
      else this.ownerDocument.addEventListener('readystatechange', () => this.#schedule(), { once: true })
    }

    #render(): void {
      const props = { ...undeclaredProps(this, declared), ...Object.fromEntries(this.#values), ...this.#callbacks }
      this.#content ??= contentOf(this)
      const rewritten = [...this.#rewritten]
      this.#rewritten.clear()
      this.#content.update(props, rewritten)
    }

    #unmount(): void {
      this.#content?.unmount()
      this.#content = undefined
    }
  }
}
