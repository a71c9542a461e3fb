// What vehicles need of the 3D space, whose code loads with Rapier. All is in world space.

import type { Entity, Quat, Vec3 } from '../../../engine.js'
import type { RayHit } from '../shared/space.js'

/** A rigid body just before a step. */
export interface Chassis {
  readonly mass: number
  /** Its centre of mass. */
  readonly centre: Vec3
  readonly quaternion: Quat
  readonly velocity: Vec3
  readonly angularVelocity: Vec3
  readonly gravity: Vec3
  readonly isAsleep: boolean
  /** The change of angular velocity that an angular impulse makes. */
  spinFrom(impulse: Vec3): Vec3
}

export interface VehicleBackEnd {
  /** `undefined` for an entity that is no 3D rigid body. */
  chassisOf(entity: Entity): Chassis | undefined
  /** The first thing along a ray that would stop a chassis, characters aside. */
  findGround(chassis: Entity, origin: Vec3, direction: Vec3, distance: number): RayHit | undefined
  /** How fast a point of a collider moves in the coming step. */
  velocityAt(collider: Entity, point: Vec3, dt: number): Vec3
  /** Pushes a chassis throughout the coming step. The torque is about its centre of mass. */
  push(chassis: Entity, force: Vec3, torque: Vec3, wakes: boolean): void
  /** Does the same to a collider that a wheel is on, if that is part of a rigid body. */
  press(collider: Entity, force: Vec3, point: Vec3): void
  /** Ends the pushes, after the step. */
  clearForces(): void
}
