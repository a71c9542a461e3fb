import { checkOption } from '../../base/errors/check-option.js'
import { RankedSet } from '../../base/ranked-set.js'
import type { MissedEvent } from '../loop/missed-events.js'
import { repeatCount, ticksIn } from '../loop/timing.js'
import type { WorldInternals } from '../world/world.js'
import type { World } from '../world/world-api.js'
import type { EventType } from './definitions.js'
import { DelayedEvents, type Delayed } from './delayed-events.js'
import type { Entity } from './entities.js'
import { checkValues } from './field-values.js'
import type { AnyValues, Schema, Values } from './schema.js'
import { readRow, Table } from './table.js'

/** What a listener gets: the event's fields, and the world. */
export type HeardEvent<S extends Schema> = Readonly<Values<S>> & { readonly world: World }

/** When an event comes. */
export interface EmitOptions {
  /**
   * Seconds of game time until it comes, rounded up to whole ticks. A tick that begins in a `Freeze` does not count.
   * Default: the `interval`, or else 0, which is at once, also in a freeze.
   */
  readonly delay?: number | undefined
  /**
   * Makes it a timer, which comes again after each of these seconds, rounded up to whole ticks. A timer whose event
   * names an `entity` ends with that entity. Default: the `delay`, where `repeat` is given.
   */
  readonly interval?: number | undefined
  /** How many more times it comes after the first. `Infinity` or -1 is for ever, and is the default with an `interval`. */
  readonly repeat?: number | undefined
  /**
   * `true` lets the delay run on in a `Freeze`, as for a menu. Of the events that are due in one tick, these come
   * first. Default `false`.
   */
  readonly whileFrozen?: boolean | undefined
}

export interface Listener {
  readonly name: string
  readonly call: (event: never) => void
}

/** One kind of event in one world. */
export interface Channel {
  readonly name: string
  /** The serials of its events that the log holds. */
  readonly serials: number[]
  /** By entity, and only where there are any. Key 0 hears every entity. */
  readonly listeners: Map<Entity, RankedSet<Listener>>
  /** The last answer of `read`: thousands of entity updates may ask the same in one system. */
  lastRead?: { from: number; to: number; events: readonly AnyValues[] }
  /** The same, for a reader that has rested. */
  lastCatchUp?: { missed: readonly MissedEvent[]; events: readonly AnyValues[] }
}

/** Listeners may emit in turn. A chain longer than this goes on after the next phase, so that a cycle cannot hang. */
const MAX_DELIVERY_ROUNDS = 8

const NO_OPTIONS: EmitOptions = {}
const NO_EVENTS: readonly never[] = /* @__PURE__ */ Object.freeze([])

/**
 * Every event of the last tick or so, in the order emitted. An event's serial is its position since the world began;
 * a system sees those between its previous start and this one.
 */
export class EventLog {
  readonly #channels = new Map<string, Channel>()
  /** One row each, to give events the defaults and conversions of any other schema. */
  readonly #tables = new Map<EventType, Table>()
  readonly events: AnyValues[] = []
  readonly channelOf: Channel[] = []
  firstSerial = 0
  deliveredUpTo = 0
  readonly delayed = new DelayedEvents()
  readonly #context: object

  constructor(private readonly world: WorldInternals) {
    this.#context = Object.create(Object.prototype, { world: { value: world, writable: true } })
  }

  get nextSerial(): number {
    return this.firstSerial + this.events.length
  }

  /** Gives the id of what is still to come, or 0 if nothing is. */
  emit(type: EventType, values: AnyValues, options?: EmitOptions): number {
    const { interval, repeat, delay = interval ?? 0, whileFrozen = false } = options ?? NO_OPTIONS
    if (interval !== undefined)
      checkOption('interval', interval, interval > 0 && interval < Infinity, 'seconds, above 0')
    checkOption('delay', delay, delay >= 0 && delay < Infinity, 'seconds, from 0 up')
    checkOption('whileFrozen', whileFrozen, typeof whileFrozen === 'boolean', 'true or false')
    const times = repeatCount(repeat ?? (interval === undefined ? 0 : Infinity))
    checkOption('repeat', repeat, times === 0 || (interval ?? delay) > 0, 'an "interval" or a "delay" with it')
    const { world } = this
    const channel = this.channel(type)
    const event = this.#build(type, values)
    let id = 0
    if (delay === 0) this.#push(channel, event)
    if (delay > 0 || times > 0) {
      id = world.issueId((event.entity as Entity) < 0)
      const repetition = times > 0 ? { interval: Math.max(1, ticksIn(world, interval ?? delay)), times } : undefined
      const delayed = { id, channel, event, scope: world.scope, whileFrozen, repetition }
      if (delay > 0) this.delayed.add(delayed, ticksIn(world, delay))
      else this.#repeat(delayed)
    }
    world.wake()
    return id
  }

  /** Emits an event that already has every field, without checking or copying it. */
  emitUnchecked(type: Pick<EventType, 'name'>, event: AnyValues): void {
    this.#push(this.channel(type), event)
  }

  /** Emits the delayed events that the tick which is starting brings. */
  release(isFrozen: boolean): void {
    const due = this.delayed.advance(isFrozen)
    for (let i = 0; i < due.length; i++) {
      const { channel, event, repetition } = due[i]
      const isOrphan = typeof event.entity === 'number' && event.entity !== 0 && !this.world.isAlive(event.entity)
      if (repetition && isOrphan) continue
      this.#push(channel, event)
      if (repetition && repetition.times > 0) this.#repeat(due[i])
    }
  }

  /** In a system, the events of one kind since it last ran. Elsewhere, all that the log holds. */
  read(type: EventType): readonly AnyValues[] {
    const channel = this.channel(type)
    const missed = this.world.loop.runningMissed
    if (!missed) return this.#readRecent(channel)
    if (channel.lastCatchUp?.missed !== missed) {
      const earlier = missed.filter(({ name }) => name === channel.name).map(({ values }) => values)
      channel.lastCatchUp = { missed, events: earlier.concat(this.#readRecent(channel)) }
    }
    return channel.lastCatchUp.events
  }

  /** Entity 0 hears them all. Listeners are called by rank. Gives a function that stops this one. */
  listen(type: EventType, entity: Entity, listener: Listener, rank: number = 0): () => void {
    const { listeners } = this.channel(type)
    const ofEntity = listeners.get(entity) ?? new RankedSet()
    listeners.set(entity, ofEntity)
    ofEntity.set(listener, rank)
    return () => {
      if (ofEntity.delete(listener) && ofEntity.size === 0) listeners.delete(entity)
    }
  }

  /** Calls the listeners of the events that they have not had yet. */
  deliver(): void {
    for (let round = 0; round < MAX_DELIVERY_ROUNDS && this.deliveredUpTo < this.nextSerial; round++) {
      for (const end = this.nextSerial; this.deliveredUpTo < end;) {
        const position = this.deliveredUpTo++ - this.firstSerial
        const channel = this.channelOf[position]
        const event = this.events[position]
        if (channel.listeners.size === 0 && !this.world.registry.prefabListeners.hears(channel.name)) continue
        const entity = typeof event.entity === 'number' && event.entity !== 0 ? event.entity : undefined
        if (entity !== undefined) this.#tell(channel, entity, event)
        this.#call(channel.listeners.get(0)?.items, event, entity)
      }
    }
  }

  /** Calls one entity's own listeners with an event that the log never holds. */
  tell(type: EventType, entity: Entity, event: AnyValues): void {
    this.#tell(this.channel(type), entity, event)
  }

  /** Whether an entity has a listener of its own, from a prefab or a tag. */
  isHeardBy(type: EventType, entity: Entity): boolean {
    const { entities, registry } = this.world
    const index = entities.indexOf(entity)
    if (index < 0) return false
    return this.channel(type).listeners.has(entity) || registry.prefabListeners.of(type.name, index).length > 0
  }

  /** Drops the events below a serial, which every system has seen. */
  dropBefore(serial: number): void {
    const count = Math.min(serial, this.deliveredUpTo) - this.firstSerial
    if (count <= 0) return
    const end = this.firstSerial + count
    for (let i = 0; i < count; i++) {
      const { serials } = this.channelOf[i]
      if (serials.length > 0 && serials[0] < end) serials.splice(0, countBelow(serials, end))
    }
    this.events.splice(0, count)
    this.channelOf.splice(0, count)
    this.firstSerial = end
  }

  channel(type: Pick<EventType, 'name'>): Channel {
    let channel = this.#channels.get(type.name)
    if (!channel) {
      channel = { name: type.name, serials: [], listeners: new Map() }
      this.#channels.set(type.name, channel)
    }
    return channel
  }

  /** Calls the listeners of an entity's prefabs, and then those of its tags. */
  #tell(channel: Channel, entity: Entity, event: AnyValues): void {
    const { entities, registry } = this.world
    const index = entities.indexOf(entity)
    if (index < 0) return
    // The tags' listeners are taken first, so that they still hear the event for which a prefab destroys their entity.
    const ofTags = channel.listeners.get(entity)?.items
    if (registry.prefabListeners.hears(channel.name))
      this.#call(registry.prefabListeners.of(channel.name, index), event, entity)
    this.#call(ofTags, event, entity)
  }

  #readRecent(channel: Channel): readonly AnyValues[] {
    const { serials } = channel
    if (serials.length === 0) return NO_EVENTS
    const { runningSystem, runningSeesFrom } = this.world.loop
    const from = Math.max(runningSystem ? runningSeesFrom : 0, this.firstSerial)
    const to = runningSystem?.startedAt ?? this.nextSerial
    if (channel.lastRead?.from === from && channel.lastRead.to === to) return channel.lastRead.events
    const events: AnyValues[] = []
    for (let i = countBelow(serials, from); i < serials.length && serials[i] < to; i++) {
      events.push(this.events[serials[i] - this.firstSerial])
    }
    channel.lastRead = { from, to, events }
    return events
  }

  /** Puts a timer that has just come back among those that wait. */
  #repeat(timer: Delayed): void {
    const { interval, times } = timer.repetition!
    this.delayed.add({ ...timer, repetition: { interval, times: times - 1 } }, interval)
  }

  /** Checks the given values and fills in the defaults. */
  #build(type: EventType, values: AnyValues): AnyValues {
    checkValues(type.name, type.fields, values)
    let table = this.#tables.get(type)
    if (!table) {
      table = new Table(type.fields, 1)
      this.#tables.set(type, table)
    }
    table.reset(0)
    table.write(0, values)
    return readRow(table, 0)
  }

  #push(channel: Channel, event: AnyValues): void {
    channel.serials.push(this.nextSerial)
    this.events.push(event)
    this.channelOf.push(channel)
  }

  #call(listeners: readonly Listener[] | undefined, event: AnyValues, entity: Entity | undefined): void {
    if (!listeners?.length) return
    const heard = Object.assign(Object.create(this.#context), event) as never
    for (const listener of listeners) {
      try {
        listener.call(heard)
      } catch (thrown) {
        this.world.faults.record(thrown, listener.name, entity)
      }
    }
  }
}

/** How many of the ascending numbers are below `limit`. */
function countBelow(numbers: readonly number[], limit: number): number {
  let low = 0
  for (let high = numbers.length; low < high;) {
    const middle = (low + high) >>> 1
    if (numbers[middle] < limit) low = middle + 1
    else high = middle
  }
  return low
}
