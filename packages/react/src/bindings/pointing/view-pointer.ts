import type { Entity } from '#core'
import { Picks } from '#core/services/pointing/picks.js'
import { CameraWatch } from '../../render/picking/camera-watch.js'
import { pickAt, type Picked } from '../../render/picking/pick-at.js'
import type { Drawer } from '../../render/view/drawer.js'
import { Frames } from '../../render/view/frames.js'
import type { View } from '../../render/view/view.js'
import { Dispatcher } from './dispatcher.js'
import { EntityDrag } from './entity-drag.js'
import { listenToPointer } from './pointer-listener.js'
import type { PointerPlace, ViewPoint } from './view-point.js'

const NOWHERE = { x: 0, y: 0, z: 0 }

interface Press {
  readonly start: PointerPlace
  /** How far it may move, in CSS pixels, and still be a click. */
  readonly slop: number
  readonly drag: EntityDrag | undefined
  /** Where the pointer is now, once it has moved too far for a click. */
  movedTo?: PointerPlace
}

/** Turns the pointer over one view into picks. The page drives it, or else the test kit. */
export class ViewPointer implements Drawer {
  /** After the drawers, which put what they draw in order in their own `finish`. */
  readonly order = 1
  /** The stand-in renderer's canvas is no element. */
  readonly #canvas: HTMLCanvasElement | undefined
  readonly #stop = new AbortController()
  readonly #stopObserving: () => void
  readonly #camera = new CameraWatch()
  #press: Press | undefined
  /** Gives the mouse's place, while it is over the view. */
  #mouse: (() => ViewPoint) | undefined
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
    const canvas = view.renderer.domElement
    this.#canvas = canvas?.ownerDocument ? canvas : undefined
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
    if (this.#canvas) listenToPointer(this.#canvas, this, this.#stop.signal)
  }

  get isBusy(): boolean {
    return this.#picksDue > 0
  }

  /** Says that the mouse is over the view, by a function that gives its place, or that it is not. */
  hover(mouse: (() => ViewPoint) | undefined): void {
    if (!mouse && !this.#mouse) return
    this.#mouse = mouse
    this.#pickSoon()
  }

  /** Says whether the press is on something that can be dragged. */
  press(start: PointerPlace, slop: number, mayDrag: boolean): boolean {
    const drag = mayDrag ? EntityDrag.at(this.view, start) : undefined
    this.#press = { start, slop, drag }
    return drag !== undefined
  }

  /** Moves the pointer that is pressed. */
  move(place: PointerPlace): void {
    const press = this.#press
    if (!press) return
    const distance = Math.hypot(place.clientX - press.start.clientX, place.clientY - press.start.clientY)
    if (!press.movedTo && distance <= press.slop) return
    press.movedTo = place
    if (press.drag) this.#pickSoon()
  }

  /** With no place, the press is called off. */
  release(place: PointerPlace | undefined): void {
    if (place) this.move(place)
    const press = this.#press
    this.#press = undefined
    if (press?.movedTo) {
      // The whole drag may have come between two frames.
      if (place && !press.drag?.hasStarted) press.drag?.moveTo(place)
      press.drag?.drop(place)
      return
    }
    const picked = press && place && this.#pick(place)
    if (picked) this.view.world.service(Picks).add('click', picked.entity, picked.point, picked.part)
  }

  finish(): void {
    this.#followRestore()
    const isPointing = this.#mouse !== undefined || this.#press?.drag !== undefined
    if (isPointing && this.#hasViewChanged()) this.#picksDue = 2
    // three.js children can move by themselves, unseen by the world.
    if (this.#picksDue > 0 || (isPointing && this.view.world.service(Frames).followers.size > 0)) {
      this.#picksDue = Math.max(0, this.#picksDue - 1)
      this.pickNow()
    }
    this.#tell(this.#under)
  }

  /** Tells the simulation what is under the pointer in the picture that was last drawn. */
  pickNow(): void {
    const press = this.#press
    if (press?.movedTo) press.drag?.moveTo(press.movedTo)
    this.#under = this.#mouse && this.#pick(this.#mouse())
    this.#showCursor(this.#cursorFor(this.#under?.entity))
    this.#tell(this.#under)
  }

  dispose(): void {
    this.#stop.abort()
    this.#stopObserving()
    this.#showCursor(undefined)
    if (this.view.world.disposed) return
    this.release(undefined)
    this.#tell(undefined)
  }

  #pickSoon(): void {
    this.#picksDue = Math.max(1, this.#picksDue)
    this.view.world.wake()
  }

  /** A save has a hover of its own, which the real pointer then corrects. */
  #followRestore(): void {
    if (!this.#wasRestored) return
    this.#wasRestored = false
    this.#told = this.view.world.service(Picks).hover?.pick.drawn ?? 0
    this.#picksDue = Math.max(1, this.#picksDue)
  }

  #hasViewChanged(): boolean {
    const { world, camera, poses } = this.view
    const before = this.#revision
    this.#revision = world.revision
    return this.#camera.hasChanged(camera) || this.#revision !== before || poses.hasAnyMoved
  }

  #pick({ x, y }: ViewPoint): Picked | undefined {
    return Math.abs(x) <= 1 && Math.abs(y) <= 1 ? pickAt(this.view, x, y) : undefined
  }

  #tell(under: Picked | undefined): void {
    const entity = under?.entity ?? 0
    if (entity === this.#told) return
    if (this.view.world.service(Picks).add('hover', entity, under?.point ?? NOWHERE, under?.part)) this.#told = entity
  }

  #cursorFor(entity: Entity | undefined): string | undefined {
    const { world } = this.view
    if (world.paused) return undefined
    if (this.#press?.drag?.hasStarted) return 'grabbing'
    const dispatcher = world.service(Dispatcher)
    if (dispatcher.isClickable(entity)) return 'pointer'
    return dispatcher.draggableOf(entity) === undefined ? undefined : 'grab'
  }

  #showCursor(cursor: string | undefined): void {
    const style = this.#canvas?.style
    if (!style || (cursor === undefined && this.#ownCursor === undefined)) return
    const own = this.#ownCursor ?? style.cursor
    this.#ownCursor = cursor === undefined ? undefined : own
    style.cursor = cursor ?? own
  }
}
