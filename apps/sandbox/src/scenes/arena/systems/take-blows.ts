import {
  Animator,
  emitParticles,
  headingTo,
  NavAgent,
  playSound,
  Transform,
  type Entity,
  type Tick,
  type World,
} from 'playset'
import { along } from '../angles.js'
import { SOUNDS } from '../files.js'
import { addScore, dropLoot } from '../loot.js'
import { Battle, Blow, Corpse, Goblin, Health, Wounded } from '../state.js'

const SPARKS = {
  burst: 14,
  speed: [3, 7],
  size: 0.07,
  stretch: 0.05,
  lifetime: [0.15, 0.35],
  color: '#ffe9a8',
} as const
const GORE = { burst: 26, speed: [2, 6], spread: 1.1, gravity: [0, -14, 0], size: [0.1, 0.22], opacity: 3 } as const

/** A goblin that is hit flashes, and flinches or dies. */
export function takeBlows({ world }: Tick): void {
  for (const { entity, damage, isHeavy } of world.events(Blow)) {
    const goblin = world.get(entity, Goblin)
    const health = world.get(entity, Health)
    const { position, rotation } = world.get(entity, Transform)
    const away = headingTo(world, 'hero', entity)

    health.hp -= damage
    world.add(entity, Wounded, { secondsAgo: 0 })
    playSound(world, SOUNDS.hit, { volume: 0.6, speed: 0.9 + world.random() * 0.25 })
    emitParticles(world, { ...SPARKS, at: { ...position, y: 0.8 }, blending: 'additive' })

    if (health.hp <= 0) {
      rotation.y = away + Math.PI
      kill(world, entity)
    } else if (isHeavy || !goblin.isBrute) {
      goblin.doing = 'reeling'
      world.set(entity, Animator, { clip: 'pain', loop: false, time: 0 })
      world.set(entity, NavAgent, { knockback: along(away, isHeavy ? 15 : 5) })
    }
  }
}

function kill(world: World, entity: Entity): void {
  const { isBrute } = world.get(entity, Goblin)
  const { position } = world.get(entity, Transform)
  const battle = world.resource(Battle)
  battle.kills++
  battle.streak++
  addScore(world, isBrute ? 50 : 10)
  dropLoot(world, position, isBrute)

  playSound(world, SOUNDS.goblinDeath, { volume: 0.5, speed: isBrute ? 0.7 : 0.95 + world.random() * 0.2 })
  emitParticles(world, { ...GORE, at: { ...position, y: 0.7 }, color: isBrute ? '#e0452f' : '#8fd13f' })
  world.remove(entity, Goblin)
  world.remove(entity, NavAgent)
  world.add(entity, Corpse)
  world.set(entity, Animator, { clip: 'death', loop: false, speed: 1 })
}
