// What the game knows of the clips in the hero's file, which the guards borrow.

import { Animator, getPart, type Entity, type World } from 'playset'

/** The metres a second at which the feet of `Run` do not slide. */
const STRIDE_SPEED = 4

export const BLENDS = { move: { Idle: 0, Walk: 1.25, Run: STRIDE_SPEED } }

/** The second at which the blade is in front. */
export const BLADE_TIME = 0.3
export const SWORD_EVENTS = { Attack: { blade: BLADE_TIME } }
export const STEP_EVENTS = { Run: { step: [0, 0.3] } }

/** The layer that swings the sword, whatever the legs do. */
export const swordArmOf = (world: World, fighter: Entity): Entity => getPart(world, fighter, 'spine')!

/** Stands, walks or runs, with feet that keep pace with the ground. */
export function stride(world: World, fighter: Entity, speed: number): void {
  world.set(fighter, Animator, {
    clip: 'move',
    loop: true,
    blend: [speed, 0],
    speed: Math.max(1, speed / STRIDE_SPEED),
  })
}

export function playOnce(world: World, entity: Entity, clip: string, speed = 1): void {
  world.set(entity, Animator, { clip, loop: false, time: 0, speed })
}

/** How many seconds of its clip a swing has played, or `Infinity` while there is none. */
export function swingTime(world: World, fighter: Entity): number {
  const { clip, time, finished } = world.get(swordArmOf(world, fighter), Animator)
  return clip === 'Attack' && !finished ? time : Infinity
}

export function stopSwing(world: World, fighter: Entity): void {
  world.set(swordArmOf(world, fighter), Animator, { clip: '' })
}
