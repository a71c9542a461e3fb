import { MathUtils, Vector2, Vector3 } from 'three'
import { Camera2D, FollowCamera, MATRIX_SIZE, type Values, type Vec3 } from '#core'
import { Bounds } from './bounds.js'
import { lensOf } from './lens.js'
import { Rig } from './rig.js'
import { isFinitePoint } from './world-pose.js'

type Settings = Values<typeof FollowCamera.schema>

/** A lag shorter than this, in units, has ended. */
const AT_REST = 1e-5

/** Between these pitches, in radians, a camera stops turning after its target: from overhead that would spin the view. */
const STEEP = 1.05
const OVERHEAD = 1.3

function problemWith({ offset, lookOffset, damping, deadZone }: Settings): string | undefined {
  if (!(damping >= 0 && damping < Infinity)) return `has damping ${damping}. Give 0 or more seconds.`
  if (!isFinitePoint(offset) || !isFinitePoint(lookOffset)) return 'needs finite numbers in offset and lookOffset.'
  if (!(deadZone.x >= 0 && deadZone.y >= 0 && deadZone.z >= 0)) return 'needs sizes of 0 or more in deadZone.'
  return undefined
}

/** Moves one `FollowCamera`. The target drags a goal along, and the camera trails the goal. */
export class FollowRig extends Rig {
  isBusy = false
  /** Where the followed point would be with no damping. */
  readonly #goal = new Vector3()
  /** From the goal to the point that trails it. */
  readonly #lag = new Vector3()
  readonly #step = new Vector3()
  readonly #leap = new Vector3()
  /** From the target to the centre of a 2D view. */
  readonly #shift = new Vector3()
  /** From the followed point to the edges that stay in bounds. */
  readonly #reach = new Vector3()
  readonly #span = new Vector2()
  readonly #bounds = new Bounds(this.view)
  readonly #confine = (point: Vector3): Vector3 => this.#bounds.confine(point, this.#reach)
  #wasFlat = false
  #wasTeleported = false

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
    const leap = this.#leap.copy(this.targetPosition)
    const fault = this.problemWithTarget(target) ?? problemWith(settings) ?? this.#bounds.read(settings.bounds)
    this.isBusy = false
    if (!this.accepts('FollowCamera', fault) || !target || !this.track(target)) return

    const isFlat = world.has(this.entity, Camera2D)
    const isNew = !this.isPlaced || isFlat !== this.#wasFlat
    if (isNew) this.ease()
    this.#wasFlat = isFlat
    // A leap longer than the arm, or in 2D than the view, is taken for a teleport too.
    const longestStep = isFlat ? this.#frameFlat(settings) : this.#frame(settings)
    leap.subVectors(this.targetPosition, leap)
    if (isFlat) leap.z = 0
    this.noteTeleport()
    const isCut = target !== previous || this.#wasTeleported || this.wasRestored || leap.length() > longestStep
    this.#wasTeleported = false

    const lag = this.#lag
    const step = this.#step.copy(this.#goal)
    // The camera cuts with its target, and keeps its lag.
    if (isCut) this.#goal.add(leap)
    this.#moveGoal(settings, isNew || target !== previous)
    step.subVectors(this.#goal, step)
    if (settings.damping === 0 || isNew) lag.set(0, 0, 0)
    else if (!isCut || step.lengthSq() === 0) this.#trail(seconds / settings.damping)
    // After a cut, a zoom or a resize, the lag may reach out of bounds.
    const trailing = this.#bounds.confine(this.focus.addVectors(this.#goal, lag), this.#reach)
    if (!trailing.equals(step.addVectors(this.#goal, lag))) lag.subVectors(trailing, this.#goal)

    if (isFlat) this.slide(seconds, this.#confine)
    else this.#swing(settings, seconds)
    this.isBusy = this.isEasing || lag.lengthSq() > 0
  }

  /** Sets `#shift` and `#reach` for a `Camera`. Gives the length of its arm. */
  #frame({ offset, lookOffset }: Settings): number {
    const length = this.#shift.subVectors(offset, lookOffset).length()
    this.#shift.set(0, 0, 0)
    this.#reach.set(0, 0, 0)
    return Math.max(1, length)
  }

  /** Sets `#shift` and `#reach` for a `Camera2D`. Gives the longer side of its view. */
  #frameFlat({ offset, lookOffset }: Settings): number {
    const { view } = this
    this.#shift.copy(lookOffset)
    if (!this.#step.copy(offset).equals(FollowCamera.fields.offset.initial as Vec3)) this.#shift.add(offset)
    const { x: width, y: height } = lensOf(view).flat.measure(this.entity, this.#span)
    // A rolled view reaches further along the world's axes.
    const at = view.world.entities.indexOf(this.entity) * MATRIX_SIZE
    const roll = Math.atan2(view.poses.matrices[at + 1], view.poses.matrices[at]) || 0
    const cos = Math.abs(Math.cos(roll)) / 2
    const sin = Math.abs(Math.sin(roll)) / 2
    this.#reach.set(width * cos + height * sin, width * sin + height * cos, 0)
    return Math.max(width, height)
  }

  /** Drags the goal along by the edges of the dead zone, as far as the bounds let it. */
  #moveGoal({ deadZone }: Settings, mustCentre: boolean): void {
    const { clamp } = MathUtils
    const { x, y, z } = this.#leap.addVectors(this.targetPosition, this.#shift)
    const goal = mustCentre ? this.#goal.set(x, y, z) : this.#goal
    goal.x = clamp(goal.x, x - deadZone.x / 2, x + deadZone.x / 2)
    goal.y = clamp(goal.y, y - deadZone.y / 2, y + deadZone.y / 2)
    goal.z = this.#wasFlat ? 0 : clamp(goal.z, z - deadZone.z / 2, z + deadZone.z / 2)
    this.#confine(goal)
  }

  #swing({ offset, lookOffset }: Settings, seconds: number): void {
    const lag = this.#lag
    const arm = this.#step.subVectors(offset, lookOffset)
    const steadiness = MathUtils.smoothstep(Math.abs(this.arm.setFromVector(arm).pitch), STEEP, OVERHEAD)
    this.focus.addVectors(this.#goal, lookOffset).addScaledVector(lag, steadiness)
    this.arm.setFromVector(arm.addScaledVector(lag, 1 - steadiness))
    this.place(seconds)
  }

  /**
   * Solves lag' = -lag / damping - velocity over a frame, given in dampings. The usual lerp takes the target to have
   * stood at its new place all frame, which makes the lag depend on each frame's length, and that shows as jitter.
   */
  #trail(time: number): void {
    const lag = this.#lag
    const closed = -Math.expm1(-time)
    lag.multiplyScalar(1 - closed).addScaledVector(this.#step, time > 0 ? -closed / time : -1)
    if (this.#step.lengthSq() === 0 && lag.lengthSq() < AT_REST * AT_REST) lag.set(0, 0, 0)
  }
}
