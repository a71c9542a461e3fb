// How delayed events, tweens and sequences read their options, so that those which are given the same times agree.

import { checkOption } from '../../base/errors/check-option.js'
import type { World } from '../world/world-api.js'
import { TICK_TOLERANCE } from './tick-tolerance.js'

/** Seconds as a number of ticks, rounded up, as for an event's `delay`. */
export function ticksIn(world: World, seconds: number): number {
  return Math.max(0, Math.ceil(seconds * world.tickRate - TICK_TOLERANCE))
}

/** A `repeat` option as a count from 0 to `Infinity`, for which -1 stands too. Throws `INVALID_OPTION` for any other. */
export function repeatCount(repeat: number): number {
  if (repeat === -1 || repeat === Infinity) return Infinity
  checkOption('repeat', repeat, Number.isSafeInteger(repeat) && repeat >= 0, 'a whole number from 0 up, or Infinity')
  return repeat
}
