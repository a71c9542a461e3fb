import { messageOf, PlaysetError } from '../../base/errors/playset-error.js'
import { defineService } from '../../kernel/ecs/services.js'
import type { InputSource } from '../../kernel/input/tick-input.js'
import type { WorldObserver } from '../../kernel/world/observers.js'
import type { World } from '../../kernel/world/world-api.js'
import { internalsOf, type WorldInternals } from '../../kernel/world/world.js'
import { Picks } from '../pointing/picks.js'
import { saverOf } from '../saves/saving-world.js'
import { explainDivergence, type Divergence } from './divergence.js'
import { valuesToInput } from './input-tracks.js'
import { ENGINE_REVISION, HASH_EVERY, readReplay, type ReplayFile } from './replay-file.js'
import { hashState } from './state-diff.js'
import { trackReader, type Values } from './tracks.js'

/** How a recording is played. */
export interface ReplayOptions {
  /**
   * Whether to compare the state with the recording's hashes, of which there is one for every 60 ticks and one for the
   * end. At the first that differs, `onError` gets `REPLAY_DIVERGED` with that range of ticks, and the replay goes on.
   * A recording from a release of Playset that simulates differently is never compared. Default `true`. With `false`, the
   * start opens as any save does, so that the props and defaults which the game has changed since apply.
   */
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
 * Restores the start of a recording, unpauses, and gives each tick its recorded input. Call it outside a tick. The
 * world must run the same game, but may have other bindings. The player's input reaches frames and cameras, and no
 * tick. Afterwards the game goes on with the keys that are really down.
 *
 * A bad file throws and changes nothing. A start that does not fit the game throws what a restore would. If a later
 * snapshot does not fit, the replay stops and `onError` gets `REPLAY_FAILED`.
 *
 * Frame rate and loading time never matter to a replay, but the JavaScript engine can. The language leaves the last
 * digit of many `Math` functions open, and it differs even between two versions of one browser:
 *
 * - Always the same are `+ - * / %`, `sqrt`, `abs`, `min`, `max`, `sign`, `fround`, `imul`, rounding, `world.random()`,
 *   and the `sin`, `atan2`, `exp`, `pow`, `hypot` and so on that Playset exports. Playset's own ticks use no others,
 *   and a game that keeps to them replays exactly everywhere. The rule in `playset/lint` finds the rest.
 * - Node and Chromium differ in `Math.sin`, `cos`, `tan`, `asin`, `acos`, `atan`, `atan2`, `exp`, `log`, `pow`, `cbrt`
 *   and the like. A game that uses them replays exactly in the engine that recorded it, and elsewhere may diverge in a
 *   last digit. With `verify: false` it then plays on, closely at first. Wrapping a result in `Math.fround`, or keeping
 *   it in an `f32` field, hides nearly all such differences.
 * - `hypot` and `x ** 2` are the same in Node and Chromium, but nothing promises that.
 */
export function replay(world: World, bytes: Uint8Array | ArrayBuffer, options?: ReplayOptions): ReplayPlayback {
  return new ReplayPlayer(internalsOf(world), readReplay(bytes), options?.verify ?? true)
}

/** A world plays one replay at a time. */
const ActiveReplay = /* @__PURE__ */ defineService('playset/ActiveReplay', {
  create: (): { playback?: ReplayPlayback | undefined } => ({}),
  dispose: ({ playback }) => playback?.stop(),
})

class ReplayPlayer implements ReplayPlayback {
  readonly ticks: number
  played = 0
  playing = true
  divergence: Divergence | undefined
  #finish!: () => void
  readonly done = new Promise<void>((resolve) => (this.#finish = resolve))
  readonly #stopObserving: () => void
  readonly #source: InputSource = () => valuesToInput(this.#inputAt(this.#at))
  readonly #earlierSource: InputSource | undefined
  #segment = 0
  /** The ticks of this segment that have run. */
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
    this.ticks = file.segments.reduce((sum, { ticks }) => sum + ticks, 0)
    // Picks are input too, and become events whether or not anything has started picking here.
    world.use(Picks)
    const active = world.service(ActiveReplay)
    this.#open()
    active.playback?.stop()
    active.playback = this
    const observer: WorldObserver = {
      tickWillStart: () => this.#beginTick(),
      tickEnded: () => this.#guard(() => this.#endTick()),
      betweenTicks: () => this.#guard(() => this.#moveOn()),
      restored: () => this.#noteRestore(),
    }
    // A recording's last hash has the entities of a map that its last tick made.
    this.#stopObserving = world.observe(observer, { name: 'playset/replay', after: 'playset/after-loads' })
    this.#earlierSource = world.inputSource
    world.inputSource = this.#source
    world.paused = false
    if (this.ticks === 0) this.stop()
  }

  readonly stop = (): void => {
    if (!this.playing) return
    const { world } = this
    this.playing = false
    this.#stopObserving()
    this.#finish()
    if (world.disposed) return
    world.service(ActiveReplay).playback = undefined
    if (world.inputSource === this.#source) world.inputSource = this.#earlierSource
  }

  /** A restore before a segment's first tick is the segment's own, going on after a load. Any other ends the replay. */
  #noteRestore(): void {
    if (this.#at > 0) this.stop()
    else this.#keepLiveInput()
  }

  #open(): void {
    const hub = this.world.inputHub
    const live = new Map(Array.from(hub.channels.values(), (channel) => [channel, { x: channel.x, y: channel.y }]))
    this.#keepLiveInput = () => {
      for (const channel of hub.channels.values()) {
        const { x, y } = live.get(channel) ?? { x: 0, y: 0 }
        if (!channel.isDevice) hub.write(channel, x, y, x !== 0 || y !== 0)
      }
    }
    const { start, input } = this.file.segments[this.#segment]
    this.#at = 0
    this.#inputAt = trackReader(input)
    saverOf(this.world).restore(start, this.verifies)
    this.#keepLiveInput()
  }

  #beginTick(): void {
    this.#wasPaused = this.world.paused
    if (this.#at === 0) this.#lastGoodTick = this.world.tick
  }

  #endTick(): void {
    const { hashes, states } = this.file.segments[this.#segment]
    this.played++
    const at = this.#at++
    if (states) this.#verify(hashes[at], () => trackReader(states)(at))
    else if (at % HASH_EVERY === 0) this.#verify(hashes[at / HASH_EVERY])
  }

  #moveOn(): void {
    const { world } = this
    const { segments, endHash } = this.file
    if (this.#at === segments[this.#segment].ticks && this.#segment < segments.length - 1) {
      this.#segment++
      this.#open()
    }
    if (this.played === this.ticks) {
      if (endHash && !world.held) this.#verify(endHash)
      this.stop()
    } else {
      // If the tick paused the game, the recorded player went on to end that pause.
      world.paused &&= this.#wasPaused
    }
    // Last, since a handler may do anything with the world.
    const report = this.#report
    this.#report = undefined
    if (report) world.report(report)
  }

  #verify(hash: string, recorded?: () => Values): void {
    const { world } = this
    if (!this.verifies || this.file.engine !== ENGINE_REVISION || this.divergence) return
    if (hashState(world) === hash) {
      this.#lastGoodTick = world.tick
      return
    }
    const { divergence, error } = explainDivergence(world, this.#lastGoodTick, recorded?.())
    this.divergence = divergence
    this.#report = error
  }

  /** A later segment may not fit this game. That ends the replay, and the game goes on. */
  #guard(work: () => void): void {
    try {
      if (this.playing) work()
    } catch (cause) {
      this.stop()
      const message = `The replay stopped after ${this.played} ticks. ${messageOf(cause)}`
      this.world.report(new PlaysetError('REPLAY_FAILED', message, { cause }))
    }
  }
}
