import type { Entity } from '../../ecs/entities.js'
import { axisOf } from '../../ecs/field-values.js'
import type { Vec3, Vec3Like } from '../../ecs/fields.js'
import type { Values } from '../../ecs/schema.js'
import { PlaysetError } from '../../errors/playset-error.js'
import type { World } from '../../world/world-api.js'
import { internalsOf } from '../../world/world.js'
import { CharacterBody, RigidBody } from '../bodies.js'

/**
 * Kicks a rigid body, in newton-seconds and world space. Its `velocity` changes at once. With a `point`, in world space,
 * the next physics phase also sets it turning.
 */
export function applyImpulse(world: World, entity: Entity, impulse: Vec3Like, point?: Vec3Like): void {
  const body = rigidBodyOf(world, entity)
  const push = checked(world, entity, 'impulse', impulse)
  const at = point === undefined ? undefined : checked(world, entity, 'point', point)
  // A mass that cannot be is reported by the physics phase.
  addTo(body.velocity, push, body.mass > 0 ? 1 / body.mass : 1)
  if (!at) return
  const origin = world.worldPosition(entity)
  const [x, y, z] = [at.x - origin.x, at.y - origin.y, at.z - origin.z]
  addTo(body.pendingTorque, { x: y * push.z - z * push.y, y: z * push.x - x * push.z, z: x * push.y - y * push.x })
  addTo(body.pendingImpulse, push)
}

/** Sets a rigid body turning in the next physics phase, in newton-metre-seconds about each world axis. */
export function applyTorqueImpulse(world: World, entity: Entity, torque: Vec3Like): void {
  addTo(rigidBodyOf(world, entity).pendingTorque, checked(world, entity, 'torque', torque))
}

function rigidBodyOf(world: World, entity: Entity): Values<(typeof RigidBody)['schema']> {
  if (!world.has(entity, CharacterBody) || world.has(entity, RigidBody)) return world.get(entity, RigidBody)
  const message = `Impulses move only a RigidBody, and ${internalsOf(world).describe(entity)} is a character. Add to its velocity.`
  throw new PlaysetError('INVALID_BODY', message, { entity })
}

function addTo(sum: Vec3, { x, y, z }: Vec3, times: number = 1): void {
  sum.x += x * times
  sum.y += y * times
  sum.z += z * times
}

function checked(world: World, entity: Entity, name: string, given: Vec3Like): Vec3 {
  const [x, y, z] = ['x', 'y', 'z'].map((axis, i) => (axisOf(given ?? NaN, axis, i) as number | undefined) ?? 0)
  if (Number.isFinite(x + y + z)) return { x, y, z }
  const message = `The ${name} for ${internalsOf(world).describe(entity)} is (${x}, ${y}, ${z}). Give [x, y, z] as finite numbers.`
  throw new PlaysetError('INVALID_BODY', message, { entity })
}
