import { checkOption } from '../../base/errors/check-option.js'
import type { World } from '../../kernel/world/world-api.js'
import { Rewinders } from './rewinder.js'

/** How much of the past is kept. */
export interface HistoryOptions {
  /** How much play is kept. Time in a pause does not count. Default 30. */
  readonly seconds?: number | undefined
  /** The memory budget, past which the history gets shorter. One snapshot is kept whatever its size. Default 64. */
  readonly megabytes?: number | undefined
}

/**
 * The recent past of a world. Its values are live, and reading them renders nothing.
 *
 * The history holds a snapshot of every two seconds and the input of every tick. A seek restores a snapshot and runs
 * the ticks after it again, so it can take as long as two seconds' ticks do. It leaves snapshots on its way, and going
 * further back then runs fewer than ten ticks at a time. Loading a save or a replay starts a new history.
 *
 * - A pause is a `Freeze` with no `seconds`. However long it lasts, the play before it stays. Its own ticks are kept only
 *   while they are recent, and a seek to one that is gone arrives earlier in that pause.
 * - Ticks that run again start no sounds, show no bursts of particles, use no save slots and leave `paused` alone.
 *   Systems and listeners do run: one with another effect outside the simulation should check `world.rerunning`.
 * - The presentation-only entities that such a tick spawns replace those that it spawned before. Those of the ticks
 *   after the sought one are destroyed, and come back only if their tick runs again.
 * - A game that uses `Math.random`, `Date.now` or state outside the world arrives at a past that differs from the real
 *   one, by what two seconds can change.
 * - A write from between ticks, as by the inspector or a DOM handler, takes a snapshot before the next tick. One in
 *   every frame makes the history slow and short: use input, or write to presentation-only entities.
 * - A change from between ticks to nothing but a service's own state is not noticed. It is missing from the ticks up to
 *   the next snapshot.
 * - What the player holds, on a device or through `input.set`, stays held.
 */
export interface WorldHistory {
  /** The first `world.tick` that can be reached. */
  readonly earliest: number
  /** The last tick that can be reached. It is ahead of `world.tick` from a seek until the game plays on. */
  readonly latest: number
  /** The memory in use: snapshots exactly, and input by estimate. */
  readonly bytes: number
  /**
   * Whether ticks are being run again for a seek. Code that reaches outside the world, such as to a server, should
   * check it.
   */
  readonly seeking: boolean
  /**
   * The tick that lies this many ticks of play before `world.tick`, or before `from`. Pauses do not count, so for 1 or more
   * the result is never within one. It may be earlier than `earliest`.
   */
  ticksAgo(ticks: number, from?: number): number
  /**
   * Puts the world back as it was at a tick, which is clamped to the history. That is done on return, unless files must
   * be loaded first: then await the promise. It does not pause. Pause first to move back and forth, since the next tick
   * drops all that came later. Within a tick it throws `NESTED_TICK`.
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
    ticksAgo: (ticks, from = world.tick) => rewinder.past.pauses.countBack(from, ticks),
    seek(tick) {
      checkOption('tick', tick, typeof tick === 'number' && !Number.isNaN(tick), 'a number')
      return rewinder.seek(tick) ?? Promise.resolve()
    },
  }
}

/**
 * Starts to keep a world's past, from its next tick. A world has one history, as long and as large as the most that is
 * asked for. The inspector's timeline shares it.
 */
export function keepHistory(world: World, { seconds = 30, megabytes = 64 }: HistoryOptions = {}): KeptHistory {
  checkOption('seconds', seconds, seconds > 0, 'a number above 0')
  checkOption('megabytes', megabytes, megabytes > 0, 'a number above 0')
  const stop = world.service(Rewinders).keep({ ticks: Math.ceil(seconds * world.tickRate), bytes: megabytes * 1e6 })
  return Object.assign(getHistory(world), { stop })
}
