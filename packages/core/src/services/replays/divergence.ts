import type { Entity } from '../../kernel/ecs/entities.js'
import { PlaysetError } from '../../base/errors/playset-error.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import { describeDifference, diffStates, listState } from './state-diff.js'
import type { Values } from './tracks.js'

/** Where a replay first went differently from its recording. Only a detailed recording gives more than the ticks. */
export interface Divergence {
  /** `world.tick` when the state last matched. */
  readonly lastGoodTick: number
  /** `world.tick` when it was found to differ. */
  readonly tick: number
  /** Absent for what belongs to no entity, such as a resource. */
  readonly entity?: Entity | undefined
  /** Such as `'Health.points'`. */
  readonly field?: string | undefined
  /** The recorded value; `undefined` where there is none. */
  readonly expected?: unknown
  /** The replay's value; `undefined` where there is none. */
  readonly actual?: unknown
}

const CAUSES =
  'Look for changed code or files, Math.random or Date.now, state outside the world, ' +
  'or Math.sin and the like in another JavaScript engine.'

/** `recorded` is the state that the world should be in, if the file has it. */
export function explainDivergence(
  world: WorldInternals,
  lastGoodTick: number,
  recorded: Values | undefined,
): { divergence: Divergence; error: PlaysetError } {
  const { tick } = world
  const difference = recorded && diffStates(recorded, listState(world))
  const where = difference
    ? `at tick ${tick}: ${describeDifference(world, difference)}.`
    : lastGoodTick === tick
      ? `after its last tick, ${tick}.`
      : `in ticks ${lastGoodTick + 1} to ${tick}. Record with { detailed: true } to learn the entity and field.`
  const message = `The replay left its recording ${where} ${CAUSES}`
  const error = new PlaysetError('REPLAY_DIVERGED', message, difference?.entity ? { entity: difference.entity } : {})
  return { divergence: { lastGoodTick, tick, ...difference }, error }
}
