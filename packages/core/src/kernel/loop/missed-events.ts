import type { Entity } from '../ecs/entities.js'
import { restoredEvent } from '../ecs/restored-event.js'
import type { AnyValues } from '../ecs/schema.js'
import { defineService, type Service } from '../ecs/services.js'
import type { WorldInternals } from '../world/world.js'
import type { ScheduledSystem } from './schedule.js'

export interface MissedEvent {
  readonly name: string
  readonly values: AnyValues
}

/** A stretch of the kept events, up to but not including `end`. */
export interface MissedRange {
  readonly start: number
  end: number
}

interface Saved {
  readonly events: readonly MissedEvent[]
  /** By name, and then for each system of that name in running order. */
  readonly systems: ReadonlyArray<{ readonly name: string; readonly missed: readonly MissedRange[][] }>
}

/** Keeps the events that systems miss while they rest in a freeze: one copy for all, of which each has its ranges. */
class MissedEventStore {
  #events: MissedEvent[] = []
  /** The serial of the first event that has not been copied from the log. */
  #copiedUpTo = 0
  #hasRestedInTick = false

  constructor(private readonly world: WorldInternals) {}

  get isEmpty(): boolean {
    return this.#events.length === 0
  }

  /** Keeps for the running system the events that it would see now. */
  keep(): void {
    const { eventLog: log, loop } = this.world
    const { startedAt, missed } = loop.runningSystem!
    this.#hasRestedInTick = true
    const count = startedAt - Math.max(loop.runningSeesFrom, log.firstSerial)
    if (count <= 0) return
    const events = this.#events
    for (let i = Math.max(0, this.#copiedUpTo - log.firstSerial); i < startedAt - log.firstSerial; i++) {
      events.push({ name: log.channelOf[i].name, values: log.events[i] })
    }
    this.#copiedUpTo = startedAt
    const last = missed.at(-1)
    if (last?.end === events.length - count) last.end = events.length
    else missed.push({ start: events.length - count, end: events.length })
  }

  /** Gives a system what was kept for it, once. */
  take(system: ScheduledSystem): MissedEvent[] {
    return system.missed.splice(0).flatMap(({ start, end }) => this.#events.slice(start, end))
  }

  /** After a tick in which none rested, every system has taken its events. */
  endTick(): void {
    if (!this.#hasRestedInTick && !this.isEmpty) this.restore(undefined)
    this.#hasRestedInTick = false
  }

  save(): Saved | undefined {
    if (this.isEmpty) return undefined
    // The events of presentation-only entities are left out, which moves the rest up.
    const events: MissedEvent[] = []
    const savedBefore = [0]
    for (const event of this.#events) {
      if (!((event.values.entity as Entity) < 0)) events.push(event)
      savedBefore.push(events.length)
    }
    const moved = ({ start, end }: MissedRange): MissedRange => ({ start: savedBefore[start], end: savedBefore[end] })
    const systems = Array.from(this.#systemsByName(), ([name, namesakes]) => ({
      name,
      missed: namesakes.map(({ missed }) => missed.map(moved)),
    }))
    return { events, systems: systems.filter(({ missed }) => missed.some((ranges) => ranges.length > 0)) }
  }

  restore(saved: Saved | undefined): void {
    const { registry } = this.world
    this.#events =
      saved?.events.map(({ name, values }) => ({ name, values: restoredEvent(values, registry.eventNamed(name)) })) ??
      []
    this.#copiedUpTo = 0
    const savedByName = new Map(saved?.systems.map(({ name, missed }) => [name, missed]))
    for (const [name, namesakes] of this.#systemsByName()) {
      namesakes.forEach((system, i) => {
        system.missed = savedByName.get(name)?.[i]?.map(({ start, end }) => ({ start, end })) ?? []
      })
    }
  }

  #systemsByName(): Map<string, ScheduledSystem[]> {
    const byName = new Map<string, ScheduledSystem[]>()
    for (const system of this.world.schedule.systems) {
      if (!byName.has(system.name)) byName.set(system.name, [])
      byName.get(system.name)!.push(system)
    }
    return byName
  }
}

export const MissedEvents: Service<MissedEventStore> = /* @__PURE__ */ defineService('playset/MissedEvents', {
  create: (world) => new MissedEventStore(world as WorldInternals),
  save: (store) => store.save(),
  // What is kept depends on which systems a page has come to know, and a hash may not.
  hash: () => undefined,
  restore: (store, saved) => store.restore(saved as Saved | undefined),
})
