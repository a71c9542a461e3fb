import { TICK_TOLERANCE } from '../loop/loop.js'
import { checkOption } from '../../base/errors/check-option.js'
import type { WorldInternals } from '../world/world.js'
import type { World } from '../world/world-api.js'
import type { EventType } from './definitions.js'
import type { Entity } from './entities.js'
import { checkValues } from './field-values.js'
import type { AnyValues, Schema, Values } from './schema.js'
import { readRow, Table } from './table.js'

/** What a listener gets: the event's fields, and the world. */
export type HeardEvent<S extends Schema> = Readonly<Values<S>> & { readonly world: World }

export interface Listener {
  readonly name: string
  readonly call: (event: never) => void
}

/** One kind of event in one world. */
interface Channel {
  readonly name: string
  /** How many of its events the log holds. */
  count: number
  /** Replaced, never mutated, so that listeners may come and go during a delivery. Key 0 hears every entity. */
  readonly listeners: Map<Entity, readonly Listener[]>
  /** The last answer of `read`: thousands of entity updates may ask the same in one system. */
  lastRead?: { from: number; to: number; events: readonly AnyValues[] }
}

interface Delayed {
  readonly channel: Channel
  readonly event: AnyValues
  readonly dueTick: number
  readonly scope: number
}

/** Listeners may emit in turn. A chain longer than this goes on after the next phase, so that a cycle cannot hang. */
const MAX_DELIVERY_ROUNDS = 8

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
  /** Ordered by due tick, then as emitted. */
  delayed: Delayed[] = []
  readonly #context: object

  constructor(private readonly world: WorldInternals) {
    this.#context = Object.create(Object.prototype, { world: { value: world, writable: true } })
  }

  get nextSerial(): number {
    return this.firstSerial + this.events.length
  }

  /** Whether any event has yet to be seen or dropped. */
  get isBusy(): boolean {
    return this.events.length > 0 || this.delayed.length > 0
  }

  emit(type: EventType, values: AnyValues, delay: number = 0): void {
    checkOption('delay', delay, delay >= 0 && delay < Infinity, 'seconds, from 0 up')
    const { world } = this
    const channel = this.channel(type)
    const event = this.#build(type, values)
    if (delay === 0) {
      this.#push(channel, event)
    } else {
      const dueTick = world.tick + Number(world.ticking) + Math.ceil(delay * world.tickRate - TICK_TOLERANCE)
      const before = this.delayed.findLastIndex((other) => other.dueTick <= dueTick)
      this.delayed.splice(before + 1, 0, { channel, event, dueTick, scope: world.scope })
    }
    world.wake()
  }

  /** Emits an event that already has every field, without checking or copying it. */
  emitUnchecked(type: Pick<EventType, 'name'>, event: AnyValues): void {
    this.#push(this.channel(type), event)
  }

  /** Emits the delayed events whose tick has come. */
  release(tick: number): void {
    let due = 0
    for (; due < this.delayed.length && this.delayed[due].dueTick <= tick; due++) {
      this.#push(this.delayed[due].channel, this.delayed[due].event)
    }
    if (due > 0) this.delayed.splice(0, due)
  }

  /** In a system, the events of one kind since it last started. Elsewhere, all that the log holds. */
  read(type: EventType): readonly AnyValues[] {
    const channel = this.channel(type)
    if (channel.count === 0) return NO_EVENTS
    const { runningSystem, runningSeesFrom } = this.world.loop
    const from = Math.max(runningSystem ? runningSeesFrom : 0, this.firstSerial)
    const to = runningSystem?.startedAt ?? this.nextSerial
    if (channel.lastRead?.from === from && channel.lastRead.to === to) return channel.lastRead.events
    const events: AnyValues[] = []
    for (let i = from - this.firstSerial; i < to - this.firstSerial; i++) {
      if (this.channelOf[i] === channel) events.push(this.events[i])
    }
    channel.lastRead = { from, to, events }
    return events
  }

  /** Entity 0 hears them all. Gives a function that stops the listener. */
  listen(type: EventType, entity: Entity, listener: Listener): () => void {
    const { listeners } = this.channel(type)
    listeners.set(entity, [...(listeners.get(entity) ?? []), listener])
    return () => {
      const rest = listeners.get(entity)?.filter((other) => other !== listener)
      if (rest?.length) listeners.set(entity, rest)
      else listeners.delete(entity)
    }
  }

  /** Calls the listeners of the events that they have not had yet. */
  deliver(): void {
    for (let round = 0; round < MAX_DELIVERY_ROUNDS && this.deliveredUpTo < this.nextSerial; round++) {
      for (const end = this.nextSerial; this.deliveredUpTo < end;) {
        const position = this.deliveredUpTo++ - this.firstSerial
        const channel = this.channelOf[position]
        const event = this.events[position]
        if (channel.listeners.size === 0) continue
        const entity = typeof event.entity === 'number' && event.entity !== 0 ? event.entity : undefined
        if (this.world.isAlive(entity)) this.#call(channel.listeners.get(entity!), event, entity)
        this.#call(channel.listeners.get(0), event, entity)
      }
    }
  }

  /** Calls one entity's own listeners with an event that the log never holds. */
  tell(type: EventType, entity: Entity, event: AnyValues): void {
    if (this.world.isAlive(entity)) this.#call(this.channel(type).listeners.get(entity), event, entity)
  }

  /** Drops the events below a serial, which every system has seen. */
  dropBefore(serial: number): void {
    const count = Math.min(serial, this.deliveredUpTo) - this.firstSerial
    if (count <= 0) return
    for (let i = 0; i < count; i++) this.channelOf[i].count--
    this.events.splice(0, count)
    this.channelOf.splice(0, count)
    this.firstSerial += count
  }

  channel(type: Pick<EventType, 'name'>): Channel {
    let channel = this.#channels.get(type.name)
    if (!channel) {
      channel = { name: type.name, count: 0, listeners: new Map() }
      this.#channels.set(type.name, channel)
    }
    return channel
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
    this.events.push(event)
    this.channelOf.push(channel)
    channel.count++
  }

  #call(listeners: readonly Listener[] | undefined, event: AnyValues, entity: Entity | undefined): void {
    if (!listeners) return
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
