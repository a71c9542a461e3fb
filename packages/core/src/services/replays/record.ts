import type { WorldObserver } from '../../kernel/world/observers.js'
import type { World } from '../../kernel/world/world-api.js'
import { internalsOf, type WorldInternals } from '../../kernel/world/world.js'
import { OutsideWrites } from '../saves/outside-writes.js'
import { inputToValues } from './input-tracks.js'
import { ENGINE_REVISION, HASH_EVERY, MAX_UNPACKED_BYTES, tooLarge, writeReplay, type Segment } from './replay-file.js'
import { hashState, listState } from './state-diff.js'
import { getInputToKeep } from './tick-input.js'
import { TrackWriter } from './tracks.js'

/** How much a recording keeps. */
export interface RecordOptions {
  /**
   * Also keeps every change of state, so that a replay which goes differently names the tick, entity and field. It is
   * slow and large: meant for a minute or so. Default `false`, which keeps a hash of every 60th tick. To get details
   * for a small file, play it where it still matches, and start a detailed recording just after calling `replay`.
   */
  readonly detailed?: boolean | undefined
}

/** A recording in progress. */
export interface Recording {
  /** How many ticks it holds. */
  readonly ticks: number
  /**
   * Adds a snapshot before the next tick. Call it after an outside change that touches no entity, resource or event,
   * such as one to a service's state.
   */
  readonly checkpoint: () => void
  /** Ends the recording and gives its file, the same on every call. Call it outside a tick. */
  readonly stop: () => Uint8Array
}

/**
 * Records a world from its next tick on: a snapshot of how it starts, and each tick's input. Call it outside a tick.
 *
 * The input is each action and control that the game binds or that a tick reads, whether a device or `input.set` drove
 * it; clicks and hovers; and, where a tick read them, the pointer, the view's direction and the camera behind
 * `screenToWorld`. Other keys are left out. Only changes are kept, so keyboard play is small, and aiming with the mouse
 * under a moving camera costs more.
 *
 * A restore, a rewind or a write from outside a tick adds a snapshot, and the replay jumps there. Code that writes to
 * the simulation in every frame therefore makes a very large file: move it to a system, or have it call `input.set`.
 */
export function record(world: World, options?: RecordOptions): Recording {
  const recorder = new Recorder(internalsOf(world), options?.detailed ?? false)
  return {
    get ticks() {
      return recorder.ticks
    },
    checkpoint: recorder.cut,
    stop: () => recorder.stop(),
  }
}

/** A rewind that is held down lets a tick or two run between its steps back. Runs shorter than this are left out. */
const FLEETING_TICKS = 8

interface Run {
  readonly start: Uint8Array
  readonly startTick: number
  ticks: number
  readonly input: TrackWriter
  readonly hashes: string[]
  readonly states: TrackWriter | undefined
}

class Recorder {
  readonly #runs: Run[] = []
  /** Takes the ticks. With none, the next tick begins one. */
  #run: Run | undefined
  #isCut = false
  #snapshotBytes = 0
  /** Stands in if no tick ever runs. */
  readonly #opening: Uint8Array
  readonly #writes: OutsideWrites
  readonly #stopObserving: (() => void)[]
  #failure: Error | undefined
  #file: Uint8Array | undefined

  constructor(
    private readonly world: WorldInternals,
    private readonly isDetailed: boolean,
  ) {
    this.#opening = world.snapshot()
    this.#writes = new OutsideWrites(world)
    const first: WorldObserver = {
      tickWillStart: () => this.#guard(() => this.#beginTick()),
      tickEnded: () => this.#guard(() => this.#endTick()),
      restored: this.cut,
    }
    // A run's snapshot comes before anything of its tick, and what React does about a tick counts as the tick's.
    this.#stopObserving = [
      world.observe(first, { name: 'playset/record', before: '*' }),
      world.observe({ betweenTicks: () => this.#writes.forget() }, { name: 'playset/record-end', after: '*' }),
    ]
  }

  get ticks(): number {
    return this.#runs.reduce((sum, run) => sum + run.ticks, 0)
  }

  stop(): Uint8Array {
    if (this.#file) return this.#file
    const { world } = this
    const isSettled = !world.ticking && !world.disposed && !world.held
    const hasMoved = isSettled && (!this.#run || this.#isCut || this.#writes.any)
    this.#detach()
    if (this.#failure) throw this.#failure
    const segments = this.#runs.filter(({ ticks }) => ticks > 0).map(toSegment)
    if (hasMoved || segments.length === 0) {
      const start = hasMoved ? world.snapshot() : this.#opening
      segments.push({ start, ticks: 0, input: [], hashes: [], states: null })
    }
    this.#file = writeReplay({
      segments,
      endHash: isSettled && !hasMoved ? hashState(world) : '',
      engine: ENGINE_REVISION,
    })
    return this.#file
  }

  /** Makes the next tick begin a new run, with a snapshot. */
  readonly cut = (): void => {
    this.#isCut = true
  }

  #beginTick(): void {
    const { world } = this
    if (this.#isCut || this.#writes.any) this.#run = undefined
    this.#isCut = false
    // A rewind runs old ticks again to reach its moment. Only where it arrives matters.
    if (this.#run || world.rerunning) return
    const last = this.#runs.at(-1)
    if (last && this.#runs.length > 1 && last.ticks < FLEETING_TICKS && last.startTick > world.tick) {
      this.#snapshotBytes -= this.#runs.pop()!.start.length
    }
    const start = world.snapshot()
    this.#snapshotBytes += start.length
    if (this.#snapshotBytes > MAX_UNPACKED_BYTES) throw tooLarge()
    const states = this.isDetailed ? new TrackWriter() : undefined
    this.#run = { start, startTick: world.tick, ticks: 0, input: new TrackWriter(), hashes: [], states }
    this.#runs.push(this.#run)
  }

  #endTick(): void {
    const { world } = this
    const run = this.#run
    if (!run) return
    run.input.add(inputToValues(getInputToKeep(world)))
    run.states?.add(listState(world))
    if (run.ticks++ % HASH_EVERY === 0 || run.states) run.hashes.push(hashState(world))
  }

  /** What cannot be recorded ends the recording, not the game. `stop` throws the reason. */
  #guard(work: () => void): void {
    try {
      work()
    } catch (thrown) {
      this.#failure = thrown as Error
      this.#runs.length = 0
      this.#detach()
    }
  }

  #detach(): void {
    for (const stop of this.#stopObserving) stop()
    this.#writes.dispose()
  }
}

function toSegment({ start, ticks, input, hashes, states }: Run): Segment {
  return { start, ticks, input: input.tracks, hashes, states: states?.tracks ?? null }
}
