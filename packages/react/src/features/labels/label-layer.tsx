import { Component, Suspense, useSyncExternalStore, type ReactNode } from 'react'
import { createPortal } from 'react-dom'
import { createRoot, type Root } from 'react-dom/client'
import type { LabelBox } from './label-box.js'
import type { Entity, ScreenRect } from '#core'
import type { View } from '../../engine.js'

/** Labels belong to the picture, so they go with it under a fade or a transition. */
const UNCOVERED = '(1 - var(--playset-fade,0)) * (1 - var(--playset-transition,0))'
const STYLE = `position:absolute;inset:0;overflow:clip;isolation:isolate;pointer-events:none;opacity:calc(${UNCOVERED})`
/** The elements inside a label that take the pointer. The rest lets it through to the game. */
const CONTROLS = 'button,a[href],input,select,textarea,label,summary,[role=button],[tabindex]'

/** The labels over one viewport of a canvas: one container, and one React root with a portal for each label. */
export class LabelLayer {
  /** From far to near, as last placed. */
  readonly boxes: LabelBox[] = []
  readonly container: HTMLElement
  readonly #root: Root
  readonly portals = new Map<LabelBox, ReactNode>()
  readonly #byElement = new Map<Element, LabelBox>()
  readonly #sizes = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const box = this.#byElement.get(target)
      if (box) box.size = Math.max(contentRect.width, contentRect.height) || box.size
    }
  })
  /** Goes up when `portals` changes. */
  version = 0
  #rerender: (() => void) | undefined

  constructor(canvas: HTMLCanvasElement) {
    const container = canvas.ownerDocument.createElement('div')
    this.container = container
    container.style.cssText = STYLE
    container.setAttribute('data-playset-labels', '')
    canvas.after(container)
    const style = container.appendChild(canvas.ownerDocument.createElement('style'))
    style.textContent = `:where([data-playset-labels] :is(${CONTROLS})){pointer-events:auto}`
    // React empties the element that a root is made on, so the root gets one of its own.
    this.#root = createRoot(container.appendChild(canvas.ownerDocument.createElement('div')))
    this.#root.render(<Portals layer={this} />)
  }

  add(box: LabelBox): void {
    const key = String(this.version)
    this.boxes.push(box)
    this.#byElement.set(box.element, box)
    this.#sizes.observe(box.element)
    box.onChange = () => {
      const content = (
        <LabelErrorBoundary box={box}>
          <Suspense>{box.content}</Suspense>
        </LabelErrorBoundary>
      )
      this.portals.set(box, createPortal(content, box.element, key))
      this.#noteChange()
    }
    box.onChange()
    this.container.append(box.element)
  }

  remove(box: LabelBox): void {
    for (const [layer, copy] of box.copies) layer.remove(copy)
    box.copies.clear()
    this.boxes.splice(this.boxes.indexOf(box), 1)
    this.#byElement.delete(box.element)
    this.#sizes.unobserve(box.element)
    this.portals.delete(box)
    box.onChange = undefined
    box.element.remove()
    this.#noteChange()
  }

  /** Fits it to a viewport, and clips it to the `shown` parts of that. `picture` is the canvas's size in CSS pixels. */
  setArea(viewport: ScreenRect, shown: readonly ScreenRect[], picture: View['size']): void {
    const { x, y, width, height } = viewport
    const insets = [y, 1 - x - width, 1 - y - height, x]
    const outline = (part: ScreenRect): string => {
      const across = part.width * picture.width
      return `M${(part.x - x) * picture.width} ${(part.y - y) * picture.height}h${across}v${part.height * picture.height}h${-across}z`
    }
    this.container.style.inset = insets.map((share) => `${share * 100}%`).join(' ')
    this.container.style.clipPath = shown[0] === viewport ? '' : `path("${shown.map(outline).join('') || 'M0 0'}")`
  }

  /** Has it go with a fade of this camera alone, too. */
  setCamera(camera: Entity): void {
    this.container.style.opacity = `calc(${UNCOVERED} * (1 - var(--playset-fade-${camera},0)))`
  }

  dispose(): void {
    this.#sizes.disconnect()
    this.#root.unmount()
    this.container.remove()
  }

  #noteChange(): void {
    this.version++
    this.#rerender?.()
  }

  readonly subscribe = (rerender: () => void): (() => void) => {
    this.#rerender = rerender
    return () => {
      this.#rerender = undefined
    }
  }
}

function Portals({ layer }: { layer: LabelLayer }): ReactNode {
  useSyncExternalStore(layer.subscribe, () => layer.version)
  return [...layer.portals.values()]
}

/** Reports an error in one label's content, and keeps it from unmounting the other labels. */
class LabelErrorBoundary extends Component<{ box: LabelBox; children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false }

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true }
  }

  override componentDidCatch(thrown: unknown): void {
    const { world, entity } = this.props.box
    if (world.isAlive(entity.current)) world.fail(thrown, '<Label>', entity.current)
  }

  override render(): ReactNode {
    return this.state.hasFailed ? null : this.props.children
  }
}
