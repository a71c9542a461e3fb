import { FollowCamera, observe, type Values, type WorldObserver } from '#core'
import { MathUtils, Vector3 } from 'three'
import type { Drawer } from '../view/drawer.js'
import type { Frame } from '../view/frames.js'
import type { View } from '../view/view.js'
import { Rig } from './rig.js'
import { Rigs } from './rigs.js'
import { isFinitePoint } from './world-pose.js'

type Settings = Values<typeof FollowCamera.schema>

/** A lag shorter than this, in units, has ended. */
const AT_REST = 1e-5

/** Between these pitches, in radians, a camera stops turning after its target: from overhead that would spin the view. */
const STEEP = 1.05
const OVERHEAD = 1.3

function problemWith({ offset, lookOffset, damping }: Settings): string | undefined {
  if (!(damping >= 0 && damping < Infinity)) return `has damping ${damping}. Give 0 or more seconds.`
  if (!isFinitePoint(offset) || !isFinitePoint(lookOffset)) return 'needs finite numbers in offset and lookOffset.'
  return undefined
}

class FollowRig extends Rig {
  isBusy = false
  /** From the target to the point that trails it. */
  readonly #lag = new Vector3()
  readonly #step = new Vector3()
  readonly #reach = new Vector3()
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
    const problem = this.carries(target) ? 'targets itself or its own child. Choose another target.' : undefined
    const previous = this.target
    const step = this.#step.copy(this.targetPosition)
    this.isBusy = false
    if (!this.accepts('FollowCamera', problem ?? problemWith(settings)) || !target || !this.track(target)) return

    const lag = this.#lag
    const reach = this.#reach.subVectors(settings.offset, settings.lookOffset)
    step.subVectors(this.targetPosition, step)
    this.noteTeleport()
    // A leap longer than the arm is taken for a teleport too. The camera cuts with it, and keeps its lag.
    const isCut = target !== previous || this.#wasTeleported || step.lengthSq() > Math.max(1, reach.lengthSq())
    this.#wasTeleported = false
    if (settings.damping === 0) lag.set(0, 0, 0)
    else if (!isCut || step.lengthSq() === 0) this.#trail(seconds / settings.damping)

    const steadiness = MathUtils.smoothstep(Math.abs(this.arm.setFromVector(reach).pitch), STEEP, OVERHEAD)
    this.focus.addVectors(this.targetPosition, settings.lookOffset).addScaledVector(lag, steadiness)
    this.arm.setFromVector(reach.addScaledVector(lag, 1 - steadiness))
    this.place(seconds)
    this.isBusy = this.isEasing || lag.lengthSq() > 0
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

/** Moves every `FollowCamera`, drawing or not, after where its target is drawn. */
export class FollowCameraController implements Drawer, WorldObserver {
  isBusy = false
  readonly #rigs: Rigs<FollowRig>
  readonly #stopObserving: () => void

  constructor(private readonly view: View) {
    this.#rigs = new Rigs(view, FollowCamera, (entity, isSeen) => new FollowRig(view, entity, isSeen))
    this.#stopObserving = observe(view.world, this)
  }

  /** Each tick forgets the teleports before it, and a frame may hold several. */
  tickWillStart(): void {
    const { all } = this.#rigs
    for (let i = 0; i < all.length; i++) all[i].noteTeleport()
  }

  control({ dt }: Frame): void {
    const { all } = this.#rigs
    this.#rigs.update()
    this.isBusy = false
    for (let i = 0; i < all.length; i++) {
      // The target may be a camera that has just moved.
      this.view.poses.update()
      all[i].follow(dt)
      this.isBusy ||= all[i].isBusy
    }
  }

  draw(): void {
    this.#rigs.noteDrawn()
  }

  dispose(): void {
    this.#stopObserving()
  }
}
