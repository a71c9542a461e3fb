import { distanceTo, getModelNodes, RigidBody, Transform, type Entity, type Tick, type World } from 'playset'
import { upOf } from '../cart.js'
import { cartOf, Health, Hero, heroOf, Parking } from '../state.js'
import { getOut } from './drive-cart.js'
import { hurtHero } from './take-blows.js'

/** What is below this height has fallen off the islands. */
const ABYSS = -14
const STILL = { x: 0, y: 0, z: 0 }

/** Brings back a hero or a cart that has fallen, which costs him a heart, and rights a cart that lies on its back. */
export function rescue({ world, dt }: Tick): void {
  const [hero, cart] = [heroOf(world), cartOf(world)]
  const hasFallen = (entity: Entity): boolean => world.worldPosition(entity).y < ABYSS
  if (hasFallen(hero)) {
    const isDriving = world.get(hero, Hero).doing === 'driving'
    if (isDriving) park(world, cart)
    else respawn(world, hero)
    if (isDriving && world.get(hero, Health).left === 1) getOut(world, hero, cart)
    hurtHero(world, hero, STILL)
  }

  const parking = world.get(cart, Parking)
  parking.secondsUpturned = upOf(world, cart).y < 0.5 ? parking.secondsUpturned + dt : 0
  if (hasFallen(cart) || parking.secondsUpturned > 2) park(world, cart)
}

function respawn(world: World, hero: Entity): void {
  const [nearest] = getModelNodes(world, 'level')
    .filter(({ baseName }) => baseName === 'Respawn')
    .map(({ position }) => position)
    .toSorted((a, b) => distanceTo(world, hero, a) - distanceTo(world, hero, b))
  world.teleport(hero, nearest)
}

function park(world: World, cart: Entity): void {
  const { position, quaternion } = world.get(cart, Parking)
  world.teleport(cart, position)
  world.set(cart, Transform, { quaternion })
  world.set(cart, RigidBody, { velocity: 0, angularVelocity: 0 })
}
