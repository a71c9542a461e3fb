import { fetchBytes, loadError, toBytes } from '../assets/read.js'
import type { Component, Definition, EntityContext, EventType } from '../ecs/definitions.js'
import type { Entity } from '../ecs/entities.js'
import { EventLog, type HeardEvent } from '../ecs/events.js'
import type { Given, Schema, Values } from '../ecs/schema.js'
import { Services, type Service } from '../ecs/services.js'
import type { Store } from '../ecs/store.js'
import { messageOf, PlaysetError } from '../errors/playset-error.js'
import { InputHub } from '../input/input-hub.js'
import type { Input } from '../input/input.js'
import { Faults } from '../loop/faults.js'
import { Loop, TICK_TOLERANCE, type LoopHost } from '../loop/loop.js'
import { Random } from '../loop/random.js'
import { Schedule, scheduledSystem, type System, type SystemOptions } from '../loop/schedule.js'
import { EntityWorld } from './entity-world.js'
import { checkOption, DEFAULT_CAPACITY, MAX_CAPACITY } from './options.js'
import type { Read, World, WorldOptions } from './world-api.js'

/** Follows a world from outside the simulation, as drawing and React do. */
export interface WorldObserver {
  tickWillStart?(): void
  /** The tick's changes are collected, and nothing else has been written yet. */
  tickEnded?(): void
  /** After every observer's `tickEnded`. May write to the world. */
  betweenTicks?(): void
  /** Something changed between ticks. Called for the first of a run of changes, perhaps in the middle of it. */
  woke?(): void
}

/** The one implementation of `World`: adds time, systems, events and input to the entities. */
export class WorldInternals extends EntityWorld implements World {
  readonly tickRate: number
  readonly collisionPlane: 'xy' | 'xz'
  /** The `read` option as given. Worlds with the same one share their assets. */
  readonly reader: Read
  readonly inputHub: InputHub
  readonly input: Input
  readonly loop: Loop
  readonly schedule = new Schedule()
  readonly eventLog: EventLog
  readonly faults = new Faults((entity) => this.describe(entity))
  readonly #services = new Services(this)
  readonly #random: Random
  #observers: readonly WorldObserver[] = []
  #paused = false
  #timeScale = 1
  /** Above 0 while the world may be half changed, so that errors must wait. */
  #busy = 0

  constructor(options: WorldOptions) {
    const { capacity = DEFAULT_CAPACITY, tickRate = 60, collisionPlane = 'xy' } = options
    const fits = Number.isInteger(capacity) && capacity >= 1 && capacity <= MAX_CAPACITY
    checkOption('capacity', capacity, fits, `a whole number from 1 to ${MAX_CAPACITY}`)
    checkOption('tickRate', tickRate, tickRate > 0 && tickRate <= 10_000, 'ticks per second, at most 10000')
    checkOption('collisionPlane', collisionPlane, ['xy', 'xz'].includes(collisionPlane), '"xy" or "xz"')
    super(capacity)
    this.tickRate = tickRate
    this.collisionPlane = collisionPlane
    this.reader = options.read ?? fetchBytes
    this.#random = new Random(options.seed ?? 0)
    this.inputHub = new InputHub(options.actions)
    this.inputHub.onChange = () => this.wake()
    this.input = this.inputHub.input
    this.eventLog = new EventLog(this, (thrown, name, entity) => this.faults.record(thrown, name, entity))
    const context = { world: this, input: this.input, dt: 1 / tickRate }
    this.loop = new Loop(this.#loopHost(), this.schedule, this.eventLog, context, tickRate)
    if (options.onError) this.faults.handlers.add(options.onError)
  }

  get tick(): number {
    return this.loop.tick
  }

  get paused(): boolean {
    return this.#paused
  }

  set paused(paused: boolean) {
    if (paused === this.#paused) return
    this.#paused = paused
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
    return this.activity.revision
  }

  get needsTick(): boolean {
    if (this.doomed.size > 0 || this.eventLog.isBusy || this.inputHub.hasPending) return true
    return this.schedule.systems.some((system) => !system.isIdle?.())
  }

  use(...definitions: readonly Definition[]): void {
    for (const definition of definitions) {
      if (definition?.kind === 'event') this.eventLog.channel(definition)
      else if (definition?.kind === 'resource') this.registry.resource(definition)
      else this.registry.store(definition)
    }
  }

  service<State>(service: Service<State>): State {
    return this.#services.get(service)
  }

  random(): number {
    return this.#random.next()
  }

  emit<S extends Schema>(type: EventType<S>, values: Given<S> = {}, options?: { readonly delay?: number }): void {
    const delay = options?.delay ?? 0
    checkOption('delay', delay, delay >= 0 && delay < Infinity, 'seconds, from 0 up')
    const channel = this.eventLog.channel(type)
    const event = this.eventLog.build(type, values)
    if (delay === 0) {
      this.eventLog.push(channel, event)
    } else {
      const dueTick = this.tick + Number(this.activity.ticking) + Math.ceil(delay * this.tickRate - TICK_TOLERANCE)
      this.eventLog.delay({ channel, event, dueTick, scope: this.scope })
    }
    this.wake()
  }

  events<S extends Schema>(type: EventType<S>): readonly Values<S>[] {
    const { running, runningSeesFrom } = this.loop
    const from = running ? runningSeesFrom : 0
    return this.eventLog.read(this.eventLog.channel(type), from, running?.startedAt ?? Infinity) as Values<S>[]
  }

  on<S extends Schema>(type: EventType<S>, listener: (event: HeardEvent<S>) => void): () => void {
    const name = listener.name || `${type.name} listener`
    return this.eventLog.listen(this.eventLog.channel(type), 0, { name, call: listener })
  }

  addSystem(run: System, options: SystemOptions = {}): () => void {
    const system = scheduledSystem(run, options)
    this.schedule.add(system)
    this.wake()
    return () => this.schedule.remove(system)
  }

  step(ticks: number = 1): void {
    checkOption('ticks', ticks, Number.isInteger(ticks) && ticks >= 0, 'a whole number from 0 up')
    if (!this.disposed) this.loop.step(ticks)
  }

  advance(seconds: number): number {
    return this.disposed ? 0 : this.loop.advance(seconds)
  }

  hold(load: Promise<unknown>, description: string = 'a load'): void {
    const reported = load.catch((thrown: unknown) => {
      if (this.disposed) return
      const message = `Loading ${description} failed: ${messageOf(thrown)}`
      const known = thrown instanceof PlaysetError
      this.faults.announce(known ? thrown : new PlaysetError('ASSET_FAILED', message, { cause: thrown }))
    })
    this.loop.hold(reported, description, () => this.wake())
  }

  ready(): Promise<void> {
    return this.loop.ready()
  }

  async read(url: string): Promise<Uint8Array> {
    try {
      return toBytes(await this.reader(url), url)
    } catch (thrown) {
      throw loadError('file', url, thrown)
    }
  }

  dispose(): void {
    if (this.disposed) return
    this.#busy++
    for (const entity of this.entities.at.slice()) this.destroy(entity)
    this.disposed = true
    // What their hooks spawned.
    for (const entity of this.entities.at) this.destroy(entity)
    this.#busy--
    this.schedule.clear()
    this.#services.dispose()
    this.#observers = []
    this.deliverFaults()
  }

  /** Gives a function that stops the observer. */
  observe(observer: WorldObserver): () => void {
    this.#observers = [...this.#observers, observer]
    return () => void (this.#observers = this.#observers.filter((other) => other !== observer))
  }

  /** Reports what game code threw, and pauses: at once between ticks, else when the tick has ended. */
  fail(thrown: unknown, name: string, entity?: Entity): void {
    this.faults.record(thrown, name, entity)
    this.deliverFaults()
  }

  wake(): void {
    if (!this.activity.ticking) this.#tell('woke')
  }

  protected install(component: Component): void {
    const { registry } = this
    const brought = (component.options.systems ?? []).map((entry) => {
      const [run, options] = typeof entry === 'function' ? [entry, {}] : entry
      const system = scheduledSystem(run, options, component.name)
      system.isIdle = () => {
        for (const { count, definition } of registry.components) {
          if (count > 0 && system.owners.includes(definition.name)) return false
        }
        return true
      }
      return system
    })
    this.schedule.bring(component.name, brought)
    this.wake()
  }

  protected runHook(hook: (context: EntityContext) => void, hookName: string, store: Store, entity: Entity): void {
    this.#busy++
    try {
      hook({ world: this, entity })
    } catch (thrown) {
      this.faults.record(thrown, `${store.definition.name}.${hookName}`, entity)
    }
    this.#busy--
  }

  protected blame(thrown: unknown, entity: Entity): void {
    this.faults.blame(thrown, entity)
  }

  protected deliverFaults(): void {
    if (!this.faults.any || this.activity.ticking || this.#busy > 0) return
    this.paused = true
    this.faults.deliver()
  }

  #tell(moment: keyof WorldObserver): void {
    const observers = this.#observers
    for (let i = 0; i < observers.length; i++) observers[i][moment]?.()
  }

  #loopHost(): LoopHost {
    const isAlive = (entity: Entity): boolean => this.isAlive(entity)
    return {
      isTicking: () => this.activity.ticking,
      isPaused: () => this.#paused,
      timeScale: () => this.#timeScale,
      beginTick: () => {
        this.#tell('tickWillStart')
        this.teleported.clear()
        this.activity.ticking = true
        this.inputHub.beginTick()
      },
      beginSystem: () => this.activity.epoch++,
      endPhase: () => this.eventLog.deliver(isAlive),
      endTick: () => this.#endTick(),
      fail: (thrown, system) => this.faults.record(thrown, system),
    }
  }

  #endTick(): boolean {
    const { activity, registry } = this
    if (this.doomed.size > 0) {
      for (const entity of this.doomed) this.destroy(entity)
      this.doomed.clear()
    }
    activity.epoch++
    registry.base.changes.settleLinkedFields(registry.base.table)
    registry.collectChanges(false)
    this.inputHub.endTick()
    this.loop.tick++
    activity.ticking = false
    const failed = this.faults.any
    this.#tell('tickEnded')
    this.#tell('betweenTicks')
    this.deliverFaults()
    return !failed && !this.disposed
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
