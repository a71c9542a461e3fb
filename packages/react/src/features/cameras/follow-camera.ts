import { FollowCamera, type WorldObserver } from '#core'
import type { Frame } from '../../bindings/index.js'
import type { Drawer, View } from '../../engine.js'
import { FollowRig } from './follow-rig.js'
import { Rigs } from './rigs.js'

/** Moves every `FollowCamera`, drawing or not, after where its target is drawn. */
export class FollowCameraController implements Drawer, WorldObserver {
  isBusy = false
  readonly #rigs: Rigs<FollowRig>
  readonly #stopObserving: () => void

  constructor(private readonly view: View) {
    this.#rigs = new Rigs(view, FollowCamera, (entity, isSeen) => new FollowRig(view, entity, isSeen))
    this.#stopObserving = view.world.observe(this)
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
