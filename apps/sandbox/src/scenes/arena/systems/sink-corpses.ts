import { cos, sin, Transform, type Tick } from 'playset'
import { Corpse } from '../state.js'

/** The dead are thrown backwards a little, lie for a moment, and sink into the ground. */
export function sinkCorpses({ world, dt }: Tick): void {
  world.query(Corpse, Transform).each((entity, corpse, { position, rotation }) => {
    corpse.seconds += dt
    const slide = Math.max(0, 0.25 - corpse.seconds) * 24 * dt
    position.x -= sin(rotation.y) * slide
    position.z -= cos(rotation.y) * slide
    if (corpse.seconds > 1.6) position.y -= 0.7 * dt
    if (corpse.seconds > 2.6) world.destroyLater(entity)
  })
}
