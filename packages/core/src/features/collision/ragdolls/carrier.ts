// The entity that a ragdoll stands in for. Its colliders are off meanwhile, and it follows the limbs, so that a camera
// or label stays with the body, and the character gets up where it lay.

import {
  lengthOf,
  minus,
  plus,
  rotated,
  scaled,
  Transform,
  type Entity,
  type Values,
  type Vec3,
  type World,
} from '../../../engine.js'
import { Area, CharacterBody, Collider, KinematicBody, RigidBody, StaticBody } from '../components.js'
import { isZero, rotatedExtent, UP } from '../shared/vectors.js'
import type { ragdollSchema } from './ragdoll-schema.js'

type RagdollValues = Values<typeof ragdollSchema>

/** A smaller move is a rounding error. */
const MIN_MOVE = 1e-9

/** A longer move in one tick is a teleport. A shorter one is the game's steering, which has no more say. */
const MAX_STEP = 1

/** The nearest entity at or above a model that `isCharacter` or has a capsule, or else the model's own. */
export function carrierOf(world: World, model: Entity, isCharacter: (entity: Entity) => boolean): Entity {
  for (let above: Entity | undefined = model; above !== undefined; above = world.parent(above)) {
    // What is only for show must not move what is simulated.
    if (above > 0 !== model > 0) break
    if (isCharacter(above) || world.tryGet(above, Collider)?.shape === 'capsule') return above
  }
  return model
}

/** Turns off the colliders at and below an entity, apart from those of other bodies, and gives their entities. */
export function disableColliders(world: World, entity: Entity): Entity[] {
  const bodies = [Area, CharacterBody, KinematicBody, RigidBody, StaticBody]
  const own = world
    .children(entity)
    .filter((child) => child > 0 === entity > 0 && !bodies.some((body) => world.has(child, body)))
  const below = own.flatMap((child) => disableColliders(world, child))
  if (!world.tryGet(entity, Collider)?.enabled) return below
  world.set(entity, Collider, { enabled: false })
  return [entity, ...below]
}

/** Keeps the carrier from moving by its velocity, and takes the limbs along where the game has teleported it. */
export function holdCarrier(world: World, ragdoll: RagdollValues): void {
  const body = world.tryGet(ragdoll.carrier, CharacterBody)
  if (body && !isZero(body.velocity)) world.set(ragdoll.carrier, CharacterBody, { velocity: 0 })
  const index = world.entities.indexOf(ragdoll.carrier)
  if (index < 0) return
  const jump = minus(world.worldPosition(ragdoll.carrier), ragdoll.position)
  if (!(lengthOf(jump) > (world.teleported.has(index) ? MIN_MOVE : MAX_STEP))) return
  for (const limb of ragdoll.limbs) world.teleport(limb, plus(world.worldPosition(limb), jump))
}

export function moveCarrier(world: World, ragdoll: RagdollValues): void {
  const index = world.entities.indexOf(ragdoll.carrier)
  const way = index < 0 ? undefined : wayToLimbs(world, ragdoll)
  if (!way || !(lengthOf(way) > MIN_MOVE)) return
  world.poses.translate(index, Float64Array.of(way.x, way.y, way.z))
  ragdoll.position = world.worldPosition(ragdoll.carrier)
}

/** From the carrier to where the model's feet would be under the hips, as low as the lowest limb. */
function wayToLimbs(world: World, { limbs, carrier, offset }: RagdollValues): Vec3 {
  const feet = world.worldPosition(limbs[0])
  for (const limb of limbs) {
    const { position, quaternion } = world.get(limb, Transform)
    const collider = world.tryGet(limb, Collider)
    if (!collider) continue
    const { shape, size, radius, height } = collider
    const depth =
      shape === 'box'
        ? rotatedExtent(scaled(size, 0.5), quaternion).y
        : radius + Math.abs(rotated(UP, quaternion).y) * (height / 2 - radius)
    feet.y = Math.min(feet.y, position.y - depth)
  }
  return minus(plus(feet, offset), world.worldPosition(carrier))
}
