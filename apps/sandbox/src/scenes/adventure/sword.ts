import { angleDifference, distanceTo, headingTo, Transform, type Entity, type EntityContext, type World } from 'playset'
import { Blow, Guard, heroOf } from './state.js'

/** In metres from centre to centre, and in radians to each side. The hero's are generous. */
const HERO_REACH = { distance: 2.2, angle: 1.4 }
const GUARD_REACH = { distance: 1.9, angle: 0.9 }

function isWithin(world: World, fighter: Entity, foe: Entity, reach: typeof HERO_REACH): boolean {
  const aside = angleDifference(world.get(fighter, Transform).rotation.y, headingTo(world, fighter, foe))
  return distanceTo(world, fighter, foe) < reach.distance && Math.abs(aside) < reach.angle
}

/** The guards who are still on their feet, nearest first. */
export function guardsByDistance(world: World, from: Entity): Entity[] {
  return world
    .query(Guard)
    .entities.filter((guard) => world.get(guard, Guard).doing !== 'fallen')
    .toSorted((a, b) => distanceTo(world, from, a) - distanceTo(world, from, b))
}

/** For the moment at which the hero's blade is in front. */
export function strikeGuards({ world }: EntityContext): void {
  const hero = heroOf(world)
  for (const guard of guardsByDistance(world, hero)) {
    if (isWithin(world, hero, guard, HERO_REACH)) world.emit(Blow, { entity: guard, by: hero })
  }
}

/** For the same moment of a guard's swing. `entity` is his sword arm. */
export function strikeHero({ world, entity }: EntityContext): void {
  const [guard, hero] = [world.parent(entity)!, heroOf(world)]
  if (isWithin(world, guard, hero, GUARD_REACH)) world.emit(Blow, { entity: hero, by: guard })
}
