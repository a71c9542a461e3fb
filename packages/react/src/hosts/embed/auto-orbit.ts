import { MathUtils, Sphere, Vector3, type Box3, type PerspectiveCamera } from 'three'
import { isGrab } from '../../bindings/pointing/pointer-listener.js'
import { Arm } from '../../features/cameras/arm.js'
import { Pinch } from '../../features/cameras/pinch.js'
import { createListen } from '../input/listen.js'
import { wheelPixels } from '../input/pointer.js'

/** In radians. */
const START_YAW = 0.5
const START_PITCH = 0.3
const MAX_PITCH = 1.5
/** Radians per CSS pixel of a drag, and per press of a key. */
const DRAG_TURN = 0.008
const KEY_TURN = 0.15
/** The natural logarithm of the zoom for each CSS pixel of the wheel, and for each press of a key. */
const WHEEL_ZOOM = 0.0015
const KEY_ZOOM = 0.15
/** The limits of zooming, in multiples of the distance at which the content just fits. */
const NEAREST = 0.2
const FARTHEST = 5
/** Seconds that the camera lags behind the input. */
const DAMPING = 0.06
/** A lag smaller than this counts as none. */
const AT_REST = 1e-3

interface Move {
  readonly yaw?: number
  readonly pitch?: number
  /** The natural logarithm of the factor by which the distance grows. */
  readonly zoom?: number
}

/** By `KeyboardEvent.key`. */
const KEYS: Readonly<Record<string, Move>> = {
  ArrowLeft: { yaw: -KEY_TURN },
  ArrowRight: { yaw: KEY_TURN },
  ArrowUp: { pitch: KEY_TURN },
  ArrowDown: { pitch: -KEY_TURN },
  '+': { zoom: -KEY_ZOOM },
  '=': { zoom: -KEY_ZOOM },
  '-': { zoom: KEY_ZOOM },
}

/**
 * The camera of an embed that declares none. It is no entity and takes its input from the embed's own DOM, so each embed
 * of a shared world turns by itself.
 */
export class AutoOrbit {
  /** Whether the embed's camera is the one that this moves. */
  isInUse = true
  /** Whether the user has activated the embed. Until then only a mouse drag counts. */
  isActive = false
  /** Whether the user has moved it, after which it is not framed again. */
  wasMoved = false
  readonly #content = new Sphere(new Vector3(), 1)
  /** Where the input has asked the camera to be, and where it is. Their lengths are in multiples of `#fittingDistance`. */
  readonly #goal = new Arm().set(START_YAW, START_PITCH, 1)
  readonly #arm = new Arm().copy(this.#goal)
  /** The distance at which the content just fits. */
  #fittingDistance = 1
  #hasFacedFront = false
  #drag: PointerEvent | undefined
  #pinch: Pinch | undefined

  constructor(
    readonly camera: PerspectiveCamera,
    private readonly redraw: () => void,
  ) {}

  /** Moves the camera just far enough away to see a box from every side. */
  frame(bounds: Box3): void {
    const { camera } = this
    if (!bounds.isEmpty() && Number.isFinite(bounds.min.distanceTo(bounds.max))) bounds.getBoundingSphere(this.#content)
    const halfAngle = Math.atan(Math.tan(MathUtils.degToRad(camera.fov / 2)) * Math.min(1, camera.aspect))
    this.#fittingDistance = (this.#content.radius || 1) / Math.sin(halfAngle)
    camera.near = this.#fittingDistance / 50
    camera.far = this.#fittingDistance * 50
    camera.updateProjectionMatrix()
    this.#place()
  }

  /** Looks straight from +Z and not at the usual angle, as suits a tile map. Only the first call counts. */
  faceFront(): void {
    if (this.#hasFacedFront) return
    this.#hasFacedFront = true
    for (const arm of [this.#arm, this.#goal]) arm.set(0, 0, arm.length)
  }

  /** Moves the camera on by `seconds`, turning by itself at `spin` radians per second. True while it moves. */
  update(seconds: number, spin: number): boolean {
    const arm = this.#arm
    const goal = this.#goal
    if (this.#pinch && this.#pinch.spread !== 1 && this.isActive) {
      this.#move({ zoom: -Math.log(this.#pinch.spread) })
    }
    this.#pinch?.reset()
    const turn = this.#drag ? 0 : spin * seconds
    arm.yaw += turn
    goal.yaw += turn
    const gap = Math.abs(goal.yaw - arm.yaw) + Math.abs(goal.pitch - arm.pitch) + Math.abs(goal.length - arm.length)
    if (gap === 0 && spin === 0) return false
    const kept = gap < AT_REST ? 0 : Math.exp(-seconds / DAMPING)
    arm.yaw = goal.yaw + (arm.yaw - goal.yaw) * kept
    arm.pitch = goal.pitch + (arm.pitch - goal.pitch) * kept
    arm.length = goal.length + (arm.length - goal.length) * kept
    this.#place()
    return kept > 0 || spin !== 0
  }

  /** Listens until the function that it gives is called. */
  attach(box: HTMLElement, canvas: HTMLCanvasElement): () => void {
    const pinch = new Pinch(canvas, this.redraw)
    this.#pinch = pinch
    const undo = [() => pinch.setEnabled(false)]
    const listen = createListen(undo)
    pinch.setEnabled(true)

    listen(canvas, 'pointerdown', (event) => {
      const mayDrag = this.isInUse && event.button === 0 && (this.isActive || event.pointerType === 'mouse')
      if (mayDrag && event.isPrimary && !isGrab(event)) this.#drag = event
    })
    listen(box.ownerDocument, 'pointermove', (event) => {
      const last = this.#drag
      if (last?.pointerId !== event.pointerId) return
      this.#drag = event.buttons ? event : undefined
      if (!this.#drag || pinch.isActive) return
      this.#move({ yaw: (last.clientX - event.clientX) * DRAG_TURN, pitch: (event.clientY - last.clientY) * DRAG_TURN })
    })
    for (const type of ['pointerup', 'pointercancel'] as const) {
      listen(box.ownerDocument, type, ({ pointerId }) => {
        if (this.#drag?.pointerId === pointerId) this.#drag = undefined
      })
    }
    listen(canvas, 'wheel', (event) => {
      if (!this.isInUse || !this.isActive || event.ctrlKey) return
      event.preventDefault()
      this.#move({ zoom: wheelPixels(event, canvas) * WHEEL_ZOOM })
    })
    listen(box, 'keydown', (event, target) => {
      const move = KEYS[event.key]
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey
      if (!move || !this.isInUse || !this.isActive || isShortcut || target !== box) return
      event.preventDefault()
      this.#move(move)
    })
    return () => undo.forEach((step) => step())
  }

  #move({ yaw = 0, pitch = 0, zoom = 0 }: Move): void {
    const goal = this.#goal
    if (yaw === 0 && pitch === 0 && zoom === 0) return
    goal.yaw += yaw
    goal.pitch = MathUtils.clamp(goal.pitch + pitch, -MAX_PITCH, MAX_PITCH)
    goal.length = MathUtils.clamp(goal.length * Math.exp(zoom), NEAREST, FARTHEST)
    this.wasMoved = true
    this.redraw()
  }

  #place(): void {
    const { camera } = this
    const { center } = this.#content
    this.#arm.toVector(camera.position).multiplyScalar(this.#fittingDistance).add(center)
    camera.lookAt(center)
    camera.updateMatrixWorld()
  }
}
