import { CharacterBody, raycast, Sprite, type Tick } from 'playset'
import { Patrol } from '../state.js'
import { GRAVITY } from './control-hero.js'

const SPEED = 26
const HOP_SPEED = 230
const REST_SECONDS = 1.2

/** Slimes turn back at walls, ledges and spikes. */
export function patrol({ world, dt }: Tick): void {
  world.query(Patrol, CharacterBody, Sprite).each((entity, slime, body, sprite) => {
    const { velocity } = body
    velocity.y -= GRAVITY * dt
    if (!body.onFloor) return

    const { x, y } = world.worldPosition(entity)
    const origin = [x + slime.direction * 8, y, 0] as const
    const ground = raycast(world, { origin, direction: [0, -1, 0], distance: 22, mask: ['solid'] })
    if (body.onWall || !ground) slime.direction *= -1
    velocity.x = slime.direction * SPEED
    sprite.flipX = slime.direction < 0

    if (slime.hops && (slime.rest += dt) > REST_SECONDS) {
      slime.rest = 0
      body.velocity = { x: 0, y: HOP_SPEED, z: 0 }
    }
  })
}
