import { messageOf, PlaysetError } from '../errors/playset-error.js'
import { Savers } from '../save/saving.js'
import { observe, type WorldObserver } from '../world/observers.js'
import type { World } from '../world/world-api.js'
import { internalsOf, type WorldInternals } from '../world/world.js'
import { explainDivergence, type Divergence } from './divergence.js'
import { valuesToInput } from './input-tracks.js'
import { HASH_EVERY, readReplay, type ReplayFile } from './replay-file.js'
import { Replays } from './replays.js'
import { hashState } from './state-diff.js'
import { feedTickInput } from './tick-input.js'
import { trackReader, type Values } from './tracks.js'

/** How a recording is played. */
export interface ReplayOptions {
  /** Whether to compare the state with the recording's, and report `REPLAY_DIVERGED`. Default `true`. */
  readonly verify?: boolean | undefined
}

/** A replay in progress. The world's own clock drives it, so `paused` and `timeScale` apply. */
export interface ReplayPlayback {
  /** How many ticks the recording has. */
  readonly ticks: number
  /** How many of them have run. */
  readonly played: number
  /** False once it has ended, or was stopped by `stop`, a restore or another replay. */
  readonly playing: boolean
  /** Resolves when `playing` turns false. */
  readonly done: Promise<void>
  /** Set when the state is first found to differ from the recording. The replay goes on. */
  readonly divergence: Divergence | undefined
  /** Hands the game back to the player, as it is. */
  readonly stop: () => void
}

/**
 * Restores the start of a recording, unpauses, and gives each tick its recorded input in place of the player's. A bad
 * file throws and changes nothing. Call it outside a tick.
 */
export function replay(world: World, bytes: Uint8Array | ArrayBuffer, options?: ReplayOptions): ReplayPlayback {
  return new Player(internalsOf(world), readReplay(bytes), options?.verify ?? true)
}

class Player implements ReplayPlayback {
  readonly ticks: number
  played = 0
  playing = true
  divergence: Divergence | undefined
  #finish!: () => void
  readonly done = new Promise<void>((resolve) => (this.#finish = resolve))
  readonly #stopObserving: () => void
  #stretch = 0
  /** The ticks of this stretch that have run. */
  #at = 0
  #inputAt!: (tick: number) => Values
  #lastGoodTick = 0
  #wasPaused = false
  /** Puts back what `input.set` had given: a restore must not leave the recorded player's thumb on a stick. */
  #keepLiveInput!: () => void
  #report: PlaysetError | undefined

  constructor(
    private readonly world: WorldInternals,
    private readonly file: ReplayFile,
    private readonly verifies: boolean,
  ) {
    this.ticks = file[0].reduce((sum, [, ticks]) => sum + ticks, 0)
    world.use(Savers)
    const replays = world.service(Replays)
    this.#open()
    replays.playback?.stop()
    replays.playback = this
    replays.onRestore.add(this.#noteRestore)
    const observer: WorldObserver = {
      tickWillStart: () => this.#beginTick(),
      tickEnded: () => this.#guard(() => this.#endTick()),
      betweenTicks: () => this.#guard(() => this.#moveOn()),
    }
    this.#stopObserving = observe(world, observer)
    world.paused = false
    if (this.ticks > 0) this.#feed()
    else this.stop()
  }

  readonly stop = (): void => {
    if (!this.playing) return
    const { world } = this
    this.playing = false
    this.#stopObserving()
    this.#finish()
    if (world.disposed) return
    const replays = world.service(Replays)
    replays.playback = undefined
    replays.onRestore.delete(this.#noteRestore)
    feedTickInput(world, undefined)
  }

  /** Before a stretch's first tick it is the stretch's own, which goes on after any loads. */
  readonly #noteRestore = (): void => (this.#at > 0 ? this.stop() : this.#keepLiveInput())

  #open(): void {
    const hub = this.world.inputHub
    const live = new Map(Array.from(hub.channels.values(), (channel) => [channel, [channel.x, channel.y]]))
    this.#keepLiveInput = () => {
      for (const channel of hub.channels.values()) {
        const [x, y] = live.get(channel) ?? [0, 0]
        if (!channel.isDevice) hub.write(channel, x, y, x !== 0 || y !== 0)
      }
    }
    const [start, , input] = this.file[0][this.#stretch]
    this.#at = 0
    this.#inputAt = trackReader(input)
    this.world.restore(start)
    this.#keepLiveInput()
  }

  #feed(): void {
    feedTickInput(this.world, valuesToInput(this.#inputAt(this.#at)))
  }

  #beginTick(): void {
    this.#wasPaused = this.world.paused
    if (this.#at === 0) this.#lastGoodTick = this.world.tick
  }

  #endTick(): void {
    const [, , , hashes, states] = this.file[0][this.#stretch]
    this.played++
    const at = this.#at++
    if (states) this.#verify(hashes[at], () => trackReader(states)(at))
    else if (at % HASH_EVERY === 0) this.#verify(hashes[at / HASH_EVERY])
  }

  #moveOn(): void {
    const { world } = this
    const [stretches, endHash] = this.file
    if (this.#at === stretches[this.#stretch][1] && this.#stretch < stretches.length - 1) {
      this.#stretch++
      this.#open()
    }
    if (this.played === this.ticks) {
      if (endHash && world.loop.holds.size === 0) this.#verify(endHash)
      this.stop()
    } else {
      // Whatever pause the tick began, the recorded player ended.
      world.paused &&= this.#wasPaused
      this.#feed()
    }
    // Last, since a handler may do anything with the world.
    const report = this.#report
    this.#report = undefined
    if (report) world.faults.announce(report)
  }

  #verify(hash: string, recorded?: () => Values): void {
    const { world } = this
    if (!this.verifies || this.divergence) return
    if (hashState(world) === hash) this.#lastGoodTick = world.tick
    else [this.divergence, this.#report] = explainDivergence(world, this.#lastGoodTick, recorded?.())
  }

  /** A later stretch may not fit this game. That ends the replay, and the game goes on. */
  #guard(work: () => void): void {
    try {
      if (this.playing) work()
    } catch (cause) {
      this.stop()
      const message = `The replay stopped after ${this.played} ticks. ${messageOf(cause)}`
      this.world.faults.announce(new PlaysetError('REPLAY_FAILED', message, { cause }))
    }
  }
}
