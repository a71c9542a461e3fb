import { invertMatrix } from '../../base/math/matrix.js'
import { MATRIX_SIZE, ONLY_POSITION, type Columns } from '../../engine.js'
import type { Store } from '../../kernel/ecs/store.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import { CharacterBody } from './bodies.js'
import type { Mask } from './collider.js'
import type { Layers } from './layers.js'
import type { PlacedCollider } from './space.js'

/** What both spaces do alike with a `CharacterBody`. Rows are entity indices. */
export class Characters {
  readonly store: Store
  readonly columns: Columns<(typeof CharacterBody)['schema']>
  readonly #position: readonly Float64Array[]
  readonly #toParent = new Float64Array(MATRIX_SIZE)
  readonly #step = new Float64Array(3)
  readonly #maskIds = new WeakMap<object, number>()

  constructor(
    private readonly world: WorldInternals,
    private readonly layers: Layers,
  ) {
    this.store = world.registry.store(CharacterBody)
    this.columns = this.store.columns as Characters['columns']
    this.#position = world.registry.base.table.numbers('position')
  }

  /** The id of the mask that stops one of a character's colliders. */
  blockingMask({ body, mask }: PlacedCollider): number {
    return this.blockingMaskOf(body.index, mask)
  }

  /** The same, from the id of the collider's own mask. */
  blockingMaskOf(index: number, mask: number): number {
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
    this.store.changes.mark(index)
  }

  /** Moves an entity by a step in world space, whatever its parent. */
  translate(index: number, x: number, y: number, z: number): void {
    const step = this.#step
    step[0] = x
    step[1] = y
    step[2] = z
    this.translateBy(index, step)
  }

  /** The same, for hot loops: a call would box three numbers. */
  translateBy(index: number, step: Float64Array): void {
    const x = step[0]
    const y = step[1]
    const z = step[2]
    if (x === 0 && y === 0 && z === 0) return
    const { hierarchy, poses, registry } = this.world
    const position = this.#position
    const parent = hierarchy.parent(index)
    if (parent < 0) {
      position[0][index] += x
      position[1][index] += y
      position[2][index] += z
    } else {
      const m = poses.worldMatrix(parent, this.#toParent)
      if (!invertMatrix(m)) return
      for (let axis = 0; axis < 3; axis++) position[axis][index] += m[axis] * x + m[3 + axis] * y + m[6 + axis] * z
    }
    registry.base.changes.mark(index, ONLY_POSITION)
  }
}
