import type { Object3D } from 'three'
import { DEFAULT_LAYER } from '#core'
import { Follower } from '../view/follower.js'
import { Frames } from '../view/frames.js'
import type { ViewInternals } from '../view/view-internals.js'

/**
 * The game's own three.js objects exist once, in the host's scene, and all views share them. From `enter` to `leave`, that
 * scene shows just those that one view sees. What is inside an `<Entity>` is on its layer, and the rest on the default one.
 */
export class SceneSwitch {
  /** How many `enter`s await their `leave`. */
  #depth = 0
  readonly #hidden: Object3D[] = []

  constructor(private readonly view: ViewInternals) {}

  enter(): void {
    this.#depth++
    if (this.#depth > 1) return
    const { view } = this
    const { main } = view
    if (view !== main) {
      this.#hide(main.root)
      for (const follower of view.world.service(Frames).followers) follower.showAsIn(view.poses)
    }
    if (!view.settings.layers.includes(DEFAULT_LAYER)) this.#hideLooseObjects(hostSceneOf(main))
  }

  leave(): void {
    this.#depth--
    if (this.#depth > 0) return
    const { view } = this
    while (this.#hidden.length > 0) this.#hidden.pop()!.visible = true
    if (view !== view.main)
      for (const follower of view.world.service(Frames).followers) follower.showAsIn(view.main.poses)
  }

  #hide(object: Object3D): void {
    if (object.visible) this.#hidden.push(object)
    object.visible = false
  }

  /** Hides the children that hold nothing of any entity's, and says whether one is left that does. */
  #hideLooseObjects(parent: Object3D): boolean {
    let holdsEntities = false
    for (let i = 0; i < parent.children.length; i++) {
      const child = parent.children[i]
      if (!child.visible) continue
      if (child instanceof Follower || child === this.view.root || this.#hideLooseObjects(child)) holdsEntities = true
      else this.#hide(child)
    }
    return holdsEntities
  }
}

/** The scene that the host renders. A view that is in a fiber portal may have been given only a part of it. */
export function hostSceneOf(main: ViewInternals): Object3D {
  let object: Object3D = main.scene
  while (!('isScene' in object) && object.parent) object = object.parent
  return object
}
