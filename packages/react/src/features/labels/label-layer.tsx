import { Component, Suspense, useSyncExternalStore, type ReactNode } from 'react'
import { createPortal } from 'react-dom'
import { createRoot, type Root } from 'react-dom/client'
import type { Pin } from './pin.js'

const STYLE = 'position:absolute;inset:0;overflow:clip;isolation:isolate;pointer-events:none'
const CONTROLS = 'button,a[href],input,select,textarea,label,summary,[role=button],[tabindex]'

/** The labels over one canvas: one box, and one React root with a portal for each. */
export class LabelLayer {
  /** From far to near, as last placed. */
  readonly pins: Pin[] = []
  readonly #box: HTMLElement
  readonly #root: Root
  readonly portals = new Map<Pin, ReactNode>()
  readonly #byElement = new Map<Element, Pin>()
  readonly #sizes = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const pin = this.#byElement.get(target)
      if (pin) pin.size = Math.max(contentRect.width, contentRect.height) || pin.size
    }
  })
  version = 0
  #rerender: (() => void) | undefined

  constructor(canvas: HTMLCanvasElement) {
    const box = (this.#box = canvas.ownerDocument.createElement('div'))
    box.style.cssText = STYLE
    box.setAttribute('data-playset-labels', '')
    canvas.after(box)
    const style = box.appendChild(canvas.ownerDocument.createElement('style'))
    style.textContent = `:where([data-playset-labels] :is(${CONTROLS})){pointer-events:auto}`
    // A root empties its container, so it has one of its own.
    this.#root = createRoot(box.appendChild(canvas.ownerDocument.createElement('div')))
    this.#root.render(<Portals layer={this} />)
  }

  add(pin: Pin): void {
    const key = String(this.version)
    this.pins.push(pin)
    this.#byElement.set(pin.element, pin)
    this.#sizes.observe(pin.element)
    pin.onChange = () => {
      const content = (
        <Guard pin={pin}>
          <Suspense>{pin.content}</Suspense>
        </Guard>
      )
      this.portals.set(pin, createPortal(content, pin.element, key))
      this.#noteChange()
    }
    pin.onChange()
    this.#box.append(pin.element)
  }

  remove(pin: Pin): void {
    this.pins.splice(this.pins.indexOf(pin), 1)
    this.#byElement.delete(pin.element)
    this.#sizes.unobserve(pin.element)
    this.portals.delete(pin)
    pin.onChange = undefined
    pin.element.remove()
    this.#noteChange()
  }

  dispose(): void {
    this.#sizes.disconnect()
    this.#root.unmount()
    this.#box.remove()
  }

  #noteChange(): void {
    this.version++
    this.#rerender?.()
  }

  readonly subscribe = (rerender: () => void): (() => void) => {
    this.#rerender = rerender
    return () => (this.#rerender = undefined)
  }
}

function Portals({ layer }: { layer: LabelLayer }): ReactNode {
  useSyncExternalStore(layer.subscribe, () => layer.version)
  return [...layer.portals.values()]
}

/** One label's error is reported, and leaves the others standing. */
class Guard extends Component<{ pin: Pin; children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false }

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true }
  }

  override componentDidCatch(thrown: unknown): void {
    const { world, entity, isAlive } = this.props.pin.handle
    if (isAlive) world.fail(thrown, '<Label>', entity)
  }

  override render(): ReactNode {
    return this.state.hasFailed ? null : this.props.children
  }
}
