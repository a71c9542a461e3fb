import { Group, type Object3D } from 'three'
import type { Entity, World } from '#core'
import type { DrawnPoses } from './drawn-poses.js'
import { Frames } from './frames.js'

/** The entity that a `Follower` follows. A restore can make it another. */
interface FollowedEntity {
  readonly world: World
  readonly entity: Entity
  readonly index: number
  readonly isAlive: boolean
}

/** Carries the three.js objects inside an `<Entity>`. It is in the scene only while it has some. */
export class Follower extends Group {
  #host: Object3D | undefined
  #isPlaced = false

  constructor(readonly owner: FollowedEntity) {
    super()
    this.matrixAutoUpdate = false
    this.matrixWorldAutoUpdate = false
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
    const { index, isAlive } = this.owner
    this.showAsIn(poses)
    if (!isAlive || (this.#isPlaced && !poses.hasMoved(index))) return
    this.#isPlaced = true
    poses.copyMatrix(index, this.matrixWorld.elements)
    this.matrixWorldNeedsUpdate = true
  }

  /** Shows or hides it as a view does its entity. */
  showAsIn(poses: DrawnPoses): void {
    this.visible = this.owner.isAlive && !poses.isHidden(this.owner.index)
  }

  readonly #relink = (): void => {
    const host = this.children.length > 0 ? this.#host : undefined
    if ((host ?? null) === this.parent) return
    const { followers } = this.owner.world.service(Frames)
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
