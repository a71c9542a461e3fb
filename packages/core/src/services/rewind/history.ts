import { checkOption } from '../../base/errors/check-option.js'
import type { World } from '../../kernel/world/world-api.js'
import { Rewinders } from './rewinder.js'

/** How much of the past is kept. */
export interface HistoryOptions {
  /** Of game time. Default 30. */
  readonly seconds?: number | undefined
  /** The memory budget, past which the history gets shorter. One snapshot is kept whatever its size. Default 64. */
  readonly megabytes?: number | undefined
}

/** The recent past of a world. Its values are live, and reading them renders nothing. */
export interface WorldHistory {
  /** The first `world.tick` that can be reached. */
  readonly earliest: number
  /** The last. It is ahead of `world.tick` from a seek until the game plays on. */
  readonly latest: number
  /** The memory in use: snapshots exactly, and input by estimate. */
  readonly bytes: number
  /** Whether ticks are being run again for a seek. Code with effects outside the world should then rest. */
  readonly seeking: boolean
  /**
   * Puts the world back as it was at a tick, which is clamped to the history. That is done on return, unless files must
   * be loaded first. The next tick drops all that came later.
   */
  seek(tick: number): Promise<void>
}

/** A history, and the means to end it. */
export interface KeptHistory extends WorldHistory {
  /** Stops recording and frees the memory, unless something else keeps this world's history too. */
  readonly stop: () => void
}

/** Reads a world's history, which is empty while nothing keeps it. */
export function getHistory(world: World): WorldHistory {
  const rewinder = world.service(Rewinders)
  return {
    get earliest() {
      return rewinder.earliest
    },
    get latest() {
      return rewinder.latest
    },
    get bytes() {
      return rewinder.past.bytes
    },
    get seeking() {
      return world.rerunning
    },
    seek(tick) {
      checkOption('tick', tick, typeof tick === 'number' && !Number.isNaN(tick), 'a number')
      return rewinder.seek(tick) ?? Promise.resolve()
    },
  }
}

/** Starts to keep a world's past, from its next tick. A world has one history, as long as the longest asked for. */
export function keepHistory(world: World, { seconds = 30, megabytes = 64 }: HistoryOptions = {}): KeptHistory {
  checkOption('seconds', seconds, seconds > 0, 'a number above 0')
  checkOption('megabytes', megabytes, megabytes > 0, 'a number above 0')
  const stop = world.service(Rewinders).keep({ ticks: Math.ceil(seconds * world.tickRate), bytes: megabytes * 1e6 })
  return Object.assign(getHistory(world), { stop })
}
