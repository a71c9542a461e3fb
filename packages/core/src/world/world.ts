import { fetchBytes, loadError } from '../assets/read.js'
import { checkKind, type Definition, type EventType } from '../ecs/definitions.js'
import type { Entity } from '../ecs/entities.js'
import type { BringsLog, EventLog, HeardEvent } from '../ecs/events.js'
import type { Given, Schema, Values } from '../ecs/schema.js'
import { replaceService } from '../ecs/hot-reload.js'
import type { Service, ServiceEntry } from '../ecs/services.js'
import { isDevelopment } from '../errors/development.js'
import { messageOf, PlaysetError } from '../errors/playset-error.js'
import { toBytes } from '../files/to-bytes.js'
import { InputHub } from '../input/input-hub.js'
import type { Input } from '../input/input.js'
import { Loop } from '../loop/loop.js'
import { Random } from '../loop/random.js'
import { scheduledSystem, type System, type SystemOptions } from '../loop/schedule.js'
import type { Saver } from '../save/saver.js'
import { EntityWorld } from './entity-world.js'
import { checkOption, DEFAULT_CAPACITY, MAX_CAPACITY } from './options.js'
import type { Read, World, WorldOptions } from './world-api.js'

declare const process: { env: { NODE_ENV?: string } }

/** The one implementation of `World`: adds time, systems, events and input to the entities. */
export class WorldInternals extends EntityWorld implements World {
  readonly tickRate: number
  /** As given, for the features that have options of their own. The 3D space checks `gravity`. */
  readonly givenOptions: WorldOptions
  /** The `read` option, which the inspector may wrap. Worlds with the same one share their assets. */
  reader: Read
  readonly inputHub: InputHub
  readonly input: Input
  readonly loop: Loop
  /** Made with the first use of an event type. */
  eventLog: EventLog | undefined
  /** How many modules its views are waiting for. */
  codeFetches = 0
  readonly services = new Map<string, ServiceEntry>()
  readonly generator: Random
  #timeScale = 1

  constructor(options: WorldOptions) {
    const { capacity = DEFAULT_CAPACITY, tickRate = 60, collisionPlane = 'xy', onError } = options
    const fits = Number.isInteger(capacity) && capacity >= 1 && capacity <= MAX_CAPACITY
    checkOption('capacity', capacity, fits, `a whole number from 1 to ${MAX_CAPACITY}`)
    checkOption('tickRate', tickRate, tickRate > 0 && tickRate <= 10_000, 'ticks per second, at most 10000')
    checkOption('collisionPlane', collisionPlane, collisionPlane === 'xy' || collisionPlane === 'xz', '"xy" or "xz"')
    super(capacity)
    this.givenOptions = options
    this.tickRate = tickRate
    this.reader = options.read ?? fetchBytes
    this.generator = new Random(options.seed ?? 0)
    this.inputHub = new InputHub(options.actions)
    this.inputHub.onChange = () => this.wake()
    this.input = this.inputHub.input
    this.loop = new Loop(this, { world: this, input: this.input, dt: 1 / tickRate })
    if (onError) this.faults.handlers.add(onError)
  }

  get tick(): number {
    return this.loop.tick
  }

  get paused(): boolean {
    return this.inputHub.paused
  }

  set paused(paused: boolean) {
    if (paused === this.inputHub.paused) return
    this.inputHub.paused = paused
    this.wake()
  }

  get timeScale(): number {
    return this.#timeScale
  }

  set timeScale(scale: number) {
    checkOption('timeScale', scale, scale >= 0 && scale < Infinity, 'a number from 0 up')
    this.#timeScale = scale
    this.wake()
  }

  get revision(): number {
    this.registry.collectChanges(true)
    return this.changeCount
  }

  get needsTick(): boolean {
    if (this.doomed.size > 0 || this.eventLog?.isBusy || this.inputHub.hasPending) return true
    return this.schedule.added.some((system) => !system.isIdle?.())
  }

  use(...definitions: readonly Definition[]): void {
    for (const definition of definitions) {
      if (definition?.kind === 'event') this.logFor(definition)
      else if (definition?.kind === 'resource') this.registry.resource(definition)
      else if (definition?.kind === 'service') this.service(definition)
      else this.registry.store(definition)
    }
  }

  service<State>(service: Service<State>): State {
    let entry = this.services.get(service.name)
    if (!entry) this.services.set(service.name, (entry = { service, state: service.create(this) }))
    if (entry.service !== service && /* @__PURE__ */ isDevelopment() && process.env.NODE_ENV !== 'production')
      replaceService(this, entry, service)
    return entry.state as State
  }

  random(): number {
    return this.generator.next()
  }

  emit<S extends Schema>(type: EventType<S>, values: Given<S> = {}, options?: { readonly delay?: number }): void {
    this.logFor(type).emit(type, values, options?.delay)
  }

  events<S extends Schema>(type: EventType<S>): readonly Values<S>[] {
    return this.logFor(type).read(type) as Values<S>[]
  }

  on<S extends Schema>(type: EventType<S>, listener: (event: HeardEvent<S>) => void): () => void {
    return this.logFor(type).listen(type, 0, { name: listener.name || `${type.name} listener`, call: listener })
  }

  addSystem(run: System, options: SystemOptions = {}): () => void {
    const remove = this.schedule.add(scheduledSystem(run, options))
    this.wake()
    return remove
  }

  step(ticks: number = 1): void {
    checkOption('ticks', ticks, Number.isInteger(ticks) && ticks >= 0, 'a whole number from 0 up')
    if (!this.disposed) this.loop.step(ticks)
  }

  advance(seconds: number): number {
    return this.disposed ? 0 : this.loop.advance(seconds)
  }

  hold(load: Promise<unknown>, description: string = 'a load'): void {
    const { holds } = this.loop
    const held: Promise<unknown> = load
      .catch((thrown: unknown) => {
        if (this.disposed) return
        const message = `Loading ${description} failed: ${messageOf(thrown)}`
        const known = thrown instanceof PlaysetError
        this.faults.announce(known ? thrown : new PlaysetError('ASSET_FAILED', message, { cause: thrown }))
      })
      .finally(() => {
        holds.delete(held)
        if (holds.size === 0 && !this.disposed) this.loop.onceReady?.()
        this.wake()
      })
    holds.set(held, description)
  }

  /** Loads that other loads started count too. */
  async ready(): Promise<void> {
    const { holds } = this.loop
    while (holds.size > 0) await Promise.allSettled(holds.keys())
  }

  async read(url: string): Promise<Uint8Array> {
    try {
      return toBytes(await this.reader(url), url)
    } catch (thrown) {
      throw loadError('file', url, thrown)
    }
  }

  snapshot(): Uint8Array {
    return this.#saver().snapshot()
  }

  restore(bytes: Uint8Array | ArrayBuffer): void {
    this.#saver().restore(bytes)
  }

  hash(): string {
    return this.#saver().hash()
  }

  #saver(): Saver {
    const saver = this.services.get('playset/Saver')?.state as Saver | undefined
    if (saver) return saver
    throw new PlaysetError('SAVING_NOT_USED', 'Call world.use(Saving) first.')
  }

  dispose(): void {
    if (this.disposed) return
    this.faults.postponed++
    for (const entity of this.entities.at.slice()) this.destroy(entity)
    this.disposed = true
    // What their hooks spawned.
    for (const entity of this.entities.at) this.destroy(entity)
    this.faults.postponed--
    this.schedule.replace(() => true, [])
    for (const { service, state } of [...this.services.values()].toReversed()) service.dispose?.(state)
    this.services.clear()
    this.observers = []
    this.faults.deliver()
  }

  logFor(type: EventType): EventLog {
    checkKind(type, 'event')
    return (this.eventLog ??= (type as EventType & BringsLog).createLog(this))
  }

  /** Reports what game code threw, and pauses: at once between ticks, else when the tick has ended. */
  fail(thrown: unknown, name: string, entity?: Entity): void {
    this.faults.record(thrown, name, entity)
    this.faults.deliver()
  }
}

/** Makes a world. A page, or a server, can hold any number. */
export function createWorld(options: WorldOptions = {}): World {
  return new WorldInternals(options)
}

/** What Playset's own features need of a world beyond its public face. */
export function internalsOf(world: World): WorldInternals {
  return world as WorldInternals
}
