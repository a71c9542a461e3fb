import { Camera2D, FreeCamera, Transform, type FreeCameraControls, type Entity, type Input, type Values } from '#core'
import { Euler, MathUtils, Quaternion, Vector2, Vector3 } from 'three'
import type { Drawer } from '../view/drawer.js'
import type { Frame } from '../view/frames.js'
import type { View } from '../view/view.js'
import { lensOf } from './lens.js'
import { PointerLock } from './pointer-lock.js'

const DEFAULT_CONTROLS: Required<FreeCameraControls> = {
  forward: ['KeyW'],
  back: ['KeyS'],
  left: ['KeyA'],
  right: ['KeyD'],
  up: ['Space'],
  down: ['ShiftLeft', 'ControlLeft'],
  pitchUp: ['ArrowUp'],
  pitchDown: ['ArrowDown'],
}

/** Just short of straight up, where yaw would be lost. */
const MAX_PITCH = Math.PI / 2 - 0.01

/** With a `Camera2D`: the heights of the view that a unit of `speed` pans in a second. */
const PAN_PER_SPEED = 0.1
/** In powers of e: per CSS pixel of the wheel, and per second of a key. */
const WHEEL_ZOOM = 0.0015
const KEY_ZOOM = 1.5
const MAX_ZOOM = 1000

function strength(input: Input, controls: FreeCameraControls, name: keyof FreeCameraControls): number {
  const bound = controls[name] ?? DEFAULT_CONTROLS[name]
  let strongest = 0
  for (let i = 0; i < bound.length; i++) strongest = Math.max(strongest, input.axis(bound[i]))
  return strongest
}

/** The frame of the release counts, as it has the end of the movement. */
function isDragging(input: Input, button: string): boolean {
  return input.held(button) || input.released(button)
}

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
    this.#lock = new PointerLock(view.host.renderer.domElement)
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
    const looking = pointer.locked || isDragging(input, 'MouseLeft') || isDragging(input, 'MouseRight')
    const pitchKeys = strength(input, controls, 'pitchUp') - strength(input, controls, 'pitchDown')
    const yaw = looking ? -pointer.dx * sensitivity : 0
    const pitch = (looking ? -pointer.dy * sensitivity : 0) + pitchKeys * settings.pitchSpeed * dt
    const forward = strength(input, controls, 'forward') - strength(input, controls, 'back')
    const right = strength(input, controls, 'right') - strength(input, controls, 'left')
    const up = strength(input, controls, 'up') - strength(input, controls, 'down')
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
    const right = strength(input, controls, 'right') - strength(input, controls, 'left')
    const up = strength(input, controls, 'forward') - strength(input, controls, 'back')
    const out = strength(input, controls, 'up') - strength(input, controls, 'down')
    this.isBusy = right !== 0 || up !== 0 || out !== 0
    const { y: height } = lensOf(this.view).flat.measure(entity, this.#span)
    const move = this.#move
      .set(right, up, 0)
      .clampLength(0, 1)
      .multiplyScalar(speed * PAN_PER_SPEED * height * dt)
    if (isDragging(input, 'MouseLeft') || isDragging(input, 'MouseRight')) {
      const perPixel = height / (this.view.host.size.height || 1)
      move.x -= pointer.dx * perPixel
      move.y += pointer.dy * perPixel
    }
    if (move.lengthSq() > 0) {
      const transform = world.get(entity, Transform)
      const { x, y, z, w } = transform.quaternion
      transform.position = move.applyQuaternion(this.#turn.set(x, y, z, w)).add(transform.position)
    }
    const growth = pointer.wheel * WHEEL_ZOOM + out * KEY_ZOOM * dt
    if (growth === 0) return
    const lens = world.get(entity, Camera2D)
    lens.zoom = MathUtils.clamp(lens.zoom / Math.exp(growth), 1 / MAX_ZOOM, MAX_ZOOM)
  }
}
