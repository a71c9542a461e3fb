import { Animator, CharacterBody, distanceTo, playSound, type Entity, type Tick, type World } from 'playset'
import { Flow } from '../../../game-shell/flow.js'
import { burst, CONFETTI, SPARKS } from '../effects.js'
import { SOUNDS } from '../files.js'
import { beginStage } from '../quest.js'
import { Health, Hero, heroOf, PickUp, Quest } from '../state.js'
import { stopCart } from './drive-cart.js'

/** Hands out what the hero walks up to, and moves the story on. */
export function followQuest({ world, dt }: Tick): void {
  const quest = world.resource(Quest)
  const hero = heroOf(world)
  quest.seconds += dt

  const { x, y, z } = world.worldPosition(hero)
  for (const pickUp of world.query(PickUp).entities) {
    if (distanceTo(world, [x, y + 1, z], pickUp) < 1.3) collect(world, hero, pickUp)
  }
  if (quest.stage === 'door' && distanceTo(world, hero, 'Doorstep') < 1.6) {
    playSound(world, SOUNDS.door)
    beginStage(world, 'stone')
  }
  if (quest.stage === 'escape' && distanceTo(world, hero, 'Circle') < 7) win(world, hero)
}

function collect(world: World, hero: Entity, pickUp: Entity): void {
  const health = world.get(hero, Health)
  switch (world.get(pickUp, PickUp).kind) {
    case 'heart':
      if (health.left === health.max) return
      health.left = Math.min(health.max, health.left + 2)
      break
    case 'key':
      beginStage(world, 'door')
      break
    case 'sunstone':
      playSound(world, SOUNDS.door, { speed: 0.5 })
      beginStage(world, 'escape')
  }
  playSound(world, SOUNDS.pickUp, { volume: 0.6 })
  burst(world, SPARKS, pickUp)
  world.destroyLater(pickUp)
}

function win(world: World, hero: Entity): void {
  world.resource(Flow).screen = 'won'
  stopCart(world)
  world.set(hero, Animator, { clip: 'Cheer', loop: true, speed: 1 })
  if (world.get(hero, Hero).doing !== 'driving') world.set(hero, CharacterBody, { velocity: [0, -6, 0] })
  burst(world, CONFETTI, world.find('Circle')!)
  playSound(world, SOUNDS.fanfare, { volume: 0.7 })
}
