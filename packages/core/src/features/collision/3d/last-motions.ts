import type { Vec3 } from '../../../engine.js'
import { vector, type VectorColumns } from '../shared/vectors.js'
import type { RigidBodyState, RigidColumns } from './rigid-body-state.js'

/**
 * The position and velocities that each rigid body had before the last step that moved it, by entity index. They are
 * read only in the tick of that step, so they are not saved.
 */
export class LastMotions {
  readonly positions: VectorColumns
  readonly velocities: VectorColumns
  readonly spins: VectorColumns
  readonly #position = vector(0, 0, 0)

  constructor(
    capacity: number,
    private readonly columns: RigidColumns,
  ) {
    const make = (): VectorColumns => ({
      x: new Float64Array(capacity),
      y: new Float64Array(capacity),
      z: new Float64Array(capacity),
    })
    this.positions = make()
    this.velocities = make()
    this.spins = make()
  }

  /** Call it before a step's results are written to the components. */
  keepVelocities({ index }: RigidBodyState): void {
    copyRow(this.columns.velocity, this.velocities, index)
    copyRow(this.columns.angularVelocity, this.spins, index)
  }

  /** The same for the position of its origin. */
  keepPosition({ index, poseCopy }: RigidBodyState): void {
    const { x, y, z } = poseCopy.readPosition(this.#position)
    this.positions.x[index] = x
    this.positions.y[index] = y
    this.positions.z[index] = z
  }

  /** The way from where a body is now to where it was. The result is lent until the next call. */
  wayBack({ index, poseCopy }: RigidBodyState): Vec3 {
    const way = poseCopy.readPosition(this.#position)
    way.x = this.positions.x[index] - way.x
    way.y = this.positions.y[index] - way.y
    way.z = this.positions.z[index] - way.z
    return way
  }
}

function copyRow(from: VectorColumns, to: VectorColumns, row: number): void {
  to.x[row] = from.x[row]
  to.y[row] = from.y[row]
  to.z[row] = from.z[row]
}
