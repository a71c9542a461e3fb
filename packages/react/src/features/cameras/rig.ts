import { Euler, Vector3 } from 'three'
import { PlaysetError, Transform, type Entity } from '#core'
import type { View } from '../../engine.js'
import { Arm } from './arm.js'

import { isFinitePoint, WorldPose } from './world-pose.js'

/** How long a camera takes to get from where it was to where its controller wants it. */
const EASE_SECONDS = 0.6

export const shortWayRound = (angle: number): number => Math.atan2(Math.sin(angle), Math.cos(angle))

/**
 * Holds one camera at the end of an `arm` that starts at a `focus`, looking at the focus. A subclass sets both and calls
 * `place`. The camera eases there from the pose that it had, swinging round the focus and never through it.
 */
export class Rig {
  readonly focus = new Vector3()
  readonly arm = new Arm()
  /** The target as last seen alive, and where it was drawn. */
  target: Entity = 0
  readonly targetPosition = new Vector3()
  /** Whether `place` or `place2D` has run. */
  isPlaced = false
  /** Whether a save was restored between the last two calls of `track`. */
  protected wasRestored = false
  readonly #pose: WorldPose
  /** How far the camera was, when the ease began, from the wanted arm and from looking along it. These shrink to 0. */
  readonly #armOffset = new Arm()
  readonly #lookOffset = new Euler(0, 0, 0, 'YXZ')
  /** The same for a 2D camera, which has only a position. */
  readonly #positionOffset = new Vector3()
  #secondsLeft = 0
  #mustEase = true
  readonly #shownArm = new Arm()
  readonly #shownAngles = new Euler(0, 0, 0, 'YXZ')
  readonly #point = new Vector3()
  #hasReported = false
  #isRestorePending = false

  constructor(
    protected readonly view: View,
    readonly entity: Entity,
    /** Whether the camera has drawn a frame. If so, it eases from its pose even if that is still the default one. */
    private wasOnScreen: boolean,
  ) {
    this.#pose = new WorldPose(view, entity)
  }

  get isEasing(): boolean {
    return this.#secondsLeft > 0
  }

  /** Whether the next `place` starts an ease. */
  protected get mustEase(): boolean {
    return this.#mustEase
  }

  /** Makes the next `track` cut to its target without easing. */
  noteRestore(): void {
    this.#isRestorePending = true
  }

  /** Makes the next `place` ease from where the camera is. */
  requestEase(): void {
    this.#mustEase = true
  }

  /** Sets `out` to the arm from the focus to where the camera is now. Gives false if it has no pose to start from. */
  measureArm(out: Arm): boolean {
    const pose = this.#pose
    if (!pose.read()) return false
    const { x, y, z } = this.view.world.get(this.entity, Transform).position
    if (x === 0 && y === 0 && z === 0 && this.#isUnaimed()) return false
    out.setFromVector(pose.position.sub(this.focus))
    return true
  }

  /** Takes a living entity as the target. Gives false, and changes nothing, if its position is not finite. */
  track(target: Entity): boolean {
    const { world, poses } = this.view
    const point = this.#point.fromArray(poses.matrixAt(world.entities.indexOf(target)), 9)
    if (!isFinitePoint(point)) return false
    this.wasRestored = this.#isRestorePending
    this.#isRestorePending = false
    // The camera eases to a target that the game chose, and cuts to one that a respawn or a restore has replaced.
    const wasChosen = this.target === 0 || (world.isAlive(this.target) && !this.wasRestored)
    if (target !== this.target && wasChosen) this.requestEase()
    this.target = target
    this.targetPosition.copy(point)
    return true
  }

  /** A target that moves with the camera could never be caught up with. */
  problemWithTarget(target: Entity | undefined): string | undefined {
    const { entities, hierarchy } = this.view.world
    const isOwn = target !== undefined && hierarchy.isInSubtree(entities.indexOf(target), entities.indexOf(this.entity))
    return isOwn ? 'targets its own entity or one of its descendants. Choose another target.' : undefined
  }

  /** Reports a `problem`, unless the last call had one too. It completes "The FollowCamera of entity 3 ...". */
  report(component: string, problem: string | undefined): void {
    const { world } = this.view
    const { entity } = this
    const isFirst = !this.#hasReported
    this.#hasReported = problem !== undefined
    if (problem && isFirst) {
      const message = `The ${component} of ${world.describe(entity)} ${problem}`
      world.report(new PlaysetError('INVALID_CAMERA', message, { entity }))
    }
  }

  /** Writes the camera's Transform, `seconds` after the last time. */
  place(seconds: number): void {
    if (this.#mustEase) this.#beginEase()
    else this.#secondsLeft = Math.max(0, this.#secondsLeft - seconds)
    this.isPlaced = true
    this.wasOnScreen = true

    const weight = this.#offsetWeight
    const shown = this.#shownArm
    const look = this.#lookOffset
    shown.yaw = this.arm.yaw + this.#armOffset.yaw * weight
    shown.pitch = this.arm.pitch + this.#armOffset.pitch * weight
    shown.length = this.arm.length + this.#armOffset.length * weight
    this.locate(shown, seconds, this.#pose.position)
    this.#shownAngles.set(look.x * weight - shown.pitch, look.y * weight + shown.yaw, look.z * weight)
    this.#pose.quaternion.setFromEuler(this.#shownAngles)
    this.#pose.write()
  }

  /** Sets `out` to where the camera is at the end of an arm. */
  protected locate(arm: Arm, _seconds: number, out: Vector3): void {
    arm.toVector(out).add(this.focus)
  }

  /** Like `place`, for a `Camera2D`: moves it to the focus in x and y only. `confine` keeps each position in bounds. */
  place2D(seconds: number, confine: (point: Vector3) => void): void {
    const pose = this.#pose
    const offset = this.#positionOffset
    const hasPose = pose.read()
    if (this.#mustEase) {
      const { x, y } = this.view.world.get(this.entity, Transform).position
      offset.subVectors(pose.position, this.focus).setZ(0)
      if (!hasPose || !(this.wasOnScreen || x !== 0 || y !== 0)) offset.set(0, 0, 0)
      this.#secondsLeft = offset.lengthSq() > 0 ? EASE_SECONDS : 0
    } else {
      this.#secondsLeft = Math.max(0, this.#secondsLeft - seconds)
    }
    this.#mustEase = false
    this.isPlaced = true
    this.wasOnScreen = true

    const depth = pose.position.z || 0
    confine(pose.position.copy(this.focus).addScaledVector(offset, this.#offsetWeight))
    pose.position.z = depth
    pose.writePosition()
  }

  /** From 1 as an ease starts to 0 as it ends. */
  get #offsetWeight(): number {
    const left = this.#secondsLeft / EASE_SECONDS
    return left * left * (3 - 2 * left)
  }

  /** Whether the camera has neither drawn nor been given a rotation, so that it has no direction to ease from. */
  #isUnaimed(): boolean {
    const { x, y, z } = this.view.world.get(this.entity, Transform).quaternion
    return !this.wasOnScreen && x === 0 && y === 0 && z === 0
  }

  #beginEase(): void {
    const now = this.#shownArm
    const offset = this.#armOffset
    this.#mustEase = false
    this.#secondsLeft = 0
    if (!this.measureArm(now)) return
    const look = this.#lookOffset.setFromQuaternion(this.#pose.quaternion)
    if (this.#isUnaimed()) look.set(0, 0, 0)
    else look.set(look.x + now.pitch, shortWayRound(look.y - now.yaw), look.z)
    offset.yaw = shortWayRound(now.yaw - this.arm.yaw)
    offset.pitch = now.pitch - this.arm.pitch
    offset.length = now.length - this.arm.length
    this.#secondsLeft = EASE_SECONDS
    if (!Number.isFinite(offset.length)) offset.length = 0
  }
}
