import { ActiveHooks, RigidBodyDesc, type World as RapierWorld } from '@dimforge/rapier2d-deterministic-compat'
import { grown, IndexSet, type Changes, type Entity } from '../../../../engine.js'
import { slotOf } from '../../shared/handle-map.js'
import type { PhysicsContext } from '../../shared/physics-context.js'
import { RigidValues } from '../../shared/rigid-values.js'
import type { Body } from '../../shared/space.js'
import { partOf } from '../../shared/vectors.js'
import { ANGLE_TOLERANCE, BodyPoses, turnBetween } from './body-poses.js'
import { byEntity, Rigid2D, type Pose2D } from './rapier-state.js'

/** In units. A parent's matrix rounds a position by less than this. */
const POSITION_TOLERANCE = 1e-9

/** Gives each 2D `RigidBody` a dynamic body in Rapier, and tells that what the game writes. */
export class RigidBodies2D {
  readonly values: RigidValues
  readonly poses: BodyPoses
  readonly byEntity = new Map<Entity, Rigid2D>()
  /** By the slot of a body's handle: that handle, and its entity index plus 1, or 0 where there is no such body. */
  handles: Float64Array = new Float64Array(0)
  indices: Int32Array = new Int32Array(0)
  /** The bodies below another rigid body, whose world pose changes when that one moves. */
  readonly nested = new Set<Rigid2D>()
  /** The entity indices of the bodies whose components have to be compared with Rapier. */
  readonly changed: IndexSet
  readonly changes: Changes
  readonly #numbers = new Float32Array(2)

  constructor(
    private readonly physics: PhysicsContext,
    private readonly rapier: RapierWorld,
    private readonly upAxis: 1 | 2,
  ) {
    const { world, definitions } = physics
    this.values = new RigidValues(physics)
    this.poses = new BodyPoses(physics, upAxis)
    this.changed = new IndexSet(world.capacity)
    this.changes = world.changes(definitions.RigidBody)
  }

  at(index: number): Rigid2D | undefined {
    return this.byEntity.get(this.physics.world.entities.at[index])
  }

  add(rigid: Rigid2D): Rigid2D {
    this.byEntity.set(rigid.entity, rigid)
    const slot = slotOf(rigid.handle)
    this.handles = grown(this.handles, slot + 1)
    this.indices = grown(this.indices, slot + 1)
    this.handles[slot] = rigid.handle
    this.indices[slot] = rigid.index + 1
    return rigid
  }

  /** Makes a body in Rapier, or moves it if the game has put its entity elsewhere. It fills `pose`. */
  place({ entity, index }: Body, pose: Pose2D): Rigid2D {
    const { x, y, angle } = this.poses.read(index, pose)
    const { raw } = this.rapier.bodies
    const numbers = this.#numbers
    const rigid = this.byEntity.get(entity) ?? this.#create(entity, index)
    raw.rbTranslation(rigid.handle, numbers)
    const distance = Math.abs(Math.fround(x) - numbers[0]) + Math.abs(Math.fround(y) - numbers[1])
    if (distance > POSITION_TOLERANCE) raw.rbSetTranslation(rigid.handle, x, y, true)
    if (Math.abs(turnBetween(raw.rbRotation(rigid.handle), angle)) > ANGLE_TOLERANCE) {
      raw.rbSetRotation(rigid.handle, turnBetween(0, angle), true)
    }
    if (this.poses.frames.rigidsAbove(index) > 0) this.nested.add(rigid)
    else this.nested.delete(rigid)
    return rigid
  }

  /** Follows a change of a body's colliders. A body with none left is removed from Rapier. */
  rebuild(rigid: Rigid2D): void {
    if (rigid.shapes.length > 0) {
      rigid.shapes.sort(byEntity)
      rigid.settings = []
      this.changed.add(rigid.index)
      return
    }
    this.rapier.removeRigidBody(this.rapier.bodies.get(rigid.handle)!)
    this.indices[slotOf(rigid.handle)] = 0
    this.byEntity.delete(rigid.entity)
    this.nested.delete(rigid)
    rigid.isRemoved = true
  }

  /** Tells Rapier what the game wrote to the components, oldest body first. */
  applyChanges(): void {
    const { changed } = this
    changed.addAll(this.changes.take())
    if (changed.size === 0) return
    const written: Rigid2D[] = []
    for (let i = 0; i < changed.size; i++) {
      const rigid = this.at(changed.items[i])
      if (rigid) written.push(rigid)
    }
    changed.clear()
    for (const rigid of written.sort(byEntity)) {
      if (!this.values.hasSettings(rigid.index, rigid.settings)) this.#writeSettings(rigid)
      this.#writeVelocities(rigid)
      this.#writeTorque(rigid)
    }
  }

  /** Gives Rapier a body's `load`. Its points keep their velocities, although its centre of mass moves. */
  writeLoad(rigid: Rigid2D): void {
    const body = this.rapier.bodies.get(rigid.handle)!
    const { load } = rigid
    const before = body.worldCom()
    body.setAdditionalMassProperties(load.mass, load, 0, true)
    body.recomputeMassPropertiesFromColliders()
    const after = body.worldCom()
    const { x, y } = body.linvel()
    const spin = body.angvel()
    body.setLinvel({ x: x - spin * (after.y - before.y), y: y + spin * (after.x - before.x) }, true)
    this.#writeGravityScale(rigid)
    this.#renewContacts(rigid)
  }

  #create(entity: Entity, index: number): Rigid2D {
    return this.add(new Rigid2D(entity, index, this.rapier.createRigidBody(RigidBodyDesc.dynamic()).handle))
  }

  #writeSettings(rigid: Rigid2D): void {
    const { values, upAxis } = this
    const { index } = rigid
    const { lockPosition, lockRotation, swept, blockedBy } = values.columns
    const colliders = this.rapier.colliders.raw
    const body = this.rapier.bodies.get(rigid.handle)!
    const parts = rigid.shapes.flatMap((shape) => shape.parts)
    const area = parts.reduce((sum, { handle }) => sum + colliders.coVolume(handle), 0)
    const mass = values.number(rigid, 'mass')
    const friction = values.number(rigid, 'friction')
    const restitution = values.number(rigid, 'restitution')
    for (const { handle, shape } of parts) {
      colliders.coSetMass(handle, (mass * colliders.coVolume(handle)) / area)
      colliders.coSetFriction(handle, friction)
      colliders.coSetRestitution(handle, restitution)
      // The filter is a call from Rapier for each pair, so only a body that lets some layer through gets it.
      const needsFilter = (blockedBy[index] ?? this.physics.colliders.placed[shape.index]!.values.mask) !== null
      colliders.coSetActiveHooks(handle, needsFilter ? ActiveHooks.FILTER_CONTACT_PAIRS : ActiveHooks.NONE)
    }
    const [up, across] = upAxis === 1 ? 'yz' : 'zy'
    body.setLinearDamping(values.number(rigid, 'linearDamping'))
    body.setAngularDamping(values.number(rigid, 'angularDamping'))
    body.setEnabledTranslations(!lockPosition[index].includes('x'), !lockPosition[index].includes(up), true)
    body.lockRotations(lockRotation[index].includes(across), true)
    body.enableCcd(swept[index] !== 0)
    // Rapier would do this in its next step, which is too late for this tick's impulses.
    body.recomputeMassPropertiesFromColliders()
    this.#writeGravityScale(rigid)
    this.#renewContacts(rigid)
    body.wakeUp()
    rigid.settings = values.settingsAt(index)
    rigid.blockedBy = values.blockedBy(rigid.settings)
  }

  /** The characters on a body have their full weight, whatever its `gravityScale`. */
  #writeGravityScale(rigid: Rigid2D): void {
    const mass = this.values.number(rigid, 'mass')
    const scale = this.values.number(rigid, 'gravityScale')
    const load = rigid.load.mass
    this.rapier.bodies.raw.rbSetGravityScale(rigid.handle, (mass * scale + load) / (mass + load), true)
  }

  /** Rapier keeps a resting contact's friction and lever arms unless something like its groups changes. */
  #renewContacts({ shapes }: Rigid2D): void {
    const { raw } = this.rapier.colliders
    for (const { parts } of shapes) {
      for (const { handle } of parts) {
        const groups = raw.coSolverGroups(handle)
        raw.coSetSolverGroups(handle, 0)
        raw.coSetSolverGroups(handle, groups)
      }
    }
  }

  #writeVelocities(rigid: Rigid2D): void {
    const { values, upAxis } = this
    const body = this.rapier.bodies.get(rigid.handle)!
    const velocity = values.velocity(rigid, 'velocity')
    const x = Math.fround(velocity.x)
    const y = Math.fround(partOf(velocity, upAxis))
    const spin = Math.fround(partOf(values.velocity(rigid, 'angularVelocity'), 3 - upAxis) * this.poses.sign)
    const numbers = this.#numbers
    this.rapier.bodies.raw.rbLinvel(rigid.handle, numbers)
    if (x !== numbers[0] || y !== numbers[1]) body.setLinvel({ x, y }, true)
    if (spin !== body.angvel()) body.setAngvel(spin, true)
  }

  #writeTorque(rigid: Rigid2D): void {
    const { world, definitions } = this.physics
    const pending = world.service(definitions.Torques).take(rigid.entity)
    if (!pending || !this.values.accepts(rigid, 'torque', pending.torque)) return
    const body = this.rapier.bodies.get(rigid.handle)!
    const origin = body.translation()
    const centre = body.worldCom()
    const { torque, impulse } = pending
    const aboutOrigin = partOf(torque, 3 - this.upAxis) * this.poses.sign
    const shift = (origin.x - centre.x) * partOf(impulse, this.upAxis) - (origin.y - centre.y) * impulse.x
    body.applyTorqueImpulse(aboutOrigin + shift, true)
  }
}
