import { defineComponent, defineEvent, defineResource, entityRef, i32, oneOf, quat, vec3, type World } from 'playset'

/** The steps of the adventure, in order. */
export const STAGES = ['key', 'door', 'stone', 'escape'] as const
export type Stage = (typeof STAGES)[number]

/** How this attempt is going. */
export const Quest = defineResource('Quest', { stage: oneOf(...STAGES), seconds: 0, felled: i32() })

export const isAtLeast = (stage: Stage, wanted: Stage): boolean => STAGES.indexOf(stage) >= STAGES.indexOf(wanted)

/** Both are in hearts. */
export const Health = defineComponent('Hearts', { left: i32(1), max: i32(1), secondsSinceHurt: 10 })

export const Hero = defineComponent('Adventurer', {
  doing: oneOf('running', 'rolling', 'driving', 'fallen'),
  secondsInAir: 0,
  /** A press that comes a moment too early is kept for this many more seconds. */
  wantsJump: 0,
  wantsSwing: 0,
})

export const Guard = defineComponent('Guard', {
  doing: oneOf('watching', 'chasing', 'striking', 'reeling', 'fallen'),
  /** Before this stage he does not notice the hero. */
  wakesAt: oneOf(...STAGES),
  /** At that stage he comes running, wherever the hero is. */
  answersAlarm: false,
  hasKey: false,
  /** The captain does not flinch, and has to be dodged. */
  isCaptain: false,
})

export const PickUp = defineComponent('Treasure', { kind: oneOf('heart', 'key', 'sunstone') })

/** It is gone for good once it has fallen off the islands. */
export const Loose = defineComponent('Loose')

/** Where the cart is put back after a crash. */
export const Parking = defineComponent('Parking', { position: vec3(), quaternion: quat(), secondsUpturned: 0 })

/** `push` is the speed, in metres a second, at which `entity` is thrown away from `by`. */
export const Blow = defineEvent('Strike', { entity: entityRef(), by: entityRef(), damage: i32(1), push: 6 })

export const heroOf = (world: World) => world.find('hero')!
export const cartOf = (world: World) => world.find('Cart')!
