// What each class of object in a map becomes.
import { Animator, Area, CharacterBody, Collider, KinematicBody, Sprite, Transform } from 'playset'
import type { CollisionEvent, MapObject } from 'playset'
import type { ReactNode } from 'react'
import { GOLD, RED, sound, sparkle } from './effects.js'
import { Enemy, Hero, Leaving, MAX_LIVES, Patrol, Progress, Shuttle } from './state.js'

/** Half the step between two layers of a map. */
const IN_FRONT = 0.0005

export const SHEETS = ['hero', 'slime', 'hopper', 'bee', 'items', 'flag', 'door'] as const
export const sheet = (name: (typeof SHEETS)[number]): string => `assets/2d/sprites/${name}.json`

function takeCoin({ world, entity }: CollisionEvent): void {
  const progress = world.resource(Progress)
  progress.score += 10
  sound(world, 'coin', 1 + (progress.coins++ % 4) * 0.06)
  sparkle(world, entity, GOLD)
  world.destroyLater(entity)
}

function takeHeart({ world, entity }: CollisionEvent): void {
  const progress = world.resource(Progress)
  progress.score += 50
  progress.lives = Math.min(MAX_LIVES, progress.lives + 1)
  sound(world, 'pick-up')
  sparkle(world, entity, RED, 16)
  world.destroyLater(entity)
}

function raiseFlag({ world, entity, other }: CollisionEvent): void {
  const { x, y } = world.worldPosition(entity)
  const { checkpoint } = world.get(other, Hero)
  checkpoint.x = x
  checkpoint.y = y
  world.get(entity, Animator).clip = 'raised'
  world.remove(entity, Collider)
  sound(world, 'pick-up', 0.8)
  sparkle(world, entity, RED, 24)
}

function openDoor({ world, entity, other }: CollisionEvent): void {
  world.add(other, Leaving, { doorX: world.worldPosition(entity).x })
  world.get(other, Animator).clip = 'run'
  world.get(entity, Animator).clip = 'opening'
  world.remove(entity, Collider)
  sound(world, 'door')
  sparkle(world, entity, GOLD, 30)
}

/** Its path comes from the object's properties in Tiled. */
function Path({ of: { position, properties } }: { of: MapObject }): ReactNode {
  const { right = 0, up = 0, seconds = 4 } = properties
  return <Shuttle home={position} reach={[Number(right), Number(up)]} period={Number(seconds)} />
}

export function populate(object: MapObject): ReactNode {
  const { className, collider, position, properties } = object
  switch (className) {
    case 'hero':
      return (
        <>
          <Transform position={[position.x, position.y, position.z + IN_FRONT]} />
          <Hero checkpoint={[position.x, position.y, position.z + IN_FRONT]} />
          <Sprite src={sheet('hero')} />
          <CharacterBody blockedBy={['solid']} />
          <Collider {...collider} layer="hero" mask={[]} />
        </>
      )
    case 'slime':
      return (
        <>
          <Enemy />
          <Patrol hops={properties.hops === true} />
          <Sprite src={sheet(properties.hops ? 'hopper' : 'slime')} />
          <CharacterBody blockedBy={['solid', 'spikes']} />
          <Collider {...collider} layer="enemy" mask={[]} />
        </>
      )
    case 'bee':
      return (
        <>
          <Enemy />
          <Path of={object} />
          <Sprite src={sheet('bee')} />
          <Area />
          <Collider {...collider} layer="enemy" mask={[]} />
        </>
      )
    case 'platform':
      return (
        <>
          <Path of={object} />
          <Sprite src="assets/2d/sprites/platform.png" />
          <KinematicBody />
          <Collider {...collider} layer="solid" mask={[]} oneWay />
        </>
      )
    case 'coin':
    case 'heart':
      return (
        <>
          <Sprite src={sheet('items')} />
          <Animator clip={className} />
          <Area />
          <Collider shape="circle" radius={8} mask={['hero']} onEnter={className === 'coin' ? takeCoin : takeHeart} />
        </>
      )
    case 'flag':
      return (
        <>
          <Sprite src={sheet('flag')} />
          <Area />
          {/* Too tall to jump over. */}
          <Collider size={[16, 112, 1]} offset={[0, 40, 0]} mask={['hero']} onEnter={raiseFlag} />
        </>
      )
    case 'door':
      return (
        <>
          <Sprite src={sheet('door')} />
          <Animator loop={false} />
          <Area />
          <Collider {...collider} mask={['hero']} onEnter={openDoor} />
        </>
      )
    default:
      return null
  }
}
