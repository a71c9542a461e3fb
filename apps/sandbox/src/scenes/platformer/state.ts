// Everything that the game remembers, besides the screen and restart count in `Flow`. Units are pixels and seconds.
import { defineComponent, defineResource, i32, vec2, vec3 } from 'playset'

export const LEVELS = [
  { name: 'Green Hills', map: 'assets/2d/maps/hills.tmx', isNight: false },
  { name: 'Moonlit Ruins', map: 'assets/2d/maps/ruins.tmx', isNight: true },
]
export const MAX_LIVES = 5

/** Lasts from level to level, until a restart. */
export const Progress = defineResource('Progress', {
  /** The count of restarts that it belongs to. */
  attempt: i32(),
  level: i32(),
  /** The last whose start was saved. */
  savedLevel: i32(),
  score: i32(),
  coins: i32(),
  lives: i32(MAX_LIVES),
})

/** Apart from `Progress`, so that what reads that does not render in every tick. */
export const Stopwatch = defineResource('Stopwatch', { seconds: 0 })

/** Its numbers, but for `stomps`, are seconds left. */
export const Hero = defineComponent('Hero', {
  checkpoint: vec3(),
  /** In which a jump still works after leaving the ground. */
  coyote: 0,
  /** In which an early press of jump is remembered. */
  buffer: 0,
  stunned: 0,
  shielded: 0,
  /** Since it last stood. Each is worth more than the last. */
  stomps: i32(),
})

/** On the hero while it tumbles off the screen, or walks through the door. */
export const Fallen = defineComponent('Fallen', { seconds: 0.9 })
export const Leaving = defineComponent('Leaving', { seconds: 1.1, doorX: 0 })

export const Enemy = defineComponent('Enemy')
export const Patrol = defineComponent('Patrol', { direction: -1, hops: false, rest: 0 })
/** Goes from `home` by `reach`, and is back after `period`. */
export const Shuttle = defineComponent('Shuttle', { home: vec2(), reach: vec2(), period: 4, time: 0 })
/** Is knocked out of the level, past everything. */
export const Tumble = defineComponent('Tumble', { velocity: vec2() })
