import { Animator, CharacterBody, not, Sprite, type Tick } from 'playset'
import { Hero, Leaving } from '../state.js'

export function animateHero({ world, input }: Tick): void {
  world.query(Hero, CharacterBody, Sprite, Animator, not(Leaving)).each((_, hero, body, sprite, animator) => {
    const run = input.axis('run')
    if (run !== 0) sprite.flipX = run < 0
    sprite.opacity = hero.shielded % 0.16 > 0.08 ? 0.35 : 1

    if (hero.stunned > 0) animator.clip = 'hurt'
    else if (body.onFloor) animator.clip = run === 0 ? 'idle' : 'run'
    else animator.clip = body.velocity.y > 0 ? 'jump' : 'fall'
  })
}
