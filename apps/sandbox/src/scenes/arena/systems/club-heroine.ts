import {
  Animator,
  distanceTo,
  emitParticles,
  playSound,
  shakeCamera,
  type Entity,
  type Tick,
  type World,
} from 'playset'
import { Flow } from '../../../game-shell/flow.js'
import { SOUNDS } from '../files.js'
import { Battle, Goblin, Health, Heroine, Viewpoint, Wounded } from '../state.js'

/** Seconds into the goblin's clip `attack`. */
const CLUB_LANDS = 0.4
const CLUB_REACH = 1.5
/** For this many seconds after a hit, no other hurts her. */
const MERCY = 0.8

/** A club that comes down hurts her, unless she has stepped away or is dodging. */
export function clubHeroine({ world }: Tick): void {
  const hero = world.find('hero')!
  const goblins = world.query(Goblin, Animator)
  const { indices, entities } = goblins
  const { doing, damage } = goblins.columns(Goblin)
  const { time } = goblins.columns(Animator)

  for (let n = 0; n < indices.length; n++) {
    const i = indices[n]
    if (doing[i] !== 'winding-up' || time[i] < CLUB_LANDS) continue
    doing[i] = 'recovering'
    if (canHit(world, entities[n], hero)) hurt(world, hero, damage[i])
  }
}

function canHit(world: World, goblin: Entity, hero: Entity): boolean {
  const isInReach = distanceTo(world, goblin, hero, { plane: 'xz' }) < CLUB_REACH
  const isSpared = (world.tryGet(hero, Wounded)?.secondsAgo ?? MERCY) < MERCY
  return !isSpared && world.get(hero, Heroine).doing !== 'dodging' && isInReach
}

function hurt(world: World, hero: Entity, damage: number): void {
  const health = world.get(hero, Health)
  health.hp = Math.max(0, health.hp - damage)
  world.resource(Battle).streak = 0
  world.add(hero, Wounded, { secondsAgo: 0 })
  if (world.resource(Viewpoint).camera !== 'free') shakeCamera(world, { strength: 0.015, duration: 0.25 })
  playSound(world, SOUNDS.hurt, { volume: 0.7 })
  emitParticles(world, {
    at: { ...world.worldPosition(hero), y: 1.1 },
    color: '#ff5a4a',
    speed: [2, 4],
    lifetime: 0.35,
  })
  if (health.hp > 0) return

  world.resource(Flow).screen = 'over'
  playSound(world, SOUNDS.gameOver)
  world.set(hero, Animator, { clip: 'death', loop: false })
  for (const goblin of world.group('goblins')) {
    world.set(goblin, Animator, { clip: 'cheer', loop: true, time: world.random() })
  }
}
