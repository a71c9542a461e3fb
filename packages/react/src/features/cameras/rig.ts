import { Euler, Vector3 } from 'three'
import { MATRIX_SIZE, PlaysetError, Transform, type Entity } from '#core'
import type { View } from '../../engine.js'
import { Arm } from './arm.js'
import { RestoreCount } from './restore-count.js'
import { isFinitePoint, WorldPose } from './world-pose.js'

/** How long a camera takes to get from where it was to where its controller wants it. */
const EASE_SECONDS = 0.6

const shortWayRound = (angle: number): number => Math.atan2(Math.sin(angle), Math.cos(angle))

/**
 * Holds one camera on an arm, looking at the arm's foot. A controller sets `focus` and `arm` and calls `place`. The
 * camera eases there from the pose that it had, swinging round the focus and never through it.
 */
export class Rig {
  readonly focus = new Vector3()
  readonly arm = new Arm()
  /** The target as last seen alive, and where it was drawn. */
  target: Entity = 0
  readonly targetPosition = new Vector3()
  /** Whether `place` has run. */
  isPlaced = false
  /** Whether a save was restored just before the last `track`. */
  protected wasRestored = false
  readonly #pose: WorldPose
  /** What the ease has to remove: from the arm, and from looking along it. */
  readonly #armError = new Arm()
  readonly #lookError = new Euler(0, 0, 0, 'YXZ')
  /** What the ease of a 2D camera has to remove. */
  readonly #slideError = new Vector3()
  #secondsLeft = 0
  #mustEase = true
  readonly #shownArm = new Arm()
  readonly #shownAngles = new Euler(0, 0, 0, 'YXZ')
  readonly #point = new Vector3()
  #hasComplained = false
  #restores: number

  constructor(
    protected readonly view: View,
    readonly entity: Entity,
    /** Whether its pose is on the screen, and so counts even if it is the default. */
    private isSeen: boolean,
  ) {
    this.#pose = new WorldPose(view, entity)
    this.#restores = view.world.service(RestoreCount).count
  }

  get isEasing(): boolean {
    return this.#secondsLeft > 0
  }

  /** Makes the next `place` start from where the camera is. */
  ease(): void {
    this.#mustEase = true
  }

  /** Sets `out` to the arm from the focus to where the camera is now. Gives false if it has no pose to start from. */
  measure(out: Arm): boolean {
    const pose = this.#pose
    if (!pose.read()) return false
    const { x, y, z } = this.view.world.get(this.entity, Transform).position
    if (x === 0 && y === 0 && z === 0 && this.#isUnaimed()) return false
    out.setFromVector(pose.position.sub(this.focus))
    return true
  }

  /** Takes a living entity as the target. Gives false, and changes nothing, where its position is no number. */
  track(target: Entity): boolean {
    const { world, poses } = this.view
    const point = this.#point.fromArray(poses.matrices, world.entities.indexOf(target) * MATRIX_SIZE + 9)
    if (!isFinitePoint(point)) return false
    const { count } = world.service(RestoreCount)
    this.wasRestored = count !== this.#restores
    this.#restores = count
    // A respawn or a restore is a cut, like a teleport. Another choice of target is a move.
    const isMove = this.target === 0 || (world.isAlive(this.target) && !this.wasRestored)
    if (target !== this.target && isMove) this.ease()
    this.target = target
    this.targetPosition.copy(point)
    return true
  }

  /** A camera cannot chase itself. */
  problemWithTarget(target: Entity | undefined): string | undefined {
    const { entities, hierarchy } = this.view.world
    const isOwn = target !== undefined && hierarchy.isInSubtree(entities.indexOf(target), entities.indexOf(this.entity))
    return isOwn ? 'targets itself or its own child. Choose another target.' : undefined
  }

  /** Gives whether there is no `problem`, and reports the first of a run. */
  accepts(component: string, problem: string | undefined): boolean {
    const { world } = this.view
    const { entity } = this
    const isNews = !this.#hasComplained
    this.#hasComplained = problem !== undefined
    if (problem && isNews) {
      const message = `The ${component} of ${world.describe(entity)} ${problem}`
      world.report(new PlaysetError('INVALID_CAMERA', message, { entity }))
    }
    return !problem
  }

  /** Writes the camera's Transform, `seconds` after the last time. */
  place(seconds: number): void {
    if (this.#mustEase) this.#beginEase()
    else this.#secondsLeft = Math.max(0, this.#secondsLeft - seconds)
    this.isPlaced = this.isSeen = true

    const weight = this.#errorLeft
    const shown = this.#shownArm
    const look = this.#lookError
    shown.yaw = this.arm.yaw + this.#armError.yaw * weight
    shown.pitch = this.arm.pitch + this.#armError.pitch * weight
    shown.length = this.arm.length + this.#armError.length * weight
    shown.toVector(this.#pose.position).add(this.focus)
    this.#shownAngles.set(look.x * weight - shown.pitch, look.y * weight + shown.yaw, look.z * weight)
    this.#pose.quaternion.setFromEuler(this.#shownAngles)
    this.#pose.write()
  }

  /** In place of `place`: moves the camera to the focus in x and y alone, by way of points that `confine` allows. */
  slide(seconds: number, confine: (point: Vector3) => void): void {
    const pose = this.#pose
    const error = this.#slideError
    const hasPose = pose.read()
    if (this.#mustEase) {
      const { x, y } = this.view.world.get(this.entity, Transform).position
      error.subVectors(pose.position, this.focus).setZ(0)
      if (!hasPose || !(this.isSeen || x !== 0 || y !== 0)) error.set(0, 0, 0)
      this.#secondsLeft = error.lengthSq() > 0 ? EASE_SECONDS : 0
    } else this.#secondsLeft = Math.max(0, this.#secondsLeft - seconds)
    this.#mustEase = false
    this.isPlaced = this.isSeen = true

    const depth = pose.position.z || 0
    confine(pose.position.copy(this.focus).addScaledVector(error, this.#errorLeft))
    pose.position.z = depth
    pose.writePosition()
  }

  /** From 1 as an ease starts to 0 as it ends. */
  get #errorLeft(): number {
    const left = this.#secondsLeft / EASE_SECONDS
    return left * left * (3 - 2 * left)
  }

  /** Whether nobody has seen the camera or turned it, so that there is no direction to keep. */
  #isUnaimed(): boolean {
    const { x, y, z } = this.view.world.get(this.entity, Transform).quaternion
    return !this.isSeen && x === 0 && y === 0 && z === 0
  }

  #beginEase(): void {
    const now = this.#shownArm
    const error = this.#armError
    this.#mustEase = false
    this.#secondsLeft = 0
    if (!this.measure(now)) return
    const look = this.#lookError.setFromQuaternion(this.#pose.quaternion)
    if (this.#isUnaimed()) look.set(0, 0, 0)
    else look.set(look.x + now.pitch, shortWayRound(look.y - now.yaw), look.z)
    error.yaw = shortWayRound(now.yaw - this.arm.yaw)
    error.pitch = now.pitch - this.arm.pitch
    error.length = now.length - this.arm.length
    this.#secondsLeft = EASE_SECONDS
    if (!Number.isFinite(error.length)) error.length = 0
  }
}
