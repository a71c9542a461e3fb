import { Euler, MathUtils, Quaternion, Vector2, Vector3 } from 'three'
import { Camera2D, FreeCamera, Transform, type Entity, type FreeCameraControls, type Values } from '#core'
import type { Frame } from '../../bindings/index.js'
import type { Drawer, View } from '../../engine.js'
import { Controls, isDragging, zoomOut } from './controls.js'
import { cameraDrawerOf } from './camera-drawer.js'
import { PointerLock } from './pointer-lock.js'
import { PointerOwner, STILL_POINTER, type PointerMotion } from './pointer-owner.js'

type Settings = Values<typeof FreeCamera.schema>

const CONTROLS = /* @__PURE__ */ new Controls<keyof FreeCameraControls>({
  forward: ['KeyW'],
  back: ['KeyS'],
  left: ['KeyA'],
  right: ['KeyD'],
  up: ['Space'],
  down: ['ShiftLeft'],
  pitchUp: ['ArrowUp'],
  pitchDown: ['ArrowDown'],
})
const DRAG_BUTTONS = ['MouseLeft', 'MouseRight']

/** Just short of straight up, where yaw would be lost. */
const MAX_PITCH = Math.PI / 2 - 0.01

/** With a `Camera2D`: how many view heights it pans in a second, for each unit of `speed`. */
const PAN_PER_SPEED = 0.1
const MAX_ZOOM = 1000

const isFree = ({ world, cameraEntity }: View): boolean => world.has(cameraEntity, FreeCamera)

function capturesMouse({ world, cameraEntity, settings }: View): boolean {
  if (!settings.viewport || world.has(cameraEntity, Camera2D)) return false
  return world.tryGet(cameraEntity, FreeCamera)?.pointerLock ?? false
}

/** Flies each camera that draws and has a `FreeCamera`. Its only state is the Transform, so it starts from any pose. */
export class FreeCameraController implements Drawer {
  isBusy = false
  readonly #lock: PointerLock
  readonly #pointerOwner: PointerOwner
  readonly #angles = new Euler(0, 0, 0, 'YXZ')
  readonly #turn = new Quaternion()
  readonly #move = new Vector3()
  readonly #viewSize = new Vector2()

  constructor(private readonly view: View) {
    // Started now, so that it has chosen the active camera before the first `control`.
    cameraDrawerOf(view)
    this.#pointerOwner = new PointerOwner(view, DRAG_BUTTONS)
    this.#lock = new PointerLock(view.renderer.domElement)
  }

  control(frame: Frame): void {
    const { world, input } = frame
    const { views } = this.view
    this.#lock.setEnabled(views.some(capturesMouse))
    this.isBusy = false
    if (!views.some(isFree)) return
    const owner = this.#pointerOwner.find(input, isFree)
    for (let i = 0; i < views.length; i++) {
      const entity = views[i].cameraEntity
      const settings = world.tryGet(entity, FreeCamera)
      const pointer = views[i] === owner ? input.pointer : STILL_POINTER
      if (!settings) continue
      if (world.has(entity, Camera2D)) this.#pan(views[i], settings, frame, pointer)
      else this.#fly(entity, settings, frame, pointer)
    }
  }

  dispose(): void {
    this.#lock.setEnabled(false)
  }

  #fly(entity: Entity, settings: Settings, { world, input, dt }: Frame, pointer: PointerMotion): void {
    const { controls, sensitivity } = settings
    const looking = pointer.locked || isDragging(input, DRAG_BUTTONS)
    const pitchKeys = CONTROLS.axis(input, controls, 'pitchDown', 'pitchUp')
    const yaw = looking ? -pointer.dx * sensitivity : 0
    const pitch = (looking ? -pointer.dy * sensitivity : 0) + pitchKeys * settings.pitchSpeed * dt
    const forward = CONTROLS.axis(input, controls, 'back', 'forward')
    const right = CONTROLS.axis(input, controls, 'left', 'right')
    const up = CONTROLS.axis(input, controls, 'down', 'up')
    const isMoving = forward !== 0 || right !== 0 || up !== 0 || pitchKeys !== 0
    this.isBusy ||= isMoving
    if (!isMoving && yaw === 0 && pitch === 0) return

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

  /** A `Camera2D` slides across its own view and zooms, and never turns. */
  #pan(view: View, { controls, speed }: Settings, { world, input, dt }: Frame, pointer: PointerMotion): void {
    const entity = view.cameraEntity
    const right = CONTROLS.axis(input, controls, 'left', 'right')
    const up = CONTROLS.axis(input, controls, 'back', 'forward')
    const out = CONTROLS.axis(input, controls, 'down', 'up')
    this.isBusy ||= right !== 0 || up !== 0 || out !== 0
    const { y: height } = cameraDrawerOf(view).projection2D.measure(entity, this.#viewSize)
    const move = this.#move
      .set(right, up, 0)
      .clampLength(0, 1)
      .multiplyScalar(speed * PAN_PER_SPEED * height * dt)
    if (isDragging(input, DRAG_BUTTONS)) {
      const perPixel = height / (view.size.height || 1)
      move.x -= pointer.dx * perPixel
      move.y += pointer.dy * perPixel
    }
    if (move.lengthSq() > 0) {
      const transform = world.get(entity, Transform)
      const { x, y, z, w } = transform.quaternion
      transform.position = move.applyQuaternion(this.#turn.set(x, y, z, w)).add(transform.position)
    }
    const logZoom = zoomOut(pointer, out, dt)
    if (logZoom === 0) return
    const camera = world.get(entity, Camera2D)
    camera.zoom = MathUtils.clamp(camera.zoom / Math.exp(logZoom), 1 / MAX_ZOOM, MAX_ZOOM)
  }
}
