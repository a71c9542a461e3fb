import { boxAttributes, boxStyle, canvasLayerStyle, LAYER, POSTER, setStyle, SPACER } from '../embed/embed-box.js'
import { EmbedCore } from '../embed/embed-core.js'
import type { Handle } from '../embed/embed-handle.js'
import { OVERLAY } from '../game/box-styles.js'
import type { ElementContent } from './element-class.js'
import type { ViewProps } from './view-attributes.js'
import { slotHotspots } from './hotspot-slots.js'
import { modelKey, ViewScene } from './view-scene.js'
import { BOX_SLOT, isPlaceholder, ViewSlots } from './view-slots.js'

function setAttributes(element: Element, attributes: object): void {
  for (const [prop, value] of Object.entries(attributes)) {
    // An HTML element takes `tabIndex` for `tabindex`.
    if (value === undefined) element.removeAttribute(prop)
    else if (element.getAttribute(prop) !== String(value)) element.setAttribute(prop, String(value))
  }
}

/** The content of a `<playset-view>`: the same box as an `<Embed>` renders, on the same core, without React. */
export class ModelView implements ElementContent {
  #core = new EmbedCore()
  #props: ViewProps | undefined
  #scene: ViewScene | undefined
  /** Set while the element is on the page. */
  #detach: (() => void) | undefined
  #isFollowing = false

  constructor(private readonly element: HTMLElement) {}

  /** Its methods act on the latest props. */
  get handle(): Handle {
    this.#scene?.flush()
    return this.#core.handle
  }

  update(values: Record<string, unknown>, rewritten: readonly string[]): void {
    const props = values as unknown as ViewProps
    const isNewModel = this.#props !== undefined && modelKey(props) !== modelKey(this.#props)
    // Another model makes a view that has stopped start again.
    if (isNewModel && this.#core.state.hasStopped) this.unmount()
    const core = this.#core
    const hasChild = (slot: string): boolean => Array.from(this.element.children).some((child) => child.slot === slot)
    this.#props = props
    this.#scene?.setProps(props)
    core.configure(
      {
        ...props,
        src: props.src ?? '',
        animationName: props.clip ?? props.animationName,
        hasArButton: hasChild('ar-button'),
        hasOwnPoster: hasChild('poster'),
        hasProgressBar: hasChild('progress-bar'),
        onLoad: () => props.src && props.onLoad({ clips: core.handle.availableAnimations, url: props.src }),
        onError: (error) => queueMicrotask(() => props.onError(error) && console.error(error)),
      },
      rewritten,
    )
    if (isNewModel) core.expectModel()
    this.#detach ??= this.#mount()
  }

  unmount(): void {
    this.#detach?.()
    this.#scene?.dispose()
    this.#detach = undefined
    this.#scene = undefined
    this.#props = undefined
    this.#core = new EmbedCore()
  }

  #mount(): () => void {
    const { element } = this
    const core = this.#core
    const document = element.ownerDocument
    function create<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, style: object): HTMLElementTagNameMap[Tag] {
      const made = document.createElement(tag)
      setStyle(made, style)
      return made
    }
    const box = create('div', { height: '100%' })
    const spacer = document.createElementNS('http://www.w3.org/2000/svg', 'svg')
    const canvasLayer = create('div', {})
    const canvas = canvasLayer.appendChild(create('canvas', { display: 'block', width: '100%', height: '100%' }))
    const poster = Object.assign(create('img', { ...POSTER, ...LAYER }), { alt: '', loading: 'lazy' })
    // Over the page's own poster too.
    const controls = create('div', { ...OVERLAY, zIndex: 1 })
    setAttributes(spacer, SPACER.attributes)
    setStyle(spacer, SPACER.style)
    box.append(spacer, controls)
    for (const child of Array.from(element.childNodes).filter(isPlaceholder)) child.remove()
    box.slot = BOX_SLOT
    element.prepend(box)
    const slots = new ViewSlots(element, core.handle)

    const render = (): void => {
      const { state, options } = core
      const posterUrl = state.status === 'ready' ? undefined : this.#props!.poster
      setAttributes(box, boxAttributes(state, options))
      setStyle(box, boxStyle(state, options))
      setStyle(canvasLayer, canvasLayerStyle(state))
      setAttributes(poster, { src: posterUrl || undefined })
      if (!posterUrl) poster.remove()
      else if (!poster.parentNode) controls.before(poster)
      if (!state.isMounted) canvasLayer.remove()
      else if (!canvasLayer.parentNode) spacer.after(canvasLayer)
      slots.show(state)
      this.#follow(box, canvas)
    }
    const stops = [core.subscribe(render), core.attach(box, controls), slotHotspots(element, core.viewer.hotspots)]
    return () => {
      for (const stop of stops) stop()
      slots.dispose()
      box.remove()
    }
  }

  /** Makes or ends the scene as the core says. Making it can change the core's state again. */
  #follow(box: HTMLElement, canvas: HTMLCanvasElement): void {
    if (this.#isFollowing) return
    const core = this.#core
    this.#isFollowing = true
    try {
      if (core.state.isMounted) this.#scene ??= new ViewScene(core, box, canvas, this.#props!)
    } catch (thrown) {
      core.onThrow(thrown)
    }
    this.#isFollowing = false
    const scene = this.#scene
    if (!scene) return
    const { isMounted, isMotionReduced, isPausedByCall } = core.state
    scene.world.paused = isMotionReduced || (isPausedByCall ?? core.options.paused ?? false)
    if (isMounted) return
    this.#scene = undefined
    // It may have stopped in the middle of a frame.
    queueMicrotask(() => scene.dispose())
  }
}
