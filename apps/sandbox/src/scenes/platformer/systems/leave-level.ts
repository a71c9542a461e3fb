import { CharacterBody, Sprite, Transform, type Tick } from 'playset'
import { Flow } from '../../../game-shell/flow.js'
import { sound } from '../effects.js'
import { Leaving, LEVELS, Progress } from '../state.js'

/** Walks the hero into the door, and then goes on to the next level. */
export function leaveLevel({ world, dt }: Tick): void {
  world.query(Leaving, Transform, CharacterBody, Sprite).each((entity, leaving, { position }, body, sprite) => {
    body.velocity = { x: (leaving.doorX - position.x) * 4, y: -100, z: 0 }
    sprite.opacity = Math.max(0, Math.min(1, leaving.seconds * 2 - 0.4))
    if ((leaving.seconds -= dt) > 0) return

    const progress = world.resource(Progress)
    world.remove(entity, Leaving)
    if (progress.level + 1 < LEVELS.length) progress.level++
    else {
      progress.score += progress.lives * 200
      world.resource(Flow).screen = 'won'
      sound(world, 'fanfare')
    }
  })
}
