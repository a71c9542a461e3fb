import { Group, type Object3D } from 'three'
import type { EntityHandle } from '../entity/entity-handle.js'
import type { DrawnPoses } from './drawn-poses.js'
import { Frames } from './frames.js'

/** Carries the three.js objects inside an `<Entity>`. It is in the scene only while it has some. */
export class Follower extends Group {
  #host: Object3D | undefined
  #isPlaced = false

  constructor(readonly handle: EntityHandle) {
    super()
    this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false
    this.addEventListener('childadded', this.#relink)
    this.addEventListener('childremoved', this.#relink)
  }

  /** For fiber's `attach` prop, which leaves the linking to us. */
  readonly attachTo = (host: Object3D): (() => void) => {
    this.#host = host
    this.#relink()
    return () => {
      this.#host = undefined
      this.#relink()
    }
  }

  follow(poses: DrawnPoses): void {
    const { index, isAlive } = this.handle
    this.visible = isAlive && !poses.isHidden(index)
    if (!isAlive || (this.#isPlaced && !poses.moved.has(index))) return
    this.#isPlaced = true
    poses.copyMatrix(index, this.matrixWorld.elements)
    this.matrixWorldNeedsUpdate = true
  }

  readonly #relink = (): void => {
    const host = this.children.length > 0 ? this.#host : undefined
    if ((host ?? null) === this.parent) return
    const { followers } = this.handle.world.service(Frames)
    this.#isPlaced = false
    if (host) {
      followers.add(this)
      host.add(this)
    } else {
      followers.delete(this)
      this.removeFromParent()
    }
  }
}
