import type { RigidBody as RapierBody, World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import { lengthOf, minus, scaled, type Entity, type Vec3 } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { PlacedCollider, RayHit, Space } from '../shared/space.js'
import { vector, ZERO } from '../shared/vectors.js'
import type { Chassis, VehicleBackEnd } from '../vehicles/vehicle-back-end.js'
import type { RigidBodies } from './rigid-bodies.js'
import type { Shapes3D } from './shapes-3d.js'

/** The most that a wheel speeds up what it is on, in units per second squared. More would fire a pebble away. */
const MAX_PRESS = 50

/** Gives vehicles their bodies and rays. Forces last for one step, so that Rapier's snapshot never holds any. */
export class Vehicles3D implements VehicleBackEnd {
  readonly #pushed: RapierBody[] = []

  constructor(
    private readonly physics: PhysicsContext,
    private readonly rapier: RapierWorld,
    private readonly rigids: RigidBodies,
    private readonly shapes: Shapes3D,
    private readonly raycast: Space['raycast'],
  ) {}

  chassisOf(entity: Entity): Chassis | undefined {
    const body = this.rigids.byEntity.get(entity)?.rapierBody
    if (!body) return undefined
    const { m11, m12, m13, m22, m23, m33 } = body.effectiveWorldInvInertia()
    return {
      mass: body.mass(),
      centre: body.worldCom(),
      quaternion: body.rotation(),
      velocity: body.linvel(),
      angularVelocity: body.angvel(),
      gravity: scaled(this.rapier.gravity, body.gravityScale()),
      isAsleep: body.isSleeping(),
      spinFrom: ({ x, y, z }) =>
        vector(m11 * x + m12 * y + m13 * z, m12 * x + m22 * y + m23 * z, m13 * x + m23 * y + m33 * z),
    }
  }

  findGround(chassis: Entity, origin: Vec3, direction: Vec3, distance: number): RayHit | undefined {
    const { colliders, joints } = this.physics
    const { blockedBy, shapes } = this.rigids.byEntity.get(chassis)!
    const accepts = ({ body, layerId }: PlacedCollider): boolean =>
      body.entity !== chassis &&
      body.kind !== 'area' &&
      body.kind !== 'character' &&
      colliders.layers.covers(blockedBy ?? shapes[0].collider.maskId, layerId) &&
      !joints?.separates(chassis, body.entity)
    return Number.isFinite(lengthOf(origin)) ? this.raycast(origin, direction, distance, { accepts }) : undefined
  }

  velocityAt(collider: Entity, point: Vec3, dt: number): Vec3 {
    const shape = this.shapes.of(collider)
    if (shape?.rigid?.rapierBody) return shape.rigid.rapierBody.velocityAtPoint(point)
    if (!shape?.kinematicBody || !shape.lastPosition || shape.hasJumped) return ZERO
    return scaled(minus(shape.position, shape.lastPosition), 1 / dt)
  }

  push(chassis: Entity, force: Vec3, torque: Vec3, wakes: boolean): void {
    const body = this.rigids.byEntity.get(chassis)!.rapierBody!
    if (wakes) body.wakeUp()
    body.addForce(force, false)
    body.addTorque(torque, false)
    this.#pushed.push(body)
  }

  press(collider: Entity, force: Vec3, point: Vec3): void {
    const body = this.shapes.of(collider)?.rigid?.rapierBody
    if (!body) return
    const share = Math.min(1, (body.mass() * MAX_PRESS) / lengthOf(force))
    body.addForceAtPoint(scaled(force, share), point, body.isSleeping())
    this.#pushed.push(body)
  }

  clearForces(): void {
    for (const body of this.#pushed.splice(0)) {
      body.resetForces(false)
      body.resetTorques(false)
    }
  }
}
