import { TICK } from '../../kernel/input/button.js'
import type { TickInput } from '../../kernel/input/tick-input.js'
import type { World } from '../../kernel/world/world-api.js'
import { internalsOf } from '../../kernel/world/world.js'
import { Picks } from '../pointing/picks.js'

/** A `TickInput` with no part left out. */
export type WholeTickInput = TickInput & Required<Omit<TickInput, 'screen'>>

/**
 * The input of the tick that has just ended, as a copy that `world.inputSource` can give again. Call it before the next
 * tick or restore, as from an observer's `tickEnded`. It has only the actions and controls that the game binds or that
 * ticks read.
 */
export function getTickInput(world: World): WholeTickInput {
  const { inputHub: hub, services } = internalsOf(world)
  return {
    controls: hub.sampledControls(),
    pointer: { ...hub.pointersSampled[TICK] },
    picks: services.has(Picks.name) ? [...world.service(Picks).taken] : [],
    screen: hub.screen && structuredClone(hub.screen),
  }
}

/** The same for a recording or a history: each part of the pointer is as a tick last read it. */
export function getInputToKeep(world: World): WholeTickInput {
  return { ...getTickInput(world), pointer: { ...internalsOf(world).inputHub.pointerAsRead } }
}
