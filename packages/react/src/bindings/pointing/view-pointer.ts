import type { Entity } from '#core'
import { Picks } from '#core/services/pointing/picks.js'
import { CameraWatch } from '../../render/picking/camera-watch.js'
import { pickAt, type Picked } from '../../render/picking/pick-at.js'
import type { Drawer } from '../../render/view/drawer.js'
import { Frames } from '../../render/view/frames.js'
import type { View } from '../../render/view/view.js'
import { Dispatcher } from './dispatcher.js'

/** Movement, in CSS pixels, beyond which a press is a drag. Fingers wobble more. */
const MOUSE_SLOP = 4
const FINGER_SLOP = 10

const NOWHERE = { x: 0, y: 0, z: 0 }

/** Turns the pointer over one view into picks. */
export class ViewPointer implements Drawer {
  /** After the drawers, which put what they draw in order in their own `finish`. */
  readonly order = 1
  readonly #canvas: HTMLCanvasElement
  readonly #stop = new AbortController()
  readonly #stopObserving: () => void
  readonly #camera = new CameraWatch()
  /** The press that becomes a click if it is released without a drag. */
  #press: PointerEvent | undefined
  /** The mouse's last event, while it is over the view. */
  #mouse: PointerEvent | undefined
  #under: Picked | undefined
  /** What the simulation was last told is under the mouse. */
  #told: Entity = 0
  #wasRestored = false
  /** How many more frames have to pick. A change needs two, since three.js children take their places after `finish`. */
  #picksDue = 0
  #revision = -1
  /** The canvas's own cursor, while a hand stands in for it. */
  #ownCursor: string | undefined

  constructor(private readonly view: View) {
    this.#canvas = view.renderer.domElement
    view.world.service(Dispatcher)
    // A pause, or a model that has loaded, changes no revision.
    this.#stopObserving = view.world.observe({
      woke: () => {
        this.#revision = -1
      },
      restored: () => {
        this.#wasRestored = true
      },
    })
    const options = { capture: true, signal: this.#stop.signal }
    for (const type of ['pointerdown', 'pointermove', 'pointerover', 'pointerout', 'pointerup', 'pointercancel']) {
      const hear = (event: Event): void => this.#hear(event as PointerEvent, event.composedPath()[0] as Element)
      this.#canvas?.ownerDocument?.addEventListener(type, hear, options)
    }
  }

  get isBusy(): boolean {
    return this.#picksDue > 0
  }

  #hear(event: PointerEvent, target: Element | null): void {
    const { type, pointerType } = event
    const isLeaving = type === 'pointerout' || type === 'pointercancel'
    // The canvas and its wrappers are the view; all else in the box is HUD.
    const isOnView = !isLeaving && (target?.contains(this.#canvas) ?? true)
    if (pointerType !== 'touch' && (isOnView || this.#mouse)) {
      this.#mouse = isOnView ? event : undefined
      this.#picksDue = Math.max(1, this.#picksDue)
      this.view.world.wake()
    }
    const press = this.#press
    if (type === 'pointerdown') {
      // A second finger makes a pinch of the first one's press.
      const isFirst = pointerType !== 'touch' || event.isPrimary
      this.#press = isOnView && event.button === 0 && isFirst ? event : undefined
    } else if (press?.pointerId === event.pointerId) {
      const moved = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY)
      const isDrag = !this.#isLocked && moved > (pointerType === 'mouse' ? MOUSE_SLOP : FINGER_SLOP)
      if (isDrag || type === 'pointerup' || type === 'pointercancel') this.#press = undefined
      const picked = type === 'pointerup' && !isDrag ? this.#pick(event) : undefined
      if (picked) this.view.world.service(Picks).add('click', picked.entity, picked.point, picked.part)
    }
  }

  finish(): void {
    const { world } = this.view
    const mouse = this.#mouse
    this.#followRestore()
    if (mouse && this.#hasViewChanged()) this.#picksDue = 2
    // three.js children can move by themselves, unseen by the world.
    if (this.#picksDue > 0 || (mouse && world.service(Frames).followers.size > 0)) {
      this.#picksDue = Math.max(0, this.#picksDue - 1)

      this.#under = mouse && this.#pick(mouse)
      this.#showHand(!world.paused && world.service(Dispatcher).isClickable(this.#under?.entity))
    }
    this.#tell(this.#under)
  }

  dispose(): void {
    this.#stop.abort()
    this.#stopObserving()
    this.#showHand(false)
    if (!this.view.world.disposed) this.#tell(undefined)
  }

  get #isLocked(): boolean {
    return (this.#canvas.getRootNode() as Document).pointerLockElement?.contains(this.#canvas) ?? false
  }

  /** A save has a hover of its own, which the real pointer then corrects. */
  #followRestore(): void {
    const { world } = this.view
    if (!this.#wasRestored) return
    this.#wasRestored = false
    this.#told = world.service(Picks).hover?.pick.drawn ?? 0
    this.#picksDue = Math.max(1, this.#picksDue)
  }

  #hasViewChanged(): boolean {
    const { world, camera, poses } = this.view
    const before = this.#revision
    this.#revision = world.revision
    return this.#camera.hasChanged(camera) || this.#revision !== before || poses.hasAnyMoved
  }

  #pick(event: PointerEvent): Picked | undefined {
    if (this.#isLocked) return pickAt(this.view, 0, 0)
    const canvas = this.#canvas
    const { left, top, width, height } = canvas.getBoundingClientRect()
    // Offsets hold where CSS has turned the canvas, but are from the event's target, and only while it is dispatched.
    const hasOffsets = event.target === canvas && event.eventPhase !== Event.NONE
    const x = (hasOffsets ? event.offsetX / canvas.clientWidth : (event.clientX - left) / width) * 2 - 1
    const y = 1 - (hasOffsets ? event.offsetY / canvas.clientHeight : (event.clientY - top) / height) * 2
    return Math.abs(x) <= 1 && Math.abs(y) <= 1 ? pickAt(this.view, x, y) : undefined
  }

  #tell(under: Picked | undefined): void {
    const entity = under?.entity ?? 0
    if (entity === this.#told) return
    if (this.view.world.service(Picks).add('hover', entity, under?.point ?? NOWHERE, under?.part)) this.#told = entity
  }

  #showHand(isShown: boolean): void {
    if (isShown === (this.#ownCursor !== undefined)) return
    const { style } = this.#canvas
    const own = this.#ownCursor
    this.#ownCursor = isShown ? style.cursor : undefined
    style.cursor = own ?? 'pointer'
  }
}
