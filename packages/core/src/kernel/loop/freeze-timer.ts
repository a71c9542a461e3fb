import type { Values } from '../ecs/schema.js'
import { Freeze } from '../scene/freeze.js'
import type { WorldInternals } from '../world/world.js'
import { TICK_TOLERANCE } from './tick-tolerance.js'

const FREEZE_KEY = 'resourceplayset/Freeze'

/** Asking does not make the resource known, so a world that never freezes does not have it. */
function freezeOf(world: WorldInternals): Values<typeof Freeze.schema> | undefined {
  return world.registry.byName.has(FREEZE_KEY) ? world.resource(Freeze) : undefined
}

export function isFrozen(world: WorldInternals): boolean {
  return freezeOf(world)?.active ?? false
}

/** Whether `countDownFreeze` has anything to do. */
export function hasFreezeTimer(world: WorldInternals): boolean {
  return (freezeOf(world)?.seconds ?? 0) > 0
}

/** For the end of a tick. */
export function countDownFreeze(world: WorldInternals, beganFrozen: boolean): void {
  const freeze = freezeOf(world)
  if (!freeze || !(freeze.seconds > 0)) return
  const dt = 1 / world.tickRate
  if (beganFrozen) freeze.seconds -= dt
  if (freeze.active && (!beganFrozen || freeze.seconds > dt * TICK_TOLERANCE)) return
  freeze.active = false
  freeze.seconds = 0
}
