import { Animator, CharacterBody, Collider, not, overlap, Sprite, type Entity, type Tick, type World } from 'playset'
import { GOLD, RED, sound, sparkle } from '../effects.js'
import { Fallen, Hero, Leaving, Patrol, Progress, Shuttle, Tumble } from '../state.js'
import { JUMP_SPEED } from './control-hero.js'
import { knockOut } from './meet-hazards.js'

/** Coming down on an enemy defeats it. Any other touch costs a life. */
export function meetEnemies({ world, dt }: Tick): void {
  world.query(Hero, CharacterBody, Collider, not(Fallen), not(Leaving)).each((entity, hero, body, { size }) => {
    const position = world.worldPosition(entity)
    const feetBefore = position.y - size.y / 2 - body.velocity.y * dt

    for (const enemy of overlap(world, { shape: 'rect', size, position, mask: ['enemy'] })) {
      const { x, y } = world.worldPosition(enemy)
      if (!body.onFloor && feetBefore > y) {
        world.resource(Progress).score += 100 * ++hero.stomps
        body.velocity.y = JUMP_SPEED
        sound(world, 'stomp', 0.85 + hero.stomps * 0.15)
        defeat(world, enemy)
      } else if (hero.shielded <= 0) {
        if (world.resource(Progress).lives === 1) return knockOut(world, entity)
        world.resource(Progress).lives--
        body.velocity = { x: position.x < x ? -70 : 70, y: 240, z: 0 }
        world.set(entity, Hero, { stunned: 0.25, shielded: 1.6 })
        sound(world, 'hurt')
        sparkle(world, entity, RED)
      }
    }
  })
}

function defeat(world: World, enemy: Entity): void {
  sparkle(world, enemy, GOLD, 14)
  if (world.has(enemy, Patrol)) world.set(enemy, Animator, { clip: 'squashed', loop: false })
  else world.get(enemy, Sprite).flipY = true
  world.remove(enemy, Patrol)
  world.remove(enemy, Shuttle)
  world.remove(enemy, CharacterBody)
  world.remove(enemy, Collider)
  world.add(enemy, Tumble, { velocity: [30, 110] })
}
