import { distanceTo, getModelNodes, RigidBody, Transform, type Entity, type Tick, type World } from 'playset'
import { upOf } from '../cart.js'
import { cartOf, Guard, Hero, heroOf, Loose, Parking } from '../state.js'
import { hurtHero } from './take-blows.js'

/** What is below this height has fallen off the islands. */
const ABYSS = -14
const STILL = { x: 0, y: 0, z: 0 }

/** Brings back a hero or a cart that has fallen, which costs him a heart, and rights a cart that lies on its back. */
export function rescue({ world, dt }: Tick): void {
  const [hero, cart] = [heroOf(world), cartOf(world)]
  const hasFallen = (entity: Entity): boolean => world.worldPosition(entity).y < ABYSS
  const isDriving = world.get(hero, Hero).doing === 'driving'
  const isLost = hasFallen(isDriving ? cart : hero)
  if (isLost && !isDriving) respawn(world, hero)

  const parking = world.get(cart, Parking)
  parking.secondsUpturned = upOf(world, cart).y < 0.5 ? parking.secondsUpturned + dt : 0
  if (hasFallen(cart) || parking.secondsUpturned > 2) park(world, cart)
  if (isLost) hurtHero(world, hero, STILL)

  // A guard may have the key, so he is not lost while he lives.
  for (const guard of world.query(Guard).entities.filter(hasFallen)) {
    if (world.get(guard, Guard).doing === 'fallen') world.destroyLater(guard)
    else respawn(world, guard)
  }
  for (const crate of world.query(Loose).entities.filter(hasFallen)) world.destroyLater(crate)
}

function respawn(world: World, entity: Entity): void {
  const [nearest] = getModelNodes(world, 'level')
    .filter(({ baseName }) => baseName === 'Respawn')
    .map(({ position }) => position)
    .toSorted((a, b) => distanceTo(world, entity, a) - distanceTo(world, entity, b))
  world.teleport(entity, nearest)
}

function park(world: World, cart: Entity): void {
  const { position, quaternion } = world.get(cart, Parking)
  world.teleport(cart, position)
  world.set(cart, Transform, { quaternion })
  world.set(cart, RigidBody, { velocity: 0, angularVelocity: 0 })
}
