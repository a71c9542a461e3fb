import { cos, sin, Sprite, Transform, type Tick } from 'playset'
import { Enemy, Shuttle } from '../state.js'

/** Moves platforms and bees, slowly at either end. */
export function shuttle({ world, dt }: Tick): void {
  world.query(Shuttle, Transform).each((entity, path, { position }) => {
    const angle = ((path.time += dt) / path.period) * Math.PI * 2
    const along = (1 - cos(angle)) / 2
    position.x = path.home.x + path.reach.x * along
    position.y = path.home.y + path.reach.y * along
    if (world.has(entity, Enemy)) world.get(entity, Sprite).flipX = path.reach.x * sin(angle) <= 0
  })
}
