import { Line3, MathUtils, Vector3 } from 'three'
import { Camera, maskRule, ThirdPersonCamera } from '#core'
import type { Entity, Input, ThirdPersonCameraControls, Values } from '#core'
import { Arm } from './arm.js'
import { Controls, isDragging } from './controls.js'
import type { Pinch } from './pinch.js'
import { SpringArm } from './spring-arm.js'
import { approach, shareKept, SteeredRig } from './steered-rig.js'
import { isFinitePoint } from './world-pose.js'
import { viewOfCamera } from './camera-drawer.js'
import type { PointerMotion } from './pointer-owner.js'

type Settings = Values<typeof ThirdPersonCamera.schema>

const CONTROLS = /* @__PURE__ */ new Controls<keyof ThirdPersonCameraControls>({
  look: [],
  left: ['GamepadRightStickLeft'],
  right: ['GamepadRightStickRight'],
  up: ['GamepadRightStickUp'],
  down: ['GamepadRightStickDown'],
  zoomIn: ['Equal', 'NumpadAdd'],
  zoomOut: ['Minus', 'NumpadSubtract'],
  drag: ['MouseLeft'],
})

/** How much further a drag turns than the captured mouse. */
const DRAG_GAIN = 2
/** How fast a stick looks up and down, as a share of `turnSpeed`. */
const PITCH_GAIN = 0.6
/** The most that the focus lags behind the target's height, as a share of the distance, so that a fall stays in view. */
const MAX_HEIGHT_LAG = 0.2

/** The camera hides nothing beyond this share of its distance, so only a wall makes it, however small the game's scale. */
const MAX_HIDING = 0.8
/** A hidden target shows again this many times further away, so that it does not flicker. */
const SHOW_AGAIN = 1.15

const NOT_NEGATIVE = ['heightDamping', 'returnDamping', 'radius', 'hideDistance'] as const

/** Moves one `ThirdPersonCamera`. It is steered as an orbit is, and a `SpringArm` fits the result among the walls. */
export class ThirdPersonRig extends SteeredRig<Settings> {
  protected readonly name = 'ThirdPersonCamera'
  /** Whether the last frame's camera was too near to the target to draw it. */
  isTooNear = false
  readonly #spring = new SpringArm(this.view)
  /** From the target's height to the height that is followed. */
  #heightLag = 0
  /** The line that the target stands along. */
  readonly #spine = new Line3(this.targetPosition, this.focus)
  readonly #nearest = new Vector3()

  protected readSettings(): Settings {
    return this.view.world.get(this.entity, ThirdPersonCamera)
  }

  protected problemWith(settings: Settings): string | undefined {
    const { mask, lookOffset, shoulder, sensitivity, turnSpeed } = settings
    for (const field of NOT_NEGATIVE) {
      const value = settings[field]
      if (!(value >= 0 && value < Infinity)) return `has ${field} ${value}. Give a finite number, 0 or more.`
    }
    if (mask !== null && !maskRule.accepts(mask)) return `has the mask ${String(mask)}. Give ${maskRule.expectation}.`
    if (isFinitePoint(lookOffset) && Number.isFinite(shoulder + sensitivity + turnSpeed)) return undefined
    return 'has NaN or Infinity in its lookOffset, shoulder, sensitivity or turnSpeed. Give finite numbers.'
  }

  protected moveFocus(settings: Settings, target: Entity | undefined, seconds: number): boolean {
    const previous = this.target
    const heightBefore = this.targetPosition.y
    if (target) this.track(target)
    if (this.target === 0) return false

    const rise = this.targetPosition.y - heightBefore
    const limit = this.arm.length * MAX_HEIGHT_LAG
    const isCut = this.target !== previous || this.wasRestored || Math.abs(rise) > this.arm.length
    const kept = isCut ? 0 : shareKept(seconds, settings.heightDamping)
    // The rise is spread over the frame, so that uneven frames do not show as jitter.
    const riseKept = kept > 0 && kept < 1 ? ((1 - kept) * settings.heightDamping) / seconds : kept
    this.#heightLag = MathUtils.clamp(approach(this.#heightLag, 0, kept) - rise * riseKept, -limit, limit)
    this.isBusy ||= this.#heightLag !== 0
    this.focus.addVectors(this.targetPosition, settings.lookOffset)
    this.focus.y += this.#heightLag
    return true
  }

  /** Behind the target, whose front is its +Z. */
  protected startYaw(): number {
    const { world, poses } = this.view
    if (!world.isAlive(this.target)) return 0
    const matrix = poses.matrixAt(world.entities.indexOf(this.target))
    return Math.atan2(-matrix[6], -matrix[8]) || 0
  }

  protected steer(settings: Settings, input: Input, pointer: PointerMotion, pinch: Pinch, seconds: number): number {
    const { controls, sensitivity, turnSpeed } = settings
    const isDragged = isDragging(input, CONTROLS.boundTo('drag', controls)) && !pinch.isActive
    const perPixel = pointer.locked ? sensitivity : isDragged ? sensitivity * DRAG_GAIN : 0
    let right = CONTROLS.axis(input, controls, 'left', 'right')
    let up = CONTROLS.axis(input, controls, 'down', 'up')
    for (const action of CONTROLS.boundTo('look', controls)) {
      const { x, y } = input.vector(action)
      right = MathUtils.clamp(right + x, -1, 1)
      up = MathUtils.clamp(up + y, -1, 1)
    }
    this.isBusy ||= right !== 0 || up !== 0
    this.goal.yaw -= right * turnSpeed * seconds + pointer.dx * perPixel
    this.goal.pitch += (pointer.dy * perPixel - up * turnSpeed * PITCH_GAIN * seconds) * (settings.invertY ? -1 : 1)
    return CONTROLS.axis(input, controls, 'zoomIn', 'zoomOut')
  }

  override place(seconds: number): void {
    // An ease starts from where the camera is, which has the shoulder and the walls in it already.
    if (this.mustEase) this.#spring.reset(this.measureArm(new Arm()))
    super.place(seconds)
  }

  protected override locate(arm: Arm, seconds: number, out: Vector3): void {
    const spring = this.#spring
    const settings = this.readSettings()
    spring.fit(this, arm, settings, this.#nearRadius(), seconds, out)
    this.isBusy ||= spring.isBusy
    const limit = Math.min(settings.hideDistance, arm.length * MAX_HIDING) * (this.isTooNear ? SHOW_AGAIN : 1)
    const isPushedIn = out.distanceTo(this.focus) < arm.length * MAX_HIDING * SHOW_AGAIN
    this.isTooNear = isPushedIn && this.#distanceToTarget(out) < limit
  }

  #distanceToTarget(point: Vector3): number {
    if (this.#spine.distanceSq() === 0) return point.distanceTo(this.focus)
    return point.distanceTo(this.#spine.closestPointToPoint(point, true, this.#nearest))
  }

  /** From the camera to a corner of its near plane. */
  #nearRadius(): number {
    const { world, size } = viewOfCamera(this.view, this.entity)
    const camera = world.tryGet(this.entity, Camera)
    if (!camera) return 0
    const halfHeight = Math.tan(MathUtils.degToRad(camera.fov / 2))
    const radius = camera.near * Math.hypot(1, halfHeight, halfHeight * (size.width / size.height || 1))
    // The camera's drawer reports impossible values.
    return radius > 0 && radius < Infinity ? radius : 0
  }
}
