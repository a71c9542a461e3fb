import { FollowCamera, type WorldObserver } from '#core'
import type { Frame } from '../../bindings/index.js'
import type { Drawer, View } from '../../engine.js'
import { FollowRig } from './follow-rig.js'
import { RigList } from './rig-list.js'

/** Moves every `FollowCamera`, active or not, to follow the position at which its target is drawn. */
export class FollowCameraController implements Drawer, WorldObserver {
  isBusy = false
  readonly #rigs: RigList<FollowRig>
  readonly #stopObserving: () => void

  constructor(private readonly view: View) {
    this.#rigs = new RigList(view, FollowCamera, (entity, wasOnScreen) => new FollowRig(view, entity, wasOnScreen))
    this.#stopObserving = view.world.observe(this, { name: FollowCamera.name })
  }

  /** `world.teleported` holds one tick's teleports, and a frame may run several ticks. */
  tickWillStart(): void {
    const { all } = this.#rigs
    for (let i = 0; i < all.length; i++) all[i].noteTeleport()
  }

  restored(): void {
    for (const rig of this.#rigs.all) rig.noteRestore()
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
    this.#rigs.noteActiveCameras()
  }

  dispose(): void {
    this.#stopObserving()
  }
}
