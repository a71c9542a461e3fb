import { PlaysetError } from '../../base/errors/playset-error.js'
import { defineService } from '../../kernel/ecs/services.js'
import { hasFreezeTimer, isFrozen } from '../../kernel/loop/freeze-timer.js'
import type { WorldObserver } from '../../kernel/world/observers.js'
import { internalsOf, type WorldInternals } from '../../kernel/world/world.js'
import { getInputToKeep } from '../replays/tick-input.js'
import { OutsideWrites } from '../saves/outside-writes.js'
import { rerun } from '../saves/rerun.js'
import { presentationSpawnsOf } from '../saves/saving-world.js'
import { SegmentList, type Segment } from './segments.js'

/** The time between snapshots. More would make recording cheaper, and a seek slower. */
const SEGMENT_SECONDS = 2
/** The ticks between the snapshots that a seek leaves on its way, so that going back frame by frame runs few ticks. */
const CHECKPOINT_TICKS = 10

/** What one user of the history wants kept. */
export interface HistoryLimits {
  readonly ticks: number
  readonly bytes: number
}

/** A freeze that ends itself, such as a hit-stop, is part of play. */
const isPaused = (world: WorldInternals): boolean => isFrozen(world) && !hasFreezeTimer(world)

/** The one history of a world. It records while anything asks for it to be kept. */
export class Rewinder {
  readonly past = new SegmentList()
  readonly #requests = new Set<HistoryLimits>()
  #limits: HistoryLimits = { ticks: 0, bytes: 0 }
  #writes: OutsideWrites | undefined
  #stopObserving: (() => void)[] = []
  /** Whether the world is in a state that the last segment does not lead to. */
  #needsSnapshot = true
  /** Whether the world was put back into its past, and has not played on since. */
  #hasSought = false
  /** Whether the running tick began in a pause. */
  #beganPaused = false
  /** The seek that waits for files. */
  #waiting: object | undefined

  constructor(private readonly world: WorldInternals) {}

  get latest(): number {
    return this.past.end ?? this.world.tick
  }

  get earliest(): number {
    return Math.max(this.past.start ?? this.world.tick, this.past.pauses.countBack(this.latest, this.#limits.ticks))
  }

  /** Keeps at least this much history. Gives a function that withdraws the request. */
  keep(limits: HistoryLimits): () => void {
    if (this.#requests.size === 0) this.#start()
    this.#requests.add(limits)
    this.#updateLimits()
    return () => {
      if (!this.#requests.delete(limits)) return
      this.#updateLimits()
      if (this.#requests.size === 0) this.#stop()
    }
  }

  /** Throws at once if a tick is running. Gives a promise only where it has to wait for files. */
  seek(wanted: number): Promise<void> | undefined {
    const { world, past } = this
    if (world.ticking || world.rerunning) {
      throw new PlaysetError('NESTED_TICK', 'A tick cannot rewind its own world. Seek after it.')
    }
    if (past.segments.length === 0) return undefined
    const isLoading = world.held
    // Keeps what was written since the last tick, and makes the way back to the present a short one.
    if (!this.#hasSought && !isLoading) past.begin(world.tick, world.snapshot())
    this.#hasSought = true
    this.#needsSnapshot = true
    const clamped = Math.max(this.earliest, Math.min(Math.round(wanted), this.latest))
    const segment = past.segments.findLast((each) => each.tick <= clamped)!
    // The middle of a long pause is not kept.
    const tick = Math.min(clamped, segment.tick + segment.inputs.length)
    past.dropCheckpoints(segment)
    const { snapshot } = segment.checkpoints.findLast((each) => each.tick <= tick) ?? segment
    this.#waiting = undefined
    return this.#carryOn(segment, tick, snapshot)
  }

  #carryOn(segment: Segment, tick: number, snapshot?: Uint8Array): Promise<void> | undefined {
    const { world } = this
    rerun(world, () => {
      if (snapshot) {
        world.restore(snapshot)
        presentationSpawnsOf(world).undoFrom(tick)
      }
      this.#runAgain(segment, tick)
    })
    if (!world.held) return undefined
    const ticket = {}
    this.#waiting = ticket
    return world.ready().then(() => {
      if (this.#waiting !== ticket || world.disposed) return undefined
      this.#waiting = undefined
      return this.#carryOn(segment, tick)
    })
  }

  #runAgain(segment: Segment, goal: number): void {
    const { world, past } = this
    while (world.tick < goal && !world.held && !world.disposed) {
      const { inputSource } = world
      world.inputSource = () => segment.inputs[world.tick - segment.tick]
      try {
        world.step()
      } finally {
        world.inputSource = inputSource
      }
      const isDue = world.tick >= (segment.checkpoints.at(-1) ?? segment).tick + CHECKPOINT_TICKS
      // A later snapshot may be larger than the first.
      const fits = past.bytes + 2 * segment.snapshot.byteLength <= this.#limits.bytes
      if (isDue && fits && this.#writes && !world.held) {
        past.addCheckpoint(segment, { tick: world.tick, snapshot: world.snapshot() })
      }
    }
  }

  #start(): void {
    const { world } = this
    this.#writes = new OutsideWrites(world)
    const observer: WorldObserver = {
      tickEnded: () => this.#keepInput(),
      betweenTicks: () => this.#afterTick(),
      // A rewind stops here, and should not have to mount the scene before in order to arrive.
      sceneStarted: () => {
        if (!world.rerunning && !world.ticking) this.#needsSnapshot = true
      },
      // A restore that is not its own, such as of a save, starts a new history.
      restored: () => {
        if (!world.rerunning) this.#forget()
      },
    }
    this.#stopObserving = [
      // A snapshot comes before anything of its tick, such as picks turning into events.
      world.observe({ tickWillStart: () => this.#beforeTick() }, { name: 'playset/history-start', before: '*' }),
      world.observe(observer, { name: 'playset/history', after: '*' }),
    ]
  }

  #stop(): void {
    for (const stop of this.#stopObserving) stop()
    this.#writes?.dispose()
    this.#writes = undefined
    this.#forget()
  }

  #forget(): void {
    this.past.clear()
    this.#needsSnapshot = true
    this.#hasSought = false
    this.#waiting = undefined
  }

  #updateLimits(): void {
    const most = (pick: (limits: HistoryLimits) => number): number => Math.max(0, ...Array.from(this.#requests, pick))
    this.#limits = { ticks: most(({ ticks }) => ticks), bytes: most(({ bytes }) => bytes) }
  }

  #beforeTick(): void {
    const { world, past } = this
    if (world.rerunning) return
    this.#waiting = undefined
    this.#hasSought = false
    this.#beganPaused = isPaused(world)
    // Play after a pause gets a snapshot of its own, or a seek into it would restore the pause and mount its menu.
    if (!this.#beganPaused && past.pauses.covers(world.tick - 1, world.tick)) this.#needsSnapshot = true
    const isDue = this.#needsSnapshot || past.segments.at(-1)!.inputs.length >= SEGMENT_SECONDS * world.tickRate
    if (!isDue && !this.#writes!.any) return
    try {
      past.begin(world.tick, world.snapshot())
      past.trimPauses(world.tick - this.#limits.ticks, this.#limits.bytes)
      this.#needsSnapshot = false
    } catch (thrown) {
      this.#stop()
      world.report(thrown as PlaysetError)
    }
  }

  #keepInput(): void {
    const { world, past } = this
    if (world.rerunning || this.#needsSnapshot) return
    past.addInput(getInputToKeep(world))
    if (this.#beganPaused || isPaused(world)) past.pauses.add(world.tick - 1)
    if (past.bytes > this.#limits.bytes) past.trimPauses(-Infinity, this.#limits.bytes)
    past.trim(past.pauses.countBack(world.tick, this.#limits.ticks), this.#limits.bytes)
  }

  #afterTick(): void {
    const { world } = this
    if (world.rerunning) return
    // A load changes the world between ticks, which running the ticks again would not repeat.
    if (world.held) this.#needsSnapshot = true
    this.#writes?.forget()
  }
}

export const Rewinders = /* @__PURE__ */ defineService('playset/Rewinder', {
  create: (world) => new Rewinder(internalsOf(world)),
})
