import { Animator, CharacterBody, not, type Tick } from 'playset'
import { Flow } from '../../../game-shell/flow.js'
import { Frozen } from '../state.js'

/** Ticks go on behind the menus, so bodies and their clips are held still until play resumes. */
export function freeze({ world }: Tick): void {
  if (world.resource(Flow).screen === 'playing') {
    world.query(Frozen, CharacterBody, Animator).each((entity, { velocity }, body, animator) => {
      body.velocity = velocity
      animator.speed = 1
      world.remove(entity, Frozen)
    })
  } else {
    world.query(CharacterBody, Animator, not(Frozen)).each((entity, body, animator) => {
      world.add(entity, Frozen, { velocity: body.velocity })
      body.velocity = { x: 0, y: 0, z: 0 }
      animator.speed = 0
    })
  }
}
