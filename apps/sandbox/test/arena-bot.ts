import { Transform, type Entity, type World } from 'playset'
import { Health, PickUp } from '../src/scenes/arena/state.js'

/** The keys that a fair player would hold: towards the nearest goblin or heart, swinging when one is near. */
function chooseKeys(world: World): Set<string> {
  const hero = world.find('hero')!
  const her = world.worldPosition(hero)
  const nearest = (entities: readonly Entity[]) =>
    entities
      .map((entity) => world.get(entity, Transform).position)
      .map(({ x, z }) => ({ x: x - her.x, z: z - her.z, distance: Math.hypot(x - her.x, z - her.z) }))
      .toSorted((a, b) => a.distance - b.distance)
      .at(0)
  const goblin = nearest(world.group('goblins'))
  const hearts = world.query(PickUp).entities.filter((entity) => world.get(entity, PickUp).kind === 'heart')
  const heart = world.get(hero, Health).hp < 70 ? nearest(hearts) : undefined
  const goal = heart ?? goblin

  const keys = new Set<string>()
  if (goblin && goblin.distance < 2.4) keys.add('Space')
  if (goal && goal.distance < 6) {
    if (Math.abs(goal.x) > goal.distance * 0.38) keys.add(goal.x > 0 ? 'KeyD' : 'KeyA')
    if (Math.abs(goal.z) > goal.distance * 0.38) keys.add(goal.z > 0 ? 'KeyS' : 'KeyW')
  }
  return keys
}

/** Plays one tick's worth, by input alone. */
export function pressKeys(world: World, press: (key: string, isDown: boolean) => void): void {
  const keys = chooseKeys(world)
  for (const key of ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'Space']) press(key, keys.has(key))
}
