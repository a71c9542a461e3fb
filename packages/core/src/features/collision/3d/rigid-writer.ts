import { ActiveHooks, type RigidBody as RapierBody } from '@dimforge/rapier3d-deterministic-compat'
import type { Vec3 } from '../../../engine.js'
import { rigidSchema } from '../shared/body-schemas.js'
import { isSame } from '../shared/is-same.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import {
  AXES,
  cross,
  formatVector,
  isZero,
  lengthOf,
  minus,
  plus,
  readVector,
  vector,
  writeVector,
  ZERO,
} from '../shared/vectors.js'
import { MAX_COORDINATE } from './geometry-3d.js'
import { evenOutInertia } from './inertia.js'
import type { RigidBodyState, RigidColumns, RigidStore } from './rigid-body-state.js'

type NumberField = 'mass' | 'friction' | 'restitution' | 'linearDamping' | 'angularDamping' | 'gravityScale'

const MAX_SETTING = 1e18

/** Checks what the game wrote to a `RigidBody`, and tells Rapier. */
export class RigidWriter {
  /** Where `blockedBy` is among a body's `settings`. */
  readonly blockedBySetting: number
  readonly #settings: readonly ArrayLike<unknown>[]

  constructor(
    private readonly physics: PhysicsContext,
    private readonly store: RigidStore,
    private readonly columns: RigidColumns,
  ) {
    const { fields } = physics.definitions.RigidBody
    const names = (Object.keys(fields) as (keyof RigidColumns)[]).filter((name) => !fields[name].axes)
    this.#settings = names.map((name) => columns[name] as ArrayLike<unknown>)
    this.blockedBySetting = this.#settings.indexOf(columns.blockedBy)
  }

  write(rigid: RigidBodyState, rapierBody: RapierBody): void {
    const { index, settings } = rigid
    if (this.#settings.some((column, i) => !isSame(column[index], settings[i]))) this.#writeSettings(rigid, rapierBody)
    const velocity = unlocked(this.#checkedVector(rigid, 'velocity'), this.columns.lockPosition[index])
    const spin = unlocked(this.#checkedVector(rigid, 'angularVelocity'), this.columns.lockRotation[index])
    if (!isZero(minus(velocity, rapierBody.linvel()))) rapierBody.setLinvel(velocity, true)
    if (!isZero(minus(spin, rapierBody.angvel()))) rapierBody.setAngvel(spin, true)
    this.#writeTorque(rigid, rapierBody)
  }

  #writeSettings(rigid: RigidBodyState, rapierBody: RapierBody): void {
    const { columns } = this
    const { index, shapes } = rigid
    const mass = this.#checked(rigid, 'mass', 1e-9)
    const friction = this.#checked(rigid, 'friction', 0)
    const restitution = this.#checked(rigid, 'restitution', 0)
    const volume = shapes.reduce((sum, shape) => sum + shape.rapierCollider!.volume(), 0)
    const blockedBy = columns.blockedBy[index]
    rigid.blockedBy = blockedBy === null ? undefined : this.physics.colliders.layers.maskId(blockedBy)
    for (const shape of shapes) {
      const collider = shape.rapierCollider!
      collider.setMass((mass * collider.volume()) / volume)
      collider.setFriction(friction)
      collider.setRestitution(restitution)
      // The filter is a call from Rapier for each pair, so only a body that lets some layer through gets it.
      const needsFilter = (blockedBy ?? shape.collider.values.mask) !== null
      collider.setActiveHooks(needsFilter ? ActiveHooks.FILTER_CONTACT_PAIRS : ActiveHooks.NONE)
      // Rapier keeps the old friction of a resting contact unless something like its groups changes, so change them and
      // back.
      const groups = collider.solverGroups()
      collider.setSolverGroups(0)
      collider.setSolverGroups(groups)
    }
    rapierBody.setLinearDamping(this.#checked(rigid, 'linearDamping', 0))
    rapierBody.setAngularDamping(this.#checked(rigid, 'angularDamping', 0))
    rapierBody.setGravityScale(this.#checked(rigid, 'gravityScale', -MAX_SETTING), true)
    rapierBody.setEnabledTranslations(...freeAxes(columns.lockPosition[index]), true)
    rapierBody.setEnabledRotations(...freeAxes(columns.lockRotation[index]), true)
    rapierBody.enableCcd(columns.swept[index] !== 0)
    rapierBody.setAdditionalMass(0, false)
    // Rapier would do this in its next step, which is too late for this tick's impulses.
    rapierBody.recomputeMassPropertiesFromColliders()
    evenOutInertia(rapierBody, columns.lockRotation[index])
    rapierBody.wakeUp()
    rigid.settings = this.#settings.map((column) => column[index])
  }

  #writeTorque(rigid: RigidBodyState, rapierBody: RapierBody): void {
    const { world, definitions } = this.physics
    const pending = world.service(definitions.Torques).take(rigid.entity)
    if (!pending) return
    const torque = plus(pending.torque, cross(minus(rapierBody.translation(), rapierBody.worldCom()), pending.impulse))
    if (this.#accepts(rigid, 'torque', torque)) rapierBody.applyTorqueImpulse(torque, true)
  }

  #checked({ entity, index }: RigidBodyState, name: NumberField, least: number): number {
    const value = this.columns[name][index]
    if (value >= least && value <= MAX_SETTING) return value
    const initial = rigidSchema[name]
    this.columns[name][index] = initial
    this.store.markChanged(index)
    const expected = least > 0 ? 'a number above 0' : least === 0 ? 'a number from 0 up' : 'a finite number'
    this.physics.report(entity, `had the ${name} ${value}, and now has ${initial}. Give ${expected}.`, 'RigidBody')
    return initial
  }

  #checkedVector(rigid: RigidBodyState, name: 'velocity' | 'angularVelocity'): Vec3 {
    const value = readVector(this.columns[name], rigid.index)
    if (this.#accepts(rigid, name, value)) return value
    writeVector(this.columns[name], rigid.index, ZERO)
    this.store.markChanged(rigid.index)
    return ZERO
  }

  #accepts({ entity }: RigidBodyState, name: string, value: Vec3): boolean {
    if (lengthOf(value) < MAX_COORDINATE) return true
    this.physics.report(
      entity,
      `had the ${name} ${formatVector(value)}, now zero. Look for a division by zero.`,
      'RigidBody',
    )
    return false
  }
}

function freeAxes(locked: string): [boolean, boolean, boolean] {
  return [!locked.includes('x'), !locked.includes('y'), !locked.includes('z')]
}

/** Rapier's locks stop forces, but not a velocity that is set. */
function unlocked(value: Vec3, locked: string): Vec3 {
  const [x, y, z] = AXES.map((axis) => (locked.includes(axis) ? 0 : value[axis]))
  return vector(x, y, z)
}
