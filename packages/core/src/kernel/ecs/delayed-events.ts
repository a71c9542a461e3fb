import type { Channel } from './events.js'
import type { AnyValues } from './schema.js'

/** How an event goes on after it has come. */
export interface Repetition {
  /** The ticks from one time to the next. */
  readonly interval: number
  /** How many more times it comes, from 0 to `Infinity`. */
  readonly times: number
}

export interface Delayed {
  /** For `world.cancel`. It is 0 for one from a save that has no ids. */
  readonly id: number
  readonly channel: Channel
  readonly event: AnyValues
  readonly scope: number
  /** Whether its delay runs on in a freeze. */
  readonly whileFrozen: boolean
  readonly repetition: Repetition | undefined
}

/** A delayed event with the tick in which it comes, if no freeze puts it off. */
export interface DueEvent extends Delayed {
  readonly dueTick: number
}

interface Entry extends Delayed {
  /** On its own clock. */
  readonly due: number
}

/** A count of ticks, and what is due at each count to come, as emitted. */
interface Clock {
  now: number
  readonly due: Map<number, Set<Entry>>
}

const NONE: readonly never[] = /* @__PURE__ */ Object.freeze([])

/** The events that wait for their tick. Adding, releasing and cancelling one cost the same however many wait. */
export class DelayedEvents {
  size = 0
  readonly #allTicks: Clock = { now: 0, due: new Map() }
  readonly #unfrozenTicks: Clock = { now: 0, due: new Map() }
  readonly #byScope = new Map<number, Set<Entry>>()
  readonly #byId = new Map<number, Entry>()

  /** Whether a tick would bring any of them nearer. */
  isCounting(isFrozen: boolean): boolean {
    return isFrozen ? this.#allTicks.due.size > 0 : this.size > 0
  }

  /** It comes in the tick that starts `ticks` from now, and at the earliest in the next. */
  add({ id, channel, event, scope, whileFrozen, repetition }: Delayed, ticks: number): void {
    const clock = this.#clockOf(whileFrozen)
    const entry: Entry = { id, channel, event, scope, whileFrozen, repetition, due: clock.now + Math.max(1, ticks) }
    addTo(clock.due, entry.due, entry)
    if (scope !== 0) addTo(this.#byScope, scope, entry)
    if (id !== 0) this.#byId.set(id, entry)
    this.size++
  }

  /** Counts a tick, and takes out the events that it brings: first those that ignore a freeze, each kind as emitted. */
  advance(isFrozen: boolean): readonly Delayed[] {
    this.#allTicks.now++
    if (!isFrozen) this.#unfrozenTicks.now++
    const first = this.#allTicks.due.get(this.#allTicks.now)
    const second = this.#unfrozenTicks.due.get(this.#unfrozenTicks.now)
    if (!first && !second) return NONE
    const entries = [...(first ?? NONE), ...(second ?? NONE)]
    for (const entry of entries) this.#delete(entry)
    return entries
  }

  has(id: number): boolean {
    return this.#byId.has(id)
  }

  /** Says whether one had the id. */
  cancel(id: number): boolean {
    const entry = this.#byId.get(id)
    if (entry) this.#delete(entry)
    return entry !== undefined
  }

  cancelScope(scope: number): void {
    for (const entry of this.#byScope.get(scope) ?? NONE) this.#delete(entry)
  }

  /** All of them in the order that they will come, for a world that has completed `tick` ticks. */
  list(tick: number): DueEvent[] {
    const all: DueEvent[] = []
    for (const clock of [this.#allTicks, this.#unfrozenTicks]) {
      for (const entries of clock.due.values()) {
        for (const { due, ...delayed } of entries) all.push({ ...delayed, dueTick: tick + (due - clock.now) })
      }
    }
    return all.sort((a, b) => a.dueTick - b.dueTick)
  }

  /** Puts what `list` gave in place of all that waits. */
  replace(events: readonly DueEvent[], tick: number): void {
    this.#allTicks.due.clear()
    this.#unfrozenTicks.due.clear()
    this.#byScope.clear()
    this.#byId.clear()
    this.size = 0
    for (const event of events) this.add(event, event.dueTick - tick)
  }

  #clockOf(whileFrozen: boolean): Clock {
    return whileFrozen ? this.#allTicks : this.#unfrozenTicks
  }

  #delete(entry: Entry): void {
    deleteFrom(this.#clockOf(entry.whileFrozen).due, entry.due, entry)
    deleteFrom(this.#byScope, entry.scope, entry)
    this.#byId.delete(entry.id)
    this.size--
  }
}

function addTo(sets: Map<number, Set<Entry>>, key: number, entry: Entry): void {
  sets.set(key, (sets.get(key) ?? new Set<Entry>()).add(entry))
}

function deleteFrom(sets: Map<number, Set<Entry>>, key: number, entry: Entry): void {
  const set = sets.get(key)
  if (set?.delete(entry) && set.size === 0) sets.delete(key)
}
