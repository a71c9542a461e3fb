import type { Columns, Component, ComponentStore, Vec3, World } from '../../../engine.js'
import type { characterSchema } from './body-schemas.js'
import type { ColliderInfo } from './collider-info.js'
import type { Mask } from './collider-schema.js'
import type { Layers } from './layers.js'

/** A surface faces up if the y of its normal is above this. */
export const UPWARDS = 1e-3

/** In newtons, how hard a character can push a rigid body. */
export const PUSH_FORCE = 600

/** A rigid body carries at most this many times its own mass. More would press it through the ground. */
export const MAX_MASS_RATIO = 20

/** The work on a `CharacterBody` that both spaces share. Rows are entity indices. */
export class Characters {
  readonly store: ComponentStore<typeof characterSchema>
  readonly columns: Columns<typeof characterSchema>
  /** x, y and z of each character's velocity as the step found it, before anything stopped the character. */
  readonly startVelocities: Float64Array
  readonly #step = new Float64Array(3)
  readonly #maskIds = new WeakMap<object, number>()

  constructor(
    private readonly world: World,
    private readonly layers: Layers,
    component: Component<typeof characterSchema>,
  ) {
    this.store = world.store(component)
    this.columns = this.store.columns
    this.startVelocities = new Float64Array(world.capacity * 3)
  }

  startVelocityOf(index: number): Vec3 {
    const { startVelocities } = this
    return { x: startVelocities[index * 3], y: startVelocities[index * 3 + 1], z: startVelocities[index * 3 + 2] }
  }

  /**
   * Whether a character bounces off a surface that faces up, as far as its last tick says. One that was already on such
   * a surface is only pressed against it by gravity, and would tremble for ever.
   */
  isAirborne(index: number): boolean {
    const { onFloor, wallNormal } = this.columns
    return onFloor[index] === 0 && !(wallNormal.y[index] > UPWARDS)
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
