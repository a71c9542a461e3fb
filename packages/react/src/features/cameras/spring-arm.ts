import { Vector3 } from 'three'
import type { ThirdPersonCamera, Values } from '#core'
import type { View } from '../../engine.js'
import type { Arm } from './arm.js'
import { Obstacles } from './obstacles.js'
import type { Rig } from './rig.js'
import { approach, shareKept } from './steered-rig.js'

type Settings = Values<typeof ThirdPersonCamera.schema>

/** How much further than its radius the pivot stays under a roof, in radii, which leaves room to look down from. */
const HEADROOM = 1.5

/**
 * Fits a camera arm among walls. A ball goes from inside the target to the pivot, and from there straight to the camera,
 * so the camera is always clear of walls and sees the pivot. What a wall takes from the arm, it takes at once, and the arm
 * gets it back gradually.
 */
export class SpringArm {
  isBusy = false
  readonly #obstacles: Obstacles
  /** The shares of their full lengths that are shown: of the way to the pivot, of the arm, and of the two with the shoulder. */
  #rise = 1
  #length = 1
  #reach = 1
  /** The shoulder that is shown, in units. NaN takes the one that is wanted. */
  #shoulder = NaN
  #kept = 0
  readonly #pivot = new Vector3()
  readonly #back = new Vector3()
  readonly #right = new Vector3()
  readonly #way = new Vector3()

  constructor(view: View) {
    this.#obstacles = new Obstacles(view)
  }

  /** Forgets the walls. With `easesShoulder`, the shoulder grows from nothing. */
  reset(easesShoulder: boolean): void {
    this.#rise = 1
    this.#length = 1
    this.#reach = 1
    this.#shoulder = easesShoulder ? 0 : NaN
  }

  /** Sets `out` to the camera's position. `nearRadius` is the least room that the camera needs. */
  fit(rig: Rig, arm: Arm, settings: Settings, nearRadius: number, seconds: number, out: Vector3): void {
    const obstacles = this.#obstacles
    const way = this.#way
    this.isBusy = false
    this.#kept = shareKept(seconds, settings.returnDamping)
    if (Number.isNaN(this.#shoulder)) this.#shoulder = settings.shoulder
    const back = arm.toVector(this.#back)
    const right = this.#right.set(Math.cos(arm.yaw), 0, -Math.sin(arm.yaw))

    const radius = Math.max(settings.radius, nearRadius)
    const pivot = obstacles.centerOf(rig.target, rig.targetPosition, this.#pivot)
    const side = Math.max(Math.abs(this.#shoulder), Math.abs(settings.shoulder))
    const width = pivot.distanceTo(rig.focus) + side + radius * (2 + HEADROOM)
    obstacles.gather(rig.target, settings.mask, rig.focus, back, width)
    obstacles.makeRoom(pivot, radius, nearRadius)
    this.#raise(pivot, rig.focus, radius * HEADROOM)

    this.#length = this.#follow(this.#length, obstacles.freeShare(pivot, back))
    back.multiplyScalar(this.#length)
    // Along a wall the shoulder gives way first, so that the camera keeps its distance.
    const { shoulder } = settings
    const share = shoulder === 0 ? 1 : obstacles.freeShare(pivot, way.copy(back).addScaledVector(right, shoulder))
    const free = shoulder * share
    const isInWall = share < 1 && this.#shoulder / shoulder > share
    this.#shoulder = isInWall ? free : approach(this.#shoulder, free, this.#kept)
    this.isBusy ||= this.#shoulder !== free
    way.copy(back).addScaledVector(right, this.#shoulder)
    this.#reach = this.#follow(this.#reach, obstacles.freeShare(pivot, way))
    out.copy(pivot).addScaledVector(way, this.#reach)
  }

  /** Moves the pivot from inside the target towards the focus. */
  #raise(pivot: Vector3, focus: Vector3, headroom: number): void {
    const way = this.#way.subVectors(focus, pivot)
    const length = way.length()
    if (length === 0) return
    const probed = length + (way.y > 0 ? headroom : 0)
    const free = this.#obstacles.freeShare(pivot, way.setLength(probed))
    this.#rise = this.#follow(this.#rise, Math.max(0, 1 - ((1 - free) * probed) / length))
    pivot.lerp(focus, this.#rise)
  }

  #follow(shown: number, free: number): number {
    const next = free < shown ? free : approach(shown, free, this.#kept)
    this.isBusy ||= next !== free
    return next
  }
}
