import { MATRIX_SIZE, NO_TURN, turnProduct, unitTurn, type Quat, type World } from '../../../engine.js'
import type { Ancestry } from './ancestry.js'
import { InheritedValues } from './inherited-values.js'
import type { PhysicsContext } from './physics-context.js'

/** What rigid bodies and their colliders take from their ancestors, by entity index. `Ancestry.reset` clears it. */
export class BodyFrames {
  readonly world: World
  readonly ancestry: Ancestry
  readonly #inBody: InheritedValues
  readonly #quaternions: InheritedValues
  readonly #rigidCounts: InheritedValues
  readonly #matrix = new Float64Array(MATRIX_SIZE)

  constructor(physics: PhysicsContext) {
    const { ancestry } = physics.colliders
    const rigids = physics.rowsOf(physics.definitions.RigidBody)
    this.world = physics.world
    this.ancestry = ancestry
    this.#inBody = ancestry.matrices(ancestry.hasBody)
    this.#quaternions = new InheritedValues(ancestry, 4, (index, values, at, above) => {
      const { x, y, z, w } = turnProduct(above < 0 ? NO_TURN : quaternionAt(values, above), this.#ownQuaternion(index))
      values.set([x, y, z, w], at)
    })
    this.#rigidCounts = new InheritedValues(ancestry, 1, (index, values, at, above) => {
      values[at] = Number(rigids.has(index)) + (above < 0 ? 0 : values[above])
    })
  }

  /** The result is lent until the next call. */
  worldMatrix(index: number): Float64Array {
    return this.ancestry.worldMatrix(index, this.#matrix)
  }

  /** An entity's matrix relative to the nearest body above it. The result is lent until the next call. */
  matrixInBody(index: number): Float64Array {
    const at = this.#inBody.offsetOf(index)
    for (let i = 0; i < MATRIX_SIZE; i++) this.#matrix[i] = this.#inBody.values[at + i]
    return this.#matrix
  }

  /** An entity's rotation in world space: the product of its own and its ancestors', ignoring their scales. */
  worldQuaternion(index: number): Quat {
    const parent = this.world.hierarchy.parent(index)
    const above = parent < 0 ? -1 : this.#quaternions.offsetOf(parent)
    return turnProduct(above < 0 ? NO_TURN : quaternionAt(this.#quaternions.values, above), this.#ownQuaternion(index))
  }

  /** How many of an entity's ancestors have a `RigidBody`. */
  rigidsAbove(index: number): number {
    return this.#rigidCounts.above(index, 0)
  }

  #ownQuaternion(index: number): Quat {
    const { poses } = this.world
    const [, , , x, y, z, w] = poses.columns
    poses.refreshQuaternion(index)
    return unitTurn({ x: x[index], y: y[index], z: z[index], w: w[index] })
  }
}

function quaternionAt(values: Float64Array, at: number): Quat {
  return { x: values[at], y: values[at + 1], z: values[at + 2], w: values[at + 3] }
}
