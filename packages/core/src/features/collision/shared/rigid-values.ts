import { lengthOf, type Columns, type ComponentStore, type Entity, type Vec3 } from '../../../engine.js'
import { rigidSchema } from './body-schemas.js'
import { isSame } from './is-same.js'
import type { PhysicsContext } from './physics-context.js'
import { AXES, formatVector, readVector, vector, writeVector, ZERO } from './vectors.js'

type NumberField = keyof typeof LEAST

const MAX_SETTING = 1e18
const MAX_LENGTH = 1e9

const LEAST = { mass: 1e-9, friction: 0, restitution: 0, linearDamping: 0, angularDamping: 0, gravityScale: -1e18 }

/** The entity of a rigid body, and its index. */
interface Row {
  readonly entity: Entity
  readonly index: number
}

/** Reads what the game wrote to a `RigidBody`, for either back end. A value that cannot be is reported and reset. */
export class RigidValues {
  readonly store: ComponentStore<typeof rigidSchema>
  readonly columns: Columns<typeof rigidSchema>
  /** The columns of the fields that are no vectors, in the order of the schema. */
  readonly #settings: readonly ArrayLike<unknown>[]

  constructor(private readonly physics: PhysicsContext) {
    const { RigidBody } = physics.definitions
    this.store = physics.world.store(RigidBody)
    this.columns = this.store.columns
    const names = (Object.keys(RigidBody.fields) as (keyof typeof rigidSchema)[]).filter(
      (name) => !RigidBody.fields[name].axes,
    )
    this.#settings = names.map((name) => this.columns[name] as ArrayLike<unknown>)
  }

  /** The values of a body's fields, vectors aside. */
  settingsAt(index: number): unknown[] {
    return this.#settings.map((column) => column[index])
  }

  /** Whether a body still has the values that `settingsAt` gave. */
  hasSettings(index: number, settings: readonly unknown[]): boolean {
    const columns = this.#settings
    for (let i = 0; i < columns.length; i++) if (!isSame(columns[i][index], settings[i])) return false
    return true
  }

  /** The id of the `blockedBy` mask among some settings, or `undefined` where each collider's own mask applies. */
  blockedBy(settings: readonly unknown[]): number | undefined {
    const mask = settings[this.#settings.indexOf(this.columns.blockedBy)] as string[] | null | undefined
    return mask == null ? undefined : this.physics.colliders.layers.maskId(mask)
  }

  number({ entity, index }: Row, name: NumberField): number {
    const value = this.columns[name][index]
    const least = LEAST[name]
    if (value >= least && value <= MAX_SETTING) return value
    const initial = rigidSchema[name]
    this.columns[name][index] = initial
    this.store.markChanged(index)
    const expected = least > 0 ? 'a number above 0' : least === 0 ? 'a number from 0 up' : 'a finite number'
    this.physics.report(entity, `had the ${name} ${value}, and now has ${initial}. Give ${expected}.`, 'RigidBody')
    return initial
  }

  /** It leaves out the locked axes, since Rapier's locks stop forces, but not a velocity that is set. */
  velocity(row: Row, name: 'velocity' | 'angularVelocity'): Vec3 {
    const { columns } = this
    const value = readVector(columns[name], row.index)
    if (!this.accepts(row, name, value)) {
      writeVector(columns[name], row.index, ZERO)
      this.store.markChanged(row.index)
      return ZERO
    }
    const locked = (name === 'velocity' ? columns.lockPosition : columns.lockRotation)[row.index]
    if (locked === 'none') return value
    const [x, y, z] = AXES.map((axis) => (locked.includes(axis) ? 0 : value[axis]))
    return vector(x, y, z)
  }

  accepts({ entity }: Row, name: string, value: Vec3): boolean {
    if (lengthOf(value) < MAX_LENGTH) return true
    const problem = `had the ${name} ${formatVector(value)}, now zero. Look for a division by zero.`
    this.physics.report(entity, problem, 'RigidBody')
    return false
  }
}
