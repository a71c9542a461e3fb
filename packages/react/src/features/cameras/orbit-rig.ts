import { MathUtils, Vector3 } from 'three'
import { Camera2D, OrbitCamera, Transform, type Entity, type Input, type OrbitCameraControls, type Values } from '#core'
import type { Frame } from '../../bindings/index.js'
import { Arm } from './arm.js'
import { Controls, isDragging, zoomOut } from './controls.js'
import type { Pinch } from './pinch.js'
import { Rig } from './rig.js'
import { isFinitePoint } from './world-pose.js'

type Settings = Values<typeof OrbitCamera.schema>

const CONTROLS = /* @__PURE__ */ new Controls<keyof OrbitCameraControls>({
  left: ['ArrowLeft'],
  right: ['ArrowRight'],
  up: ['ArrowUp'],
  down: ['ArrowDown'],
  zoomIn: ['Equal', 'NumpadAdd'],
  zoomOut: ['Minus', 'NumpadSubtract'],
  drag: ['MouseLeft'],
})

/** Where a camera that was given no position starts. It is close to the view of a game with no camera. */
const START_PITCH = 0.35
const START_DISTANCE = 6
/** Just short of straight up, where yaw would be lost. */
const MAX_PITCH = 1.57
/** A gap smaller than this, in radians or units, counts as none. */
const AT_REST = 1e-5

function problemWith(settings: Settings): string | undefined {
  const { distance, minDistance, maxDistance, minPitch, maxPitch, damping } = settings
  if (!(damping >= 0 && damping < Infinity))
    return `has damping ${damping}. Give a finite number of seconds, 0 or more.`
  if (!(distance >= 0 && distance < Infinity)) return `has distance ${distance}. Give a finite distance, 0 or more.`
  if (!(minDistance >= 0 && minDistance < Infinity && minDistance <= maxDistance)) {
    return `has minDistance ${minDistance} and maxDistance ${maxDistance}. Give a finite minDistance from 0 up to maxDistance.`
  }
  if (!(minPitch <= maxPitch))
    return `has minPitch ${minPitch} and maxPitch ${maxPitch}. Give a minPitch no greater than maxPitch, in radians.`
  const arePoints = isFinitePoint(settings.center) && isFinitePoint(settings.lookOffset)
  if (arePoints && Number.isFinite(settings.sensitivity + settings.turnSpeed)) return undefined
  return 'has NaN or Infinity in its center, lookOffset, sensitivity or turnSpeed. Give finite numbers.'
}

/** Moves `value` towards `goal`, leaving the share `kept` of the gap. */
function approach(value: number, goal: number, kept: number): number {
  const gap = (value - goal) * kept
  return Math.abs(gap) > AT_REST ? goal + gap : goal
}

/** Moves one `OrbitCamera`. The input turns and stretches a goal arm, and the camera's arm follows that. */
export class OrbitRig extends Rig {
  isBusy = false
  /** Where the input has asked the arm to be. */
  readonly #goal = new Arm()
  /** From the target, or from the origin, to the focus. */
  readonly #shift = new Vector3()
  readonly #goalShift = new Vector3()
  /** The position that the last frame left in the Transform. If it differs now, the game has moved the camera. */
  readonly #writtenPosition = new Vector3()

  orbit({ input, dt }: Frame, pinch: Pinch): void {
    const { world } = this.view
    const settings = world.get(this.entity, OrbitCamera)
    const target = world.resolve(settings.target)
    this.isBusy = false
    const problem = this.problemWithTarget(target) ?? problemWith(settings)
    this.report('OrbitCamera', problem)
    if (problem) return

    const { position } = world.get(this.entity, Transform)
    const kept = settings.damping > 0 ? Math.exp(-dt / settings.damping) : 0
    const { arm } = this
    const goal = this.#goal
    this.#moveFocus(settings, target, kept)
    if (!this.isPlaced || !this.#writtenPosition.equals(position)) this.#startFromPose(settings)
    this.#steer(settings, input, pinch, dt)
    arm.yaw = approach(arm.yaw, goal.yaw, kept)
    arm.pitch = approach(arm.pitch, goal.pitch, kept)
    const before = arm.length
    arm.length = approach(arm.length, goal.length, kept)
    // Distance does not change an orthographic picture, so a `Camera2D` zooms by the same factor.
    const camera2D = world.tryGet(this.entity, Camera2D)
    if (camera2D && arm.length !== before) camera2D.zoom *= before / arm.length
    this.place(dt)
    this.#writtenPosition.copy(position)
    this.isBusy ||= this.isEasing || !this.#shift.equals(this.#goalShift)
    this.isBusy ||= arm.yaw !== goal.yaw || arm.pitch !== goal.pitch || arm.length !== goal.length
  }

  /** The focus follows a target without lag, and stays at its last position once it is destroyed. */
  #moveFocus(settings: Settings, target: Entity | undefined, kept: number): void {
    const previous = this.target
    if (target) {
      this.track(target)
    } else if (previous !== 0 && !settings.target) {
      this.target = 0
      this.targetPosition.set(0, 0, 0)
      this.requestEase()
    }
    const goal = this.#goalShift.copy(settings.lookOffset)
    if (this.target === 0) goal.add(settings.center)
    const shift = this.#shift.lerp(goal, 1 - kept)
    if (!this.isPlaced || this.target !== previous || shift.distanceToSquared(goal) < AT_REST * AT_REST)
      shift.copy(goal)
    this.focus.addVectors(this.targetPosition, shift)
  }

  /** Takes the arm from where the camera is now. */
  #startFromPose(settings: Settings): void {
    const goal = this.#goal
    if (!this.measureArm(goal) || goal.length < AT_REST) {
      goal.set(0, START_PITCH, START_DISTANCE)
    }
    // After the first frame, a position that the game gives the camera overrules `distance`.
    if (this.isPlaced) settings.distance = 0
    this.#limit(settings, 1)
    this.arm.copy(goal)
    this.requestEase()
  }

  #steer(settings: Settings, input: Input, pinch: Pinch, seconds: number): void {
    const { controls } = settings
    const { pointer } = input
    const perPixel = isDragging(input, CONTROLS.boundTo('drag', controls)) && !pinch.isActive ? settings.sensitivity : 0
    const right = CONTROLS.axis(input, controls, 'left', 'right')
    const up = CONTROLS.axis(input, controls, 'down', 'up')
    const out = CONTROLS.axis(input, controls, 'zoomIn', 'zoomOut')
    this.isBusy = right !== 0 || up !== 0 || out !== 0
    this.#goal.yaw += right * settings.turnSpeed * seconds - pointer.dx * perPixel
    this.#goal.pitch += up * settings.turnSpeed * seconds + pointer.dy * perPixel
    const zoom = MathUtils.clamp(zoomOut(input, out, seconds), -10, 10)
    this.#limit(settings, Math.exp(zoom) / pinch.spread)
  }

  /** Brings the goal within its limits, at `zoom` times the distance. */
  #limit(settings: Settings, zoom: number): void {
    const { clamp } = MathUtils
    const { distance, maxDistance } = settings
    const nearest = Math.max(settings.minDistance, AT_REST)
    const goal = this.#goal
    goal.pitch = clamp(clamp(goal.pitch, settings.minPitch, settings.maxPitch), -MAX_PITCH, MAX_PITCH)
    goal.length = clamp(clamp(distance || goal.length, nearest, maxDistance) * zoom, nearest, maxDistance)
    if (zoom !== 1 || distance === 0) settings.distance = goal.length
  }
}
