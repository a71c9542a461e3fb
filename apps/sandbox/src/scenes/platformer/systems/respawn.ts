import { CharacterBody, Collider, type Tick } from 'playset'
import { Flow } from '../../../game-shell/flow.js'
import { GOLD, sound, sparkle } from '../effects.js'
import { Fallen, Hero, Progress, Tumble } from '../state.js'

/** Brings a fallen hero back at the last flag, while it has lives. */
export function respawn({ world, dt }: Tick): void {
  world.query(Hero, Fallen).each((entity, hero, fallen) => {
    if ((fallen.seconds -= dt) > 0) return
    if (world.resource(Progress).lives <= 0) {
      world.resource(Flow).screen = 'over'
      return sound(world, 'game-over')
    }
    world.remove(entity, Fallen)
    world.remove(entity, Tumble)
    world.teleport(entity, hero.checkpoint)
    world.set(entity, Hero, { shielded: 1.6, stunned: 0, coyote: 0, buffer: 0 })
    world.add(entity, CharacterBody, { blockedBy: ['solid'] })
    world.get(entity, Collider).layer = 'hero'
    sparkle(world, entity, GOLD, 20)
  })
}
