import {
  Animator,
  atan2,
  CharacterBody,
  Collider,
  playSound,
  Transform,
  Vehicle,
  type Entity,
  type Tick,
  type World,
} from 'playset'
import { forwardOf } from '../cart.js'
import { stopSwing } from '../clips.js'
import { SOUNDS } from '../files.js'
import { isBesideCart } from '../quest.js'
import { cartOf, Hero, heroOf, Quest } from '../state.js'

/** Lets the hero in and out, and passes his input on to the cart. */
export function driveCart({ world, input }: Tick): void {
  const [hero, cart] = [heroOf(world), cartOf(world)]
  const isDriving = world.get(hero, Hero).doing === 'driving'
  if (isDriving) {
    const { x, y } = input.vector('move')
    // Two keys together are a diagonal, and a stick is seldom straight, yet both mean full throttle.
    const throttle = input.axis('pedals') || Math.max(-1, Math.min(1, y * 1.5))
    world.set(cart, Vehicle, { throttle, steer: x, brake: 0 })
  }
  if (!input.pressed('use')) return
  if (isDriving) getOut(world)
  else if (world.resource(Quest).stage === 'escape' && isBesideCart(world)) getIn(world, hero)
}

export function stopCart(world: World): void {
  world.set(cartOf(world), Vehicle, { throttle: 0, steer: 0, brake: 1 })
}

function getIn(world: World, hero: Entity): void {
  world.get(hero, Hero).doing = 'driving'
  world.set(hero, Collider, { enabled: false })
  world.set(hero, CharacterBody, { velocity: 0 })
  world.reparent(hero, world.find('Seat'))
  world.teleport(hero, [0, 0, 0])
  world.set(hero, Transform, { rotation: 0 })
  world.set(hero, Animator, { clip: 'Sit', loop: true, speed: 1 })
  stopSwing(world, hero)
  playSound(world, SOUNDS.pickUp, { speed: 0.6, volume: 0.6 })
}

/** He stands up on top of the cart, where there is always room. */
export function getOut(world: World): void {
  const [hero, cart] = [heroOf(world), cartOf(world)]
  const [{ x, y, z }, forward] = [world.worldPosition(cart), forwardOf(world, cart)]
  world.set(hero, Hero, { doing: 'running', secondsInAir: 0 })
  stopCart(world)
  world.set(hero, Collider, { enabled: true })
  world.reparent(hero)
  world.teleport(hero, [x, y + 0.8, z])
  world.set(hero, Transform, { rotation: [0, atan2(forward.x, forward.z), 0] })
}
