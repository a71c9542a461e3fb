import { getMapBounds, Transform, type Tick } from 'playset'
import { Hero, Tumble } from '../state.js'
import { GRAVITY } from './control-hero.js'

export function tumble({ world, dt }: Tick): void {
  world.query(Tumble, Transform).each((entity, { velocity }, { position }) => {
    velocity.y -= GRAVITY * dt
    position.x += velocity.x * dt
    position.y += velocity.y * dt
    if (!world.has(entity, Hero) && position.y < getMapBounds(world, 'level').min.y - 32) world.destroyLater(entity)
  })
}
