import { defineService } from '../ecs/services.js'
import { PlaysetError } from '../errors/playset-error.js'
import { feedTickInput, takeTickInput } from '../replay/tick-input.js'
import { Savers } from '../save/saving.js'
import { observe } from '../world/observers.js'
import { internalsOf, type WorldInternals } from '../world/world.js'
import { backstage } from './backstage.js'
import { OutsideWrites } from '../save/outside-writes.js'
import { Tape, type Stretch } from './tape.js'

/** Between snapshots. More would make recording cheaper, and a seek slower. */
const STRETCH_SECONDS = 2
/** Between the snapshots that a seek leaves on its way, so that going back frame by frame runs few ticks. */
const WAYPOINT_TICKS = 10

/** What one user of the history wants kept. */
export interface Claim {
  readonly ticks: number
  readonly bytes: number
}

/** The one history of a world. It records while anything has a claim on it. */
export class Rewinder {
  readonly tape = new Tape()
  seeking = false
  readonly #claims = new Set<Claim>()
  #limits: Claim = { ticks: 0, bytes: 0 }
  #writes: OutsideWrites | undefined
  #stopObserving: (() => void)[] = []
  /** The state is not one that the last stretch leads to. */
  #needsSnapshot = true
  /** It stands in its past, and has not played on. */
  #hasSought = false
  /** The seek that waits for files. */
  #waiting: object | undefined

  constructor(private readonly world: WorldInternals) {
    world.service(Savers)
  }

  get latest(): number {
    return this.tape.end ?? this.world.tick
  }

  get earliest(): number {
    return Math.max(this.tape.start ?? this.world.tick, this.latest - this.#limits.ticks)
  }

  /** Gives a function that withdraws it. */
  claim(claim: Claim): () => void {
    if (this.#claims.size === 0) this.#start()
    this.#claims.add(claim)
    this.#updateLimits()
    return () => {
      if (!this.#claims.delete(claim)) return
      this.#updateLimits()
      if (this.#claims.size === 0) this.#stop()
    }
  }

  /** Throws at once if a tick is running. Gives a promise only where it has to wait for files. */
  seek(wanted: number): Promise<void> | undefined {
    const { world, tape } = this
    if (world.ticking || this.seeking) {
      throw new PlaysetError('NESTED_TICK', 'A tick cannot rewind its own world. Seek after it.')
    }
    if (tape.stretches.length === 0) return undefined
    const isLoading = world.loop.holds.size > 0
    // Keeps what was written since the last tick, and makes the way back to the present a short one.
    if (!this.#hasSought && !isLoading) tape.begin(world.tick, world.snapshot())
    this.#hasSought = this.#needsSnapshot = true
    const tick = Math.max(this.earliest, Math.min(Math.round(wanted), this.latest))
    const stretch = tape.stretches.findLast((each) => each.tick <= tick)!
    tape.dropWaypoints(stretch)
    const { snapshot } = stretch.waypoints.findLast((each) => each.tick <= tick) ?? stretch
    this.#waiting = undefined
    return this.#carryOn(stretch, tick, snapshot)
  }

  /** One that is not its own, such as of a save, starts a new history. */
  noteRestore(): void {
    if (!this.seeking) this.#forget()
  }

  #asSeek(work: () => void): void {
    const { loop } = this.world
    const before = loop.onceReady
    this.seeking = true
    try {
      backstage(this.world, work)
    } finally {
      this.seeking = false
    }
    // A restore that waits for files goes on when they have come, and is still part of this seek.
    const rest = loop.onceReady
    if (rest && rest !== before) loop.onceReady = () => this.#asSeek(rest)
  }

  #carryOn(stretch: Stretch, tick: number, snapshot?: Uint8Array): Promise<void> | undefined {
    const { world } = this
    this.#asSeek(() => {
      if (snapshot) world.restore(snapshot)
      this.#runAgain(stretch, tick)
    })
    if (world.loop.holds.size === 0) return undefined
    const ticket = (this.#waiting = {})
    return world.ready().then(() => {
      if (this.#waiting !== ticket || world.disposed) return undefined
      this.#waiting = undefined
      return this.#carryOn(stretch, tick)
    })
  }

  #runAgain(stretch: Stretch, goal: number): void {
    const { world, tape } = this
    while (world.tick < goal && world.loop.holds.size === 0 && !world.disposed) {
      feedTickInput(world, stretch.inputs[world.tick - stretch.tick])
      try {
        world.step()
      } finally {
        feedTickInput(world, undefined)
      }
      const isDue = world.tick >= (stretch.waypoints.at(-1) ?? stretch).tick + WAYPOINT_TICKS
      // A later snapshot may be larger than the first.
      const fits = tape.bytes + 2 * stretch.snapshot.byteLength <= this.#limits.bytes
      if (isDue && fits && this.#writes && world.loop.holds.size === 0) {
        tape.addWaypoint(stretch, { tick: world.tick, snapshot: world.snapshot() })
      }
    }
  }

  #start(): void {
    const { world } = this
    this.#writes = new OutsideWrites(world)
    const first = { tickWillStart: () => this.#beforeTick() }
    const last = { tickEnded: () => this.#keepInput(), betweenTicks: () => this.#afterTick() }
    this.#stopObserving = [observe(world, first), observe(world, last)]
    // Ahead of those that begin the tick's work, as by turning picks into events.
    world.observers = [first, ...world.observers.filter((observer) => observer !== first)]
  }

  #stop(): void {
    for (const stop of this.#stopObserving) stop()
    this.#writes?.dispose()
    this.#writes = undefined
    this.#forget()
  }

  #forget(): void {
    this.tape.clear()
    this.#needsSnapshot = true
    this.#hasSought = false
    this.#waiting = undefined
  }

  #updateLimits(): void {
    const most = (pick: (claim: Claim) => number): number => Math.max(0, ...Array.from(this.#claims, pick))
    this.#limits = { ticks: most(({ ticks }) => ticks), bytes: most(({ bytes }) => bytes) }
  }

  #beforeTick(): void {
    const { world, tape } = this
    if (this.seeking) return
    this.#waiting = undefined
    this.#hasSought = false
    const isDue = this.#needsSnapshot || tape.stretches.at(-1)!.inputs.length >= STRETCH_SECONDS * world.tickRate
    if (!isDue && !this.#writes!.any) return
    try {
      tape.begin(world.tick, world.snapshot())
      this.#needsSnapshot = false
    } catch (thrown) {
      this.#stop()
      world.faults.announce(thrown as PlaysetError)
    }
  }

  #keepInput(): void {
    const { world, tape } = this
    if (this.seeking || this.#needsSnapshot) return
    tape.addInput(takeTickInput(world))
    tape.trim(world.tick - this.#limits.ticks, this.#limits.bytes)
  }

  #afterTick(): void {
    if (this.seeking) return
    // What a load brings arrives between ticks.
    if (this.world.loop.holds.size > 0) this.#needsSnapshot = true
    this.#writes?.forget()
  }
}

export const Rewinders = /* @__PURE__ */ defineService('playset/Rewinder', {
  create: (world) => new Rewinder(internalsOf(world)),
  restore: (rewinder) => rewinder.noteRestore(),
})
