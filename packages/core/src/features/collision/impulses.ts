import {
  axisOf,
  cross,
  minus,
  PlaysetError,
  type Entity,
  type Target,
  type Vec3,
  type Vec3Like,
  type World,
} from '../../engine.js'
import { CharacterBody, RigidBody, Torques } from './components.js'
import { AXES, formatVector, vector, ZERO } from './shared/vectors.js'

/**
 * Kicks a rigid body, in newton-seconds and world space. Its `velocity` changes at once. With a `point`, in world
 * space, the next physics phase also sets it turning. Until then, that turn is part of saves.
 *
 * For a steady force, apply the force times `dt` in each tick. It throws `INVALID_BODY` if the target is no rigid body.
 */
export function applyImpulse(world: World, target: Target, impulse: Vec3Like, point?: Vec3Like): void {
  const entity = rigidBodyAt(world, target)
  const push = checked(world, entity, 'impulse', impulse)
  const at = point === undefined ? undefined : checked(world, entity, 'point', point)
  const { velocity, mass } = world.get(entity, RigidBody)
  // The physics phase reports an invalid mass.
  for (const axis of AXES) velocity[axis] += push[axis] * (mass > 0 ? 1 / mass : 1)
  if (at) world.service(Torques).add(entity, cross(minus(at, world.worldPosition(entity)), push), push)
}

/**
 * Sets a rigid body turning in the next physics phase, in newton-metre-seconds about each world axis. Until then, the
 * turn is part of saves. It throws `INVALID_BODY` if the target is no rigid body.
 */
export function applyTorqueImpulse(world: World, target: Target, torque: Vec3Like): void {
  const entity = rigidBodyAt(world, target)
  world.service(Torques).add(entity, checked(world, entity, 'torque', torque), ZERO)
}

function rigidBodyAt(world: World, target: Target): Entity {
  const entity = world.resolve(target)
  if (entity === undefined) {
    const message = `There is no entity ${JSON.stringify(target)} to give an impulse to. Check world.resolve first.`
    throw new PlaysetError('INVALID_BODY', message)
  }
  if (world.has(entity, RigidBody)) return entity
  const problem = world.has(entity, CharacterBody) ? 'is a character. Add to its velocity.' : 'has none. Add one.'
  const message = `Impulses move only a RigidBody, and ${world.describe(entity)} ${problem}`
  throw new PlaysetError('INVALID_BODY', message, { entity })
}

function checked(world: World, entity: Entity, name: string, given: Vec3Like): Vec3 {
  const [x, y, z] = AXES.map((axis, i) => (axisOf(given ?? NaN, axis, i) as number | undefined) ?? 0)
  const value = vector(x, y, z)
  if (Number.isFinite(x + y + z)) return value
  const message = `The ${name} for ${world.describe(entity)} is ${formatVector(value)}. Give [x, y, z] as finite numbers.`
  throw new PlaysetError('INVALID_BODY', message, { entity })
}
