import { angleDifference, distanceTo, headingTo, type InputValue, type World } from 'playset'
import { forwardOf } from '../src/scenes/adventure/cart.js'
import { goalOf, isBesideCart } from '../src/scenes/adventure/quest.js'
import { cartOf, Hero, heroOf, Quest } from '../src/scenes/adventure/state.js'
import { guardsByDistance } from '../src/scenes/adventure/sword.js'

type Spot = readonly [x: number, z: number]

/** The next corner on the way to the goal. It remembers nothing, so it plays on from any save. */
function nextSpot(world: World): Spot {
  const { x, y, z } = world.worldPosition(heroOf(world))
  const goal = world.worldPosition(goalOf(world).entity!)
  const isUpstairs = y > 3.4
  switch (world.resource(Quest).stage) {
    case 'stone':
      if (z > 1) return [0, -1]
      if (!isUpstairs && x > -8.2) return [-8.5, 0.3]
      if (z > -9.3) return [-8.5, -10]
      break
    case 'escape':
      // Round the pedestal first.
      if (isUpstairs && x < 1 && z < -11.8) return [x, -11]
      if (isUpstairs && x < 8) return [8.5, -10]
      if (x < 11 && z < -3.5) return [8.5, -3]
      break
    default:
      if (z > 11) return [0, 10]
  }
  return [goal.x, goal.z]
}

function drive(world: World): Record<string, InputValue> {
  const cart = cartOf(world)
  const ahead = world.worldPosition(cart).x + 7
  const middle = -3 + 5 * Math.sin(Math.min(1, Math.max(0, (ahead - 26) / 42)) * Math.PI) ** 2
  const forward = forwardOf(world, cart)
  const left = angleDifference(Math.atan2(forward.x, forward.z), headingTo(world, cart, [ahead, 0, middle]))
  return { pedals: 1, move: [Math.max(-1, Math.min(1, -3 * left)), 0] }
}

function walk(world: World): Record<string, InputValue> {
  const hero = heroOf(world)
  const [guard] = guardsByDistance(world, hero)
  const gap = distanceTo(world, hero, guard ?? 'nobody')
  const { x, z } = world.worldPosition(hero)
  const [toX, toZ] = nextSpot(world)
  const length = gap < 1.8 ? Infinity : Math.hypot(toX - x, toZ - z)
  return { move: [(toX - x) / length, (z - toZ) / length], attack: gap < 3, use: isBesideCart(world) }
}

/** Plays one tick's worth, by input alone. It leaves the camera looking down -Z, as it starts. */
export function play(world: World): void {
  const isDriving = world.get(heroOf(world), Hero).doing === 'driving'
  const actions = { pedals: 0, attack: false, use: false, ...(isDriving ? drive(world) : walk(world)) }
  for (const [action, value] of Object.entries(actions)) world.input.set(action, value)
}
