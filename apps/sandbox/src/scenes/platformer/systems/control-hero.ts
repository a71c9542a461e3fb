import { CharacterBody, moveTowards, not, type Tick } from 'playset'
import { dust, sound } from '../effects.js'
import { Fallen, Hero, Leaving } from '../state.js'

// In pixels and seconds.
export const RUN_SPEED = 115
export const JUMP_SPEED = 320
export const GRAVITY = 860
const MAX_FALL_SPEED = 330
const GRIP = { floor: 1300, air: 900 }
const COYOTE_TIME = 0.1
const BUFFER_TIME = 0.12

export function controlHero({ world, input, dt }: Tick): void {
  world.query(Hero, CharacterBody, not(Fallen), not(Leaving)).each((entity, hero, body) => {
    const { velocity, onFloor } = body
    if (onFloor && hero.coyote <= 0) dust(world, entity, 8)
    if (onFloor) hero.stomps = 0
    hero.coyote = onFloor ? COYOTE_TIME : Math.max(0, hero.coyote - dt)
    hero.buffer = input.pressed('jump') ? BUFFER_TIME : Math.max(0, hero.buffer - dt)
    hero.stunned = Math.max(0, hero.stunned - dt)
    hero.shielded = Math.max(0, hero.shielded - dt)

    // Letting go early makes a lower jump, and a fall is a little quicker than a rise.
    const weight = velocity.y < 0 ? 1.2 : input.held('jump') ? 1 : 2.4
    velocity.y = Math.max(-MAX_FALL_SPEED, velocity.y - GRAVITY * weight * dt)
    if (hero.stunned > 0) return

    const grip = (onFloor ? GRIP.floor : GRIP.air) * dt
    velocity.x = moveTowards(velocity.x, input.axis('run') * RUN_SPEED, grip)
    body.dropThrough = input.pressed('drop')

    if (hero.buffer > 0 && hero.coyote > 0) {
      velocity.y = JUMP_SPEED
      hero.buffer = hero.coyote = 0
      sound(world, 'jump')
      dust(world, entity, 5)
    }
  })
}
