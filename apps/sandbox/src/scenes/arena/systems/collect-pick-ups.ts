import {
  distanceTo,
  emitParticles,
  MeshRenderer,
  moveTowards,
  playSound,
  sin,
  Transform,
  type Entity,
  type Tick,
  type World,
} from 'playset'
import { SOUNDS } from '../files.js'
import { addScore, LOOT } from '../loot.js'
import { Fury, Health, PickUp } from '../state.js'

const LASTS = 14
const BLINKS_FROM = 11
/** Seconds for which a new one cannot be taken, so that it is seen. */
const SETTLES = 0.4
const PULL_RANGE = 2.2
const HEALING = 25

/** Pick-ups bob, fly to her when she is near, and blink before they go. */
export function collectPickUps({ world, dt }: Tick): void {
  const hero = world.find('hero')!
  world.query(PickUp, Transform, MeshRenderer).each((entity, pickUp, { position, rotation }, mesh) => {
    const seconds = (pickUp.seconds += dt)
    position.y = 0.55 + (seconds < SETTLES ? sin((seconds / SETTLES) * Math.PI) : sin(seconds * 4) * 0.1)
    rotation.y += 3 * dt
    mesh.visible = seconds < BLINKS_FROM || seconds % 0.3 < 0.2

    const distance = distanceTo(world, entity, hero, { plane: 'xz' })
    if (seconds > LASTS) world.destroyLater(entity)
    else if (seconds < SETTLES || distance > PULL_RANGE) return
    else if (distance < 0.5) collect(world, hero, entity)
    else moveTowards(world, entity, hero, 8 * dt, { plane: 'xz' })
  })
}

function collect(world: World, hero: Entity, entity: Entity): void {
  const { kind } = world.get(entity, PickUp)
  const health = world.get(hero, Health)
  if (kind === 'gem') addScore(world, 25)
  if (kind === 'heart') health.hp = Math.min(health.max, health.hp + HEALING)
  if (kind === 'fury') world.add(hero, Fury, { seconds: 8 })
  playSound(world, kind === 'gem' ? SOUNDS.gem : SOUNDS.pickUp, { volume: 0.5 })
  emitParticles(world, { at: entity, color: LOOT[kind].color, speed: [1, 3], lifetime: 0.5, blending: 'additive' })
  world.destroyLater(entity)
}
