import { Vector3 } from 'three'
import type { PlaysetError } from '#core'
import type { View } from '../../render/view/view.js'
import { parseTerms, POINT } from './camera-syntax.js'
import { isCovered } from './sight.js'

/** The least time between two searches for what covers the hotspots, in milliseconds. */
const SEARCH_INTERVAL = 100
/** That time is also this many times what the last search took, so that a large model still turns smoothly. */
const SEARCH_REST = 10
const ATTRIBUTES = ['data-position', 'data-normal', 'data-visibility-attribute']
const KEYBOARD_FOCUS = ':focus-visible,:has(:focus-visible)'
const PIN_STYLE = 'display:block;position:absolute;left:0;top:0;width:max-content;visibility:hidden'

/** The style of what holds the pins. Unlike `hidden`, `clip` cannot be scrolled by a focus. */
export const HOTSPOT_LAYER = {
  position: 'absolute',
  inset: 0,
  overflow: 'clip',
  pointerEvents: 'none',
  isolation: 'isolate',
} as const

interface Hotspot {
  /** The page's element, which has the attributes. */
  readonly element: HTMLElement
  /** The box round it that is moved. */
  readonly pin: HTMLElement
  /** Reads the attributes now, if they have changed. */
  readonly flush: () => void
  position?: Vector3 | undefined
  normal?: Vector3 | undefined
  isCovered?: boolean
  isInPicture?: boolean
  /** `undefined` until the element has been told. */
  isVisible?: boolean | undefined
}

interface HotspotsHost {
  readonly report: (error: PlaysetError) => void
  /** Brings a point into sight. */
  reveal(position: Vector3, normal: Vector3 | undefined, isInPicture: boolean): void
  /** Called when one loses the focus. */
  readonly onBlur: () => void
}

const point = /* @__PURE__ */ new Vector3()
const sight = /* @__PURE__ */ new Vector3()

/** Pins the page's elements to points of a view. It works only after a frame or a change of theirs, and asks for no frame. */
export class Hotspots {
  readonly #all = new Set<Hotspot>()
  #view: View | undefined
  #isSearchDue = false
  #nextSearch = 0

  constructor(private readonly host: HotspotsHost) {}

  /** Follows an element's `data-` attributes, and moves `pin`, until the function that it gives is called. */
  add(element: HTMLElement, pin: HTMLElement): () => void {
    const flush = (): void => {
      if (observer.takeRecords().length > 0) refresh()
    }
    const hotspot: Hotspot = { element, pin, flush }
    const read = (name: string, fallback: string | null): Vector3 | undefined => {
      const text = element.getAttribute(name) ?? fallback
      const terms = text === null ? text : parseTerms(`A hotspot's ${name}`, text, POINT, this.host.report)
      return terms ? new Vector3().fromArray(terms.map((term) => term!.value)) : undefined
    }
    const refresh = (): void => {
      hotspot.position = read('data-position', '')
      hotspot.normal = read('data-normal', null)
      hotspot.isVisible = undefined
      this.update(this.#view)
    }
    const reveal = (): void => {
      // Under a pointer that is pressing it, it must hold still.
      const isClick = element.matches(':hover') && !element.matches(KEYBOARD_FOCUS)
      const { position, normal, isVisible, isInPicture = false } = hotspot
      if (position && !isVisible && !isClick) this.host.reveal(position, normal, isInPicture)
    }
    pin.style.cssText = PIN_STYLE
    this.#all.add(hotspot)
    const observer = new MutationObserver(refresh)
    observer.observe(element, { attributeFilter: ATTRIBUTES })
    element.addEventListener('focusin', reveal)
    element.addEventListener('focusout', this.host.onBlur)
    refresh()
    return () => {
      observer.disconnect()
      element.removeEventListener('focusin', reveal)
      element.removeEventListener('focusout', this.host.onBlur)
      this.#all.delete(hotspot)
    }
  }

  move(name: string, position: string | undefined, normal: string | undefined): void {
    const element = this.#named(name)?.element
    if (position !== undefined) element?.setAttribute('data-position', position)
    if (normal !== undefined) element?.setAttribute('data-normal', normal)
  }

  /** Where one is, by its latest attributes and the camera's latest place. */
  locate(
    name: string,
  ): { position: Vector3; normal: Vector3 | undefined; onCanvas: Vector3; facingCamera: boolean } | undefined {
    const hotspot = this.#named(name)
    const view = this.#view
    hotspot?.flush()
    if (!view || !hotspot?.position) return undefined
    const { position, normal } = hotspot
    view.camera.updateMatrixWorld()
    const { x, y, z } = point.copy(position).project(view.camera)
    const onCanvas = new Vector3((view.size.width * (1 + x)) / 2, (view.size.height * (1 - y)) / 2, z)
    this.#lookAt(position)
    return { position, normal, onCanvas, facingCamera: !facesAway(hotspot) }
  }

  #named(name: string): Hotspot | undefined {
    return [...this.#all].find(({ element }) => element.slot === name)
  }

  /** Whether the keyboard's focus is in one of them. */
  get hasFocus(): boolean {
    for (const { element } of this.#all) if (element.matches(KEYBOARD_FOCUS)) return true
    return false
  }

  /** Call it after each frame. With no view, they are hidden. */
  update(view: View | undefined): void {
    this.#view = view
    if (this.#all.size === 0) return
    for (const hotspot of this.#all) this.#place(hotspot)
    if (!view || this.#isSearchDue) return
    this.#isSearchDue = true
    setTimeout(this.#search, this.#nextSearch - performance.now())
  }

  readonly #search = (): void => {
    const view = this.#view
    const start = performance.now()
    this.#isSearchDue = false
    if (!view || view.world.disposed) return
    for (const hotspot of this.#all) {
      const { position } = hotspot
      if (!position) continue
      const distance = this.#lookAt(position)
      // One that faces away counts as covered, so that it stays dim until the next search when it comes round.
      hotspot.isCovered = facesAway(hotspot) || isCovered(view, position, sight, distance)
      this.#place(hotspot)
    }
    const end = performance.now()
    this.#nextSearch = end + Math.max(SEARCH_INTERVAL, (end - start) * SEARCH_REST)
  }

  /** Sets `sight` to the direction from a position to the camera's near plane, and gives the distance. */
  #lookAt(position: Vector3): number {
    const { camera } = this.#view!
    const distance = sight.copy(position).project(camera).setZ(-1).unproject(camera).sub(position).length()
    sight.normalize()
    return distance
  }

  #place(hotspot: Hotspot): void {
    const { element, pin, position } = hotspot
    const { style } = pin
    const view = this.#view
    const isPlaced = view && position && hotspot.isCovered !== undefined
    style.visibility = isPlaced ? '' : 'hidden'
    if (!isPlaced) return
    const { x, y, z } = point.copy(position).project(view.camera)
    const isInPicture = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1
    const distance = this.#lookAt(position)
    const isVisible = isInPicture && !hotspot.isCovered && !facesAway(hotspot)
    // One that is out of the picture waits unseen in the middle, where Tab reaches it and its focus scrolls nothing.
    const { width, height } = view.size
    const left = (width * (1 + (isInPicture ? x : 0))) / 2
    const top = (height * (1 - (isInPicture ? y : 0))) / 2
    style.transform = `translate(${left}px,${top}px) translate(-50%,-50%)`
    style.opacity = isInPicture ? '' : '0'
    style.pointerEvents = isInPicture ? 'auto' : 'none'
    style.zIndex = `${Math.round(1e6 / (1 + distance / (view.subject?.sphere.radius ?? 1)))}`
    hotspot.isInPicture = isInPicture
    if (isVisible === hotspot.isVisible) return
    hotspot.isVisible = isVisible
    // On the element itself, since that is where a page sets the variable.
    element.style.opacity = isVisible ? '' : 'var(--min-hotspot-opacity,.25)'
    const name = element.dataset.visibilityAttribute
    if (name && /^[\w-]+$/.test(name)) element.toggleAttribute(`data-${name}`, isVisible)
    element.dispatchEvent(new CustomEvent('hotspot-visibility', { detail: { visible: isVisible } }))
  }
}

/** By the present `sight`. */
const facesAway = ({ normal }: Hotspot): boolean => normal !== undefined && normal.dot(sight) < 0
