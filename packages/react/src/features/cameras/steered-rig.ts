import { MathUtils, Vector3 } from 'three'
import { Camera2D, Transform, type Entity, type Input, type OrbitCamera, type Values } from '#core'
import type { Frame } from '../../bindings/index.js'
import { Arm } from './arm.js'
import { zoomOut } from './controls.js'
import type { Pinch } from './pinch.js'
import { Rig } from './rig.js'
import { STILL_POINTER, type PointerMotion } from './pointer-owner.js'

/** The fields that `OrbitCamera` and `ThirdPersonCamera` share. */
type SteeredSettings = Omit<Values<typeof OrbitCamera.schema>, 'center' | 'controls'>

/** Where a camera that was given no position starts. It is close to the view of a game with no camera. */
const START_PITCH = 0.35
export const START_DISTANCE = 6
/** Just short of straight up, where yaw would be lost. */
const MAX_PITCH = 1.57
/** A gap smaller than this, in radians or units, counts as none. */
export const AT_REST = 1e-5

function problemWithLimits(settings: SteeredSettings): string | undefined {
  const { distance, minDistance, maxDistance, minPitch, maxPitch, damping } = settings
  if (!(damping >= 0 && damping < Infinity))
    return `has damping ${damping}. Give a finite number of seconds, 0 or more.`
  if (!(distance >= 0 && distance < Infinity)) return `has distance ${distance}. Give a finite distance, 0 or more.`
  if (!(minDistance >= 0 && minDistance < Infinity && minDistance <= maxDistance)) {
    return `has minDistance ${minDistance} and maxDistance ${maxDistance}. Give a finite minDistance from 0 up to maxDistance.`
  }
  if (!(minPitch <= maxPitch))
    return `has minPitch ${minPitch} and maxPitch ${maxPitch}. Give a minPitch no greater than maxPitch, in radians.`
  return undefined
}

/** The share of a gap that is left after `seconds`, for what lags by `damping` seconds. */
export function shareKept(seconds: number, damping: number): number {
  return damping > 0 ? Math.exp(-seconds / damping) : 0
}

/** Moves `value` towards `goal`, leaving the share `kept` of the gap. */
export function approach(value: number, goal: number, kept: number): number {
  const gap = (value - goal) * kept
  return Math.abs(gap) > AT_REST ? goal + gap : goal
}

/** A rig that the player turns. The input turns and stretches a goal arm, and the camera's arm follows that. */
export abstract class SteeredRig<Settings extends SteeredSettings = SteeredSettings> extends Rig {
  isBusy = false
  /** Where the input has asked the arm to be. */
  protected readonly goal = new Arm()
  /** The position that the last frame left in the Transform. If it differs now, the game has moved the camera. */
  readonly #writtenPosition = new Vector3()

  /** The component's name, for errors. */
  protected abstract readonly name: string
  protected abstract readSettings(): Settings
  /** What is wrong with the fields that are the subclass's own, if anything. */
  protected abstract problemWith(settings: Settings): string | undefined
  /** Sets `focus`. Gives false if there is nothing to turn round yet. */
  protected abstract moveFocus(settings: Settings, target: Entity | undefined, seconds: number): boolean
  /** Turns `goal`. Gives how far the zoom keys are held, from -1 (in) to 1 (out). */
  protected abstract steer(
    settings: Settings,
    input: Input,
    pointer: PointerMotion,
    pinch: Pinch,
    seconds: number,
  ): number
  /** The yaw of a camera that was given no position. */
  protected abstract startYaw(): number
  /** Called when the game has written the camera's position. */
  protected noteMoved(_settings: Settings): void {}

  /** `hasPointer` says whether the pointer and the fingers are this camera's. */
  orbit({ input, dt }: Frame, pinch: Pinch, hasPointer: boolean): void {
    const { world } = this.view
    const settings = this.readSettings()
    const target = world.resolve(settings.target)
    this.isBusy = false
    const problem = this.problemWithTarget(target) ?? problemWithLimits(settings) ?? this.problemWith(settings)
    this.report(this.name, problem)
    if (problem || !this.moveFocus(settings, target, dt)) return

    const { position } = world.get(this.entity, Transform)
    const kept = shareKept(dt, settings.damping)
    const { arm, goal } = this
    if (!this.isPlaced || !this.#writtenPosition.equals(position)) this.#startFromPose(settings)
    const pointer = hasPointer ? input.pointer : STILL_POINTER
    const out = this.steer(settings, input, pointer, pinch, dt)
    this.#limit(
      settings,
      Math.exp(MathUtils.clamp(zoomOut(pointer, out, dt), -10, 10)) / (hasPointer ? pinch.spread : 1),
    )
    arm.yaw = approach(arm.yaw, goal.yaw, kept)
    arm.pitch = approach(arm.pitch, goal.pitch, kept)
    const before = arm.length
    arm.length = approach(arm.length, goal.length, kept)
    // Distance does not change an orthographic picture, so a `Camera2D` zooms by the same factor.
    const camera2D = world.tryGet(this.entity, Camera2D)
    if (camera2D && arm.length !== before) camera2D.zoom *= before / arm.length
    this.place(dt)
    this.#writtenPosition.copy(position)
    this.isBusy ||= this.isEasing || out !== 0
    this.isBusy ||= arm.yaw !== goal.yaw || arm.pitch !== goal.pitch || arm.length !== goal.length
  }

  /** Takes the arm from where the camera is now. */
  #startFromPose(settings: Settings): void {
    const { goal } = this
    if (!this.measureArm(goal) || goal.length < AT_REST) goal.set(this.startYaw(), START_PITCH, START_DISTANCE)
    if (this.isPlaced) this.noteMoved(settings)
    this.#limit(settings, 1)
    this.arm.copy(goal)
    this.requestEase()
  }

  /** Brings the goal within its limits, at `zoom` times the distance. */
  #limit(settings: Settings, zoom: number): void {
    const { clamp } = MathUtils
    const { distance, maxDistance } = settings
    const nearest = Math.max(settings.minDistance, AT_REST)
    const { goal } = this
    goal.pitch = clamp(clamp(goal.pitch, settings.minPitch, settings.maxPitch), -MAX_PITCH, MAX_PITCH)
    goal.length = clamp(clamp(distance || goal.length, nearest, maxDistance) * zoom, nearest, maxDistance)
    if (zoom !== 1 || distance === 0) settings.distance = goal.length
  }
}
