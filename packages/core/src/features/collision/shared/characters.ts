import type { Columns, Component, ComponentStore, World } from '../../../engine.js'
import type { characterSchema } from './body-schemas.js'
import type { ColliderInfo } from './collider-info.js'
import type { Mask } from './collider-schema.js'
import type { Layers } from './layers.js'

/** The work on a `CharacterBody` that both spaces share. Rows are entity indices. */
export class Characters {
  readonly store: ComponentStore<typeof characterSchema>
  readonly columns: Columns<typeof characterSchema>
  readonly #step = new Float64Array(3)
  readonly #maskIds = new WeakMap<object, number>()

  constructor(
    private readonly world: World,
    private readonly layers: Layers,
    component: Component<typeof characterSchema>,
  ) {
    this.store = world.store(component)
    this.columns = this.store.columns
  }

  /** The id of the mask that stops one of a character's colliders. */
  blockingMaskId({ body, maskId }: ColliderInfo): number {
    return this.blockingMaskIdAt(body.index, maskId)
  }

  /** The same, from the character's entity index and the id of the collider's own mask. */
  blockingMaskIdAt(index: number, mask: number): number {
    const blockedBy: Mask | string = this.columns.blockedBy[index]
    if (blockedBy === null) return mask
    if (typeof blockedBy !== 'object') return this.layers.maskId(blockedBy)
    if (!this.#maskIds.has(blockedBy)) this.#maskIds.set(blockedBy, this.layers.maskId(blockedBy))
    return this.#maskIds.get(blockedBy)!
  }

  /** Starts a character's move with no contacts. */
  clearContacts(index: number): void {
    const { onFloor, onWall, onCeiling, floor, floorNormal, wallNormal, ceilingNormal, dropThrough } = this.columns
    onFloor[index] = onWall[index] = onCeiling[index] = dropThrough[index] = floor[index] = 0
    floorNormal.x[index] = floorNormal.y[index] = floorNormal.z[index] = 0
    wallNormal.x[index] = wallNormal.y[index] = wallNormal.z[index] = 0
    ceilingNormal.x[index] = ceilingNormal.y[index] = ceilingNormal.z[index] = 0
    this.store.markChanged(index)
  }

  /** Moves an entity by a step in world space, whatever its parent. */
  translate(index: number, x: number, y: number, z: number): void {
    const step = this.#step
    step[0] = x
    step[1] = y
    step[2] = z
    this.world.poses.translate(index, step)
  }
}
