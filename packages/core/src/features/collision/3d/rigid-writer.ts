import { ActiveHooks, type RigidBody as RapierBody } from '@dimforge/rapier3d-deterministic-compat'
import { cross, minus, plus } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { RigidValues } from '../shared/rigid-values.js'
import { isZero } from '../shared/vectors.js'
import { evenOutInertia } from './inertia.js'
import type { RigidBodyState } from './rigid-body-state.js'

/** Tells Rapier what the game wrote to a `RigidBody`. */
export class RigidWriter {
  readonly values: RigidValues

  constructor(private readonly physics: PhysicsContext) {
    this.values = new RigidValues(physics)
  }

  write(rigid: RigidBodyState, rapierBody: RapierBody): void {
    const { values } = this
    if (!values.hasSettings(rigid.index, rigid.settings)) this.#writeSettings(rigid, rapierBody)
    const velocity = values.velocity(rigid, 'velocity')
    const spin = values.velocity(rigid, 'angularVelocity')
    if (!isZero(minus(velocity, rapierBody.linvel()))) rapierBody.setLinvel(velocity, true)
    if (!isZero(minus(spin, rapierBody.angvel()))) rapierBody.setAngvel(spin, true)
    this.#writeTorque(rigid, rapierBody)
  }

  #writeSettings(rigid: RigidBodyState, rapierBody: RapierBody): void {
    const { values } = this
    const { columns } = values
    const { index, shapes } = rigid
    const mass = values.number(rigid, 'mass')
    const friction = values.number(rigid, 'friction')
    const restitution = values.number(rigid, 'restitution')
    const volume = shapes.reduce((sum, shape) => sum + shape.rapierCollider!.volume(), 0)
    const blockedBy = columns.blockedBy[index]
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
    rapierBody.setLinearDamping(values.number(rigid, 'linearDamping'))
    rapierBody.setAngularDamping(values.number(rigid, 'angularDamping'))
    rapierBody.setGravityScale(values.number(rigid, 'gravityScale'), true)
    rapierBody.setEnabledTranslations(...freeAxes(columns.lockPosition[index]), true)
    rapierBody.setEnabledRotations(...freeAxes(columns.lockRotation[index]), true)
    rapierBody.enableCcd(columns.swept[index] !== 0)
    rapierBody.setAdditionalMass(0, false)
    // Rapier would do this in its next step, which is too late for this tick's impulses.
    rapierBody.recomputeMassPropertiesFromColliders()
    evenOutInertia(rapierBody, columns.lockRotation[index])
    rapierBody.wakeUp()
    rigid.settings = values.settingsAt(index)
    rigid.blockedBy = values.blockedBy(rigid.settings)
  }

  #writeTorque(rigid: RigidBodyState, rapierBody: RapierBody): void {
    const { world, definitions } = this.physics
    const pending = world.service(definitions.Torques).take(rigid.entity)
    if (!pending) return
    const torque = plus(pending.torque, cross(minus(rapierBody.translation(), rapierBody.worldCom()), pending.impulse))
    if (this.values.accepts(rigid, 'torque', torque)) rapierBody.applyTorqueImpulse(torque, true)
  }
}

function freeAxes(locked: string): [boolean, boolean, boolean] {
  return [!locked.includes('x'), !locked.includes('y'), !locked.includes('z')]
}
