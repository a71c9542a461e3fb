import { lengthOf, minus, scaled, type Entity, type Vec3, type World } from '../../../engine.js'
import { RigidBody } from '../components.js'
import { applyImpulse } from '../impulses.js'

/**
 * Shares an impulse among limbs, by their mass and by their nearness to `point`, or else to the highest of them. On one
 * light limb alone, a blow that should move the whole body would tear at its joints.
 */
export function dealBlow(world: World, all: readonly Entity[], impulse: Vec3, point: Vec3 | undefined): void {
  const limbs = all.filter((limb) => world.has(limb, RigidBody))
  const places = limbs.map((limb) => world.worldPosition(limb))
  const centre = point ?? places.reduce((top, place) => (place.y > top.y ? place : top), places[0])
  const gaps = places.map((place) => lengthOf(minus(place, centre)))
  const nearest = Math.min(...gaps)
  const reach = (Math.max(...gaps) - nearest) * (point ? 0.25 : 0.6) || 1
  const weights = limbs.map((limb, i) => {
    const gap = (gaps[i] - nearest) / reach
    return world.get(limb, RigidBody).mass / (1 + gap * gap)
  })
  const total = weights.reduce((sum, weight) => sum + weight, 0)
  for (const [i, limb] of limbs.entries()) applyImpulse(world, limb, scaled(impulse, weights[i] / total))
}
