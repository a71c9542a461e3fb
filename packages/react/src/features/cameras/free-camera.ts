import { Euler, MathUtils, Quaternion, Vector2, Vector3 } from 'three'
import { Camera2D, FreeCamera, Transform, type Entity, type FreeCameraControls, type Values } from '#core'
import type { Frame } from '../../bindings/index.js'
import type { Drawer, View } from '../../engine.js'
import { Controls, isDragging, zoomOut } from './controls.js'
import { lensOf } from './lens.js'
import { PointerLock } from './pointer-lock.js'

const CONTROLS = /* @__PURE__ */ new Controls<keyof FreeCameraControls>({
  forward: ['KeyW'],
  back: ['KeyS'],
  left: ['KeyA'],
  right: ['KeyD'],
  up: ['Space'],
  down: ['ShiftLeft', 'ControlLeft'],
  pitchUp: ['ArrowUp'],
  pitchDown: ['ArrowDown'],
})
const DRAG_BUTTONS = ['MouseLeft', 'MouseRight']

/** Just short of straight up, where yaw would be lost. */
const MAX_PITCH = Math.PI / 2 - 0.01

/** With a `Camera2D`: the heights of the view that a unit of `speed` pans in a second. */
const PAN_PER_SPEED = 0.1
const MAX_ZOOM = 1000

/** Flies the camera that draws, if it has a `FreeCamera`. Its only state is the Transform, so it starts from any pose. */
export class FreeCameraController implements Drawer {
  isBusy = false
  readonly #lock: PointerLock
  readonly #angles = new Euler(0, 0, 0, 'YXZ')
  readonly #turn = new Quaternion()
  readonly #move = new Vector3()
  readonly #span = new Vector2()

  constructor(private readonly view: View) {
    // Its camera draws from this very frame.
    lensOf(view)
    this.#lock = new PointerLock(view.renderer.domElement)
  }

  control(frame: Frame): void {
    const { world, input, dt } = frame
    const { entity } = lensOf(this.view)
    const settings = world.tryGet(entity, FreeCamera)
    const isFlat = world.has(entity, Camera2D)
    this.#lock.setWanted(!isFlat && (settings?.pointerLock ?? false))
    this.isBusy = false
    if (!settings) return
    if (isFlat) return this.#pan(entity, settings, frame)

    const { controls, sensitivity } = settings
    const { pointer } = input
    const looking = pointer.locked || isDragging(input, DRAG_BUTTONS)
    const pitchKeys = CONTROLS.axis(input, controls, 'pitchDown', 'pitchUp')
    const yaw = looking ? -pointer.dx * sensitivity : 0
    const pitch = (looking ? -pointer.dy * sensitivity : 0) + pitchKeys * settings.pitchSpeed * dt
    const forward = CONTROLS.axis(input, controls, 'back', 'forward')
    const right = CONTROLS.axis(input, controls, 'left', 'right')
    const up = CONTROLS.axis(input, controls, 'down', 'up')
    this.isBusy = forward !== 0 || right !== 0 || up !== 0 || pitchKeys !== 0
    if (!this.isBusy && yaw === 0 && pitch === 0) return

    const transform = world.get(entity, Transform)
    const { position, quaternion } = transform
    const turn = this.#turn.set(quaternion.x, quaternion.y, quaternion.z, quaternion.w)
    if (yaw !== 0 || pitch !== 0) {
      const angles = this.#angles.setFromQuaternion(turn)
      angles.set(Math.max(-MAX_PITCH, Math.min(MAX_PITCH, angles.x + pitch)), angles.y + yaw, 0)
      transform.quaternion = turn.setFromEuler(angles)
    }
    const move = this.#move.set(right, 0, -forward).applyQuaternion(turn)
    move.y += up
    move.clampLength(0, 1).multiplyScalar(settings.speed * dt)
    transform.position = move.add(position)
  }

  dispose(): void {
    this.#lock.setWanted(false)
  }

  /** A `Camera2D` slides across its own view and zooms, and never turns. */
  #pan(entity: Entity, { controls, speed }: Values<typeof FreeCamera.schema>, { world, input, dt }: Frame): void {
    const { pointer } = input
    const right = CONTROLS.axis(input, controls, 'left', 'right')
    const up = CONTROLS.axis(input, controls, 'back', 'forward')
    const out = CONTROLS.axis(input, controls, 'down', 'up')
    this.isBusy = right !== 0 || up !== 0 || out !== 0
    const { y: height } = lensOf(this.view).flat.measure(entity, this.#span)
    const move = this.#move
      .set(right, up, 0)
      .clampLength(0, 1)
      .multiplyScalar(speed * PAN_PER_SPEED * height * dt)
    if (isDragging(input, DRAG_BUTTONS)) {
      const perPixel = height / (this.view.size.height || 1)
      move.x -= pointer.dx * perPixel
      move.y += pointer.dy * perPixel
    }
    if (move.lengthSq() > 0) {
      const transform = world.get(entity, Transform)
      const { x, y, z, w } = transform.quaternion
      transform.position = move.applyQuaternion(this.#turn.set(x, y, z, w)).add(transform.position)
    }
    const growth = zoomOut(input, out, dt)
    if (growth === 0) return
    const lens = world.get(entity, Camera2D)
    lens.zoom = MathUtils.clamp(lens.zoom / Math.exp(growth), 1 / MAX_ZOOM, MAX_ZOOM)
  }
}
