import { angleDifference, Animator, emitParticles, headingTo, Transform, type Tick } from 'playset'
import { along } from '../angles.js'
import { goblinsNear } from '../goblins-near.js'
import { Blow, Fury, Goblin, Heroine } from '../state.js'

/** The active frames of the clip `attack`, in seconds. */
export const BLADE = { from: 0.2, to: 0.4 }
/** From her centre to a goblin's. */
const REACH = 1.8
const FURY_REACH = 2.9
/** To either side of her heading, in radians. */
const ARC = 1.25

/** During a swing's active frames, deals one blow to each goblin in its arc. */
export function strikeGoblins({ world }: Tick): void {
  const hero = world.find('hero')!
  const { doing, heading, swing } = world.get(hero, Heroine)
  const { time } = world.get(hero, Animator)
  if ((doing !== 'swinging' && doing !== 'whirling') || time < BLADE.from || time > BLADE.to) return

  const { position } = world.get(hero, Transform)
  const isFurious = world.has(hero, Fury)
  const isHeavy = doing === 'whirling'
  const reach = isFurious ? FURY_REACH : REACH
  for (const entity of goblinsNear(world, position, reach)) {
    const goblin = world.get(entity, Goblin)
    const offAim = angleDifference(heading, headingTo(world, hero, entity))
    if (goblin.hitBySwing === swing || (!isHeavy && Math.abs(offAim) > ARC)) continue
    goblin.hitBySwing = swing
    world.emit(Blow, { entity, damage: isFurious ? 2 : 1, isHeavy })
  }

  // The blade's trail, a few sparks to a tick.
  const progress = (time - BLADE.from) / (BLADE.to - BLADE.from)
  for (let part = progress; part < progress + 0.1; part += 0.025) {
    const [x, y, z] = along(heading + (isHeavy ? part * 2 * Math.PI : (part * 2 - 1) * ARC), reach - 0.4, 0.9)
    const at = { x: position.x + x, y, z: position.z + z }
    const color = isFurious ? '#ffb02e' : '#bfe3ff'
    emitParticles(world, {
      at,
      color,
      burst: 2,
      speed: 0.3,
      size: 0.4,
      endSize: 0.1,
      lifetime: 0.25,
      blending: 'additive',
    })
  }
}
