import {
  CharacterBody,
  directionTo,
  getPart,
  hypot,
  Material,
  NavAgent,
  playSound,
  Ragdoll,
  tween,
  type Entity,
  type Tick,
  type Vec3,
  type World,
} from 'playset'
import { Flow } from '../../../game-shell/flow.js'
import { playOnce, stopSwing } from '../clips.js'
import { burst, SPARKS } from '../effects.js'
import { SOUNDS } from '../files.js'
import { Blow, Guard, Health, Hero, PickUp, Quest } from '../state.js'
import { getOut } from './drive-cart.js'

/** For this many seconds after a blow, the hero takes no other. */
const MERCY = 1
/** Of a ragdoll, in kilograms. */
const MASS = 70

export function takeBlows({ world }: Tick): void {
  for (const { entity, by, damage, push } of world.events(Blow)) {
    if (isSafe(world, entity)) continue
    const away = directionTo(world, by, entity, { plane: 'xz' })
    const shove = { x: away.x * push, y: 0, z: away.z * push }
    burst(world, SPARKS, entity, 1)
    if (world.has(entity, Hero)) hurtHero(world, entity, shove)
    else hurtGuard(world, entity, damage, shove)
  }
}

export function ageWounds({ world, dt }: Tick): void {
  world.query(Health).each((_fighter, health) => (health.secondsSinceHurt += dt))
}

function isSafe(world: World, entity: Entity): boolean {
  const { left, secondsSinceHurt } = world.get(entity, Health)
  const hero = world.tryGet(entity, Hero)
  return left === 0 || (hero !== undefined && (hero.doing === 'rolling' || secondsSinceHurt < MERCY))
}

/** Takes hearts with a flinch, and gives whether any are left. */
function wound(world: World, entity: Entity, damage: number): boolean {
  const left = Math.max(0, world.get(entity, Health).left - damage)
  world.set(entity, Health, { left, secondsSinceHurt: 0 })
  tween(world, entity, Material, { emissiveIntensity: 0 }, { from: { emissiveIntensity: 0.8 }, duration: 0.3 })
  playOnce(world, getPart(world, entity, 'chest')!, 'Hit')
  return left > 0
}

/** He goes limp from the pose that he has, and is thrown by the blow. */
function collapse(world: World, entity: Entity, shove: Vec3): void {
  stopSwing(world, entity)
  const impulse = [shove.x * MASS * 0.7, hypot(shove.x, shove.z) * MASS * 0.45, shove.z * MASS * 0.7]
  world.add(entity, Ragdoll, { mass: MASS, impulse, mask: ['level', 'bridge', 'doors', 'props'] })
}

export function hurtHero(world: World, hero: Entity, shove: Vec3): void {
  playSound(world, SOUNDS.hurt, { volume: 0.6 })
  const isDriving = world.get(hero, Hero).doing === 'driving'
  if (wound(world, hero, 1)) {
    if (!isDriving) world.set(hero, CharacterBody, { velocity: shove })
    return
  }
  if (isDriving) getOut(world)
  world.get(hero, Hero).doing = 'fallen'
  collapse(world, hero, shove)
  world.resource(Flow).screen = 'over'
  playSound(world, SOUNDS.gameOver, { volume: 0.6 })
}

function hurtGuard(world: World, entity: Entity, damage: number, shove: Vec3): void {
  const guard = world.get(entity, Guard)
  playSound(world, SOUNDS.hit, { volume: 0.6, speed: 0.9 + world.random() * 0.25 })
  if (!wound(world, entity, damage)) return fell(world, entity, shove)
  if (guard.isCaptain && guard.doing !== 'watching') return
  guard.doing = 'reeling'
  stopSwing(world, entity)
  world.set(entity, NavAgent, { knockback: shove })
}

function fell(world: World, entity: Entity, shove: Vec3): void {
  const guard = world.get(entity, Guard)
  guard.doing = 'fallen'
  world.resource(Quest).felled++
  collapse(world, entity, shove)
  playSound(world, SOUNDS.guardDeath, { volume: 0.5, speed: guard.isCaptain ? 0.55 : 0.75 })
  if (!guard.hasKey) return
  const [key, { x, y, z }] = [world.find('Key')!, world.worldPosition(entity)]
  world.teleport(key, [x, y + 0.9, z])
  world.add(key, PickUp, { kind: 'key' })
}
