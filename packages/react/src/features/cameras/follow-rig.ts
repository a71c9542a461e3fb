import { MathUtils, Vector2, Vector3 } from 'three'
import { Camera2D, FollowCamera, type Values } from '#core'
import { Bounds } from './bounds.js'
import { cameraDrawerOf, viewOfCamera } from './camera-drawer.js'
import { Rig } from './rig.js'
import { isFinitePoint } from './world-pose.js'

type Settings = Values<typeof FollowCamera.schema>

/** A lag shorter than this, in units, counts as none. */
const AT_REST = 1e-5

/**
 * A camera that lags turns to keep its target in the middle. From overhead that would spin the view, so between these
 * two pitches, in radians, it gradually stops turning.
 */
const STEEP = 1.05
const OVERHEAD = 1.3

function problemWith({ offset, lookOffset, damping, deadZone }: Settings): string | undefined {
  if (!(damping >= 0 && damping < Infinity))
    return `has damping ${damping}. Give a finite number of seconds, 0 or more.`
  if (!isFinitePoint(offset) || !isFinitePoint(lookOffset))
    return 'has NaN or Infinity in its offset or lookOffset. Give finite numbers.'
  if (!(deadZone.x >= 0 && deadZone.y >= 0 && deadZone.z >= 0))
    return `has deadZone [${deadZone.x}, ${deadZone.y}, ${deadZone.z}]. Give sizes of 0 or more.`
  return undefined
}

/** Moves one `FollowCamera`. The target drags a goal along, and the camera trails the goal. */
export class FollowRig extends Rig {
  isBusy = false
  /** Where the followed point would be with no damping. */
  readonly #goal = new Vector3()
  /** From the goal to the point that trails it. */
  readonly #lag = new Vector3()
  /** How far the goal and the target have moved in this frame. */
  readonly #goalMove = new Vector3()
  readonly #targetMove = new Vector3()
  readonly #scratch = new Vector3()
  /** From the target to the centre of a 2D view. */
  readonly #shift = new Vector3()
  /** From the centre of a 2D view to its edges, which have to stay in bounds. Zero in 3D. */
  readonly #halfView = new Vector3()
  readonly #viewSize = new Vector2()
  readonly #bounds = new Bounds(this.view)
  readonly #confine = (point: Vector3): Vector3 => this.#bounds.confine(point, this.#halfView)
  #was2D = false
  #wasTeleported = false

  /** Remembers, until the next `follow`, if the last tick teleported the target or one of its ancestors. */
  noteTeleport(): void {
    const { teleported, entities, hierarchy } = this.view.world
    if (teleported.size === 0) return
    for (let index = entities.indexOf(this.target); index >= 0; index = hierarchy.parent(index)) {
      this.#wasTeleported ||= teleported.has(index)
    }
  }

  follow(seconds: number): void {
    const { world } = this.view
    const settings = world.get(this.entity, FollowCamera)
    const target = world.resolve(settings.target)
    const previous = this.target
    const targetMove = this.#targetMove.copy(this.targetPosition)
    const problem = this.problemWithTarget(target) ?? problemWith(settings) ?? this.#bounds.read(settings.bounds)
    this.isBusy = false
    this.report('FollowCamera', problem)
    if (problem || !target || !this.track(target)) return

    const is2D = world.has(this.entity, Camera2D)
    const isNew = !this.isPlaced || is2D !== this.#was2D
    if (isNew) this.requestEase()
    this.#was2D = is2D
    // A move longer than the arm, or in 2D than the view, counts as a teleport too.
    const longestStep = is2D ? this.#measure2D(settings) : this.#measure3D(settings)
    targetMove.subVectors(this.targetPosition, targetMove)
    if (is2D) targetMove.z = 0
    this.noteTeleport()
    const isCut = target !== previous || this.#wasTeleported || this.wasRestored || targetMove.length() > longestStep
    this.#wasTeleported = false

    const lag = this.#lag
    const goalMove = this.#goalMove.copy(this.#goal)
    // In a cut the camera jumps as far as its target did, and keeps its lag.
    if (isCut) this.#goal.add(targetMove)
    this.#moveGoal(settings, isNew || target !== previous)
    goalMove.subVectors(this.#goal, goalMove)
    if (settings.damping === 0 || isNew) lag.set(0, 0, 0)
    else if (!isCut || goalMove.lengthSq() === 0) this.#decayLag(seconds / settings.damping)
    // After a cut, a zoom or a resize, the lag may reach out of bounds.
    const trailing = this.#bounds.confine(this.focus.addVectors(this.#goal, lag), this.#halfView)
    if (!trailing.equals(this.#scratch.addVectors(this.#goal, lag))) lag.subVectors(trailing, this.#goal)

    if (is2D) this.place2D(seconds, this.#confine)
    else this.#place3D(settings, seconds)
    this.isBusy = this.isEasing || lag.lengthSq() > 0
  }

  /** Sets `#shift` and `#halfView` for a `Camera`. Gives the length of its arm. */
  #measure3D({ offset, lookOffset }: Settings): number {
    const length = this.#shift.subVectors(offset, lookOffset).length()
    this.#shift.set(0, 0, 0)
    this.#halfView.set(0, 0, 0)
    return Math.max(1, length)
  }

  /** Sets `#shift` and `#halfView` for a `Camera2D`. Gives the longer side of its view. */
  #measure2D({ offset, lookOffset }: Settings): number {
    const { view } = this
    this.#shift.copy(lookOffset)
    // The default offset is meant for 3D, and counts as zero here.
    const isDefaultOffset = this.#scratch.copy(offset).equals(FollowCamera.schema.offset.initial)
    if (!isDefaultOffset) this.#shift.add(offset)
    const { x: width, y: height } = cameraDrawerOf(viewOfCamera(view, this.entity)).projection2D.measure(
      this.entity,
      this.#viewSize,
    )
    // A rolled view reaches further along the world's axes.
    const matrix = view.poses.matrixAt(view.world.entities.indexOf(this.entity))
    const roll = Math.atan2(matrix[1], matrix[0]) || 0
    const cos = Math.abs(Math.cos(roll)) / 2
    const sin = Math.abs(Math.sin(roll)) / 2
    this.#halfView.set(width * cos + height * sin, width * sin + height * cos, 0)
    return Math.max(width, height)
  }

  /** Drags the goal along by the edges of the dead zone, as far as the bounds let it. */
  #moveGoal({ deadZone }: Settings, mustCentre: boolean): void {
    const { clamp } = MathUtils
    const { x, y, z } = this.#scratch.addVectors(this.targetPosition, this.#shift)
    const goal = mustCentre ? this.#goal.set(x, y, z) : this.#goal
    goal.x = clamp(goal.x, x - deadZone.x / 2, x + deadZone.x / 2)
    goal.y = clamp(goal.y, y - deadZone.y / 2, y + deadZone.y / 2)
    goal.z = this.#was2D ? 0 : clamp(goal.z, z - deadZone.z / 2, z + deadZone.z / 2)
    this.#confine(goal)
  }

  #place3D({ offset, lookOffset }: Settings, seconds: number): void {
    const lag = this.#lag
    const arm = this.#scratch.subVectors(offset, lookOffset)
    // At 0 the camera alone lags, and turns to face the target. At 1 its focus lags too, and it does not turn.
    const steadiness = MathUtils.smoothstep(Math.abs(this.arm.setFromVector(arm).pitch), STEEP, OVERHEAD)
    this.focus.addVectors(this.#goal, lookOffset).addScaledVector(lag, steadiness)
    this.arm.setFromVector(arm.addScaledVector(lag, 1 - steadiness))
    this.place(seconds)
  }

  /**
   * Solves lag' = -lag / damping - velocity over one frame. `time` is the frame's length divided by the damping. A plain
   * lerp assumes that the target stood at its new position all frame, so uneven frames would show as jitter.
   */
  #decayLag(time: number): void {
    const lag = this.#lag
    const closed = -Math.expm1(-time)
    lag.multiplyScalar(1 - closed).addScaledVector(this.#goalMove, time > 0 ? -closed / time : -1)
    if (this.#goalMove.lengthSq() === 0 && lag.lengthSq() < AT_REST * AT_REST) lag.set(0, 0, 0)
  }
}
