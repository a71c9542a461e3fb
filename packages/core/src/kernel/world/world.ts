import { checkOption } from '../../base/errors/check-option.js'
import { messageOf, PlaysetError } from '../../base/errors/playset-error.js'
import type { Read } from '../../base/files/read.js'
import { toBytes } from '../../base/files/to-bytes.js'
import type { Asset, AssetType, LoadOptions } from '../assets/asset-type.js'
import { WorldAssets, type AssetStatus } from '../assets/assets.js'
import { fetchBytes, loadError } from '../assets/read.js'
import { checkKind, type Component, type Definition, type EventType } from '../ecs/definitions.js'
import type { Entity } from '../ecs/entities.js'
import { EventLog, type EmitOptions, type HeardEvent } from '../ecs/events.js'
import { replaceService } from '../ecs/hot-reload.js'
import { isHotReload, refuseNamesakes } from '../ecs/namesakes.js'
import type { AnyValues, Given, Schema, Values } from '../ecs/schema.js'
import type { Service, ServiceEntry } from '../ecs/services.js'
import { InputHub } from '../input/input-hub.js'
import { sampleOfCamera } from '../input/sample-of-camera.js'
import type { Input } from '../input/input.js'
import type { InputSource } from '../input/tick-input.js'
import { hasFreezeTimer, isFrozen } from '../loop/freeze-timer.js'
import { Loop } from '../loop/loop.js'
import { MissedEvents } from '../loop/missed-events.js'
import { Random } from '../loop/random.js'
import { AFTER_JSX, BEFORE_JSX } from '../loop/ranks.js'
import { scheduledSystem, type System, type SystemOptions, type Tick } from '../loop/schedule.js'
import { OpenScopes } from '../scene/scopes.js'
import { EntityWorld } from './entity-world.js'
import type { RestoreReport } from './restore-report.js'
import type { World, WorldOptions } from './world-api.js'

const DEFAULT_CAPACITY = 131_072
const MAX_CAPACITY = 2 ** 24

/** Adds time, systems, events, input and files to the entities. `createWorld` completes it with saves. See `World`. */
export abstract class WorldInternals extends EntityWorld implements World {
  readonly tickRate: number
  readonly options: WorldOptions
  /** The `read` option, which the inspector may wrap. Worlds with the same one share their assets. */
  reader: Read
  readonly inputHub: InputHub
  readonly input: Input
  readonly loop: Loop
  inputSource: InputSource | undefined = undefined
  readonly eventLog: EventLog = new EventLog(this)
  readonly files: WorldAssets = new WorldAssets(this)
  rerunning = false
  restoring = false
  readonly services = new Map<string, ServiceEntry>()
  readonly generator: Random
  /** The last id that `issueId` gave to something simulated. */
  lastId = 0
  #lastPresentationId = 0
  #timeScale = 1

  constructor(
    options: WorldOptions,
    /** The options of features that the state depends on, with their defaults filled in. A save has to have the same. */
    readonly fixedOptions: AnyValues,
  ) {
    const { capacity = DEFAULT_CAPACITY, tickRate = 60, onError } = options
    const fits = Number.isInteger(capacity) && capacity >= 1 && capacity <= MAX_CAPACITY
    checkOption('capacity', capacity, fits, `a whole number from 1 to ${MAX_CAPACITY}`)
    checkOption('tickRate', tickRate, tickRate > 0 && tickRate <= 10_000, 'ticks per second, at most 10000')

    super(capacity)
    this.options = options
    this.tickRate = tickRate
    this.reader = options.read ?? fetchBytes
    this.generator = new Random(options.seed ?? 0)
    this.inputHub = new InputHub(options.actions)
    this.inputHub.onChange = () => this.wake()
    this.inputHub.cameraSample = (camera) => {
      const screen = (this.ticking && this.inputHub.screen) || this.inputHub.sampleScreen?.()
      return screen && sampleOfCamera(this, screen, camera)
    }
    this.input = this.inputHub.input
    this.loop = new Loop(this, createTick(this))
    if (onError) this.faults.handlers.add(onError)
  }

  get tick(): number {
    return this.loop.tick
  }

  get alpha(): number {
    return this.loop.alpha
  }

  get held(): boolean {
    return this.loop.holds.size > 0
  }

  get openScopes(): readonly number[] {
    return this.service(OpenScopes).open
  }

  get assets(): AssetStatus {
    return this.files.status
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
    const { events, delayed } = this.eventLog
    if (this.doomed.size > 0 || events.length > 0 || this.inputHub.hasPending || this.inputSource) return true
    const frozen = isFrozen(this)
    if (delayed.isCounting(frozen) || hasFreezeTimer(this)) return true
    if (!frozen && this.tryService(MissedEvents)?.isEmpty === false) return true
    return this.schedule.hasWork(this, frozen)
  }

  /** The rank of a system or listener that is added by hand now. */
  get #rank(): number {
    return this.loop.driver ? AFTER_JSX : BEFORE_JSX
  }

  use(...definitions: readonly Definition[]): void {
    refuseNamesakes(definitions)
    for (const definition of definitions) {
      if (definition?.kind === 'event') this.registry.useEvent(definition)
      else if (definition?.kind === 'resource') this.registry.resource(definition)
      else if (definition?.kind === 'service') this.service(definition)
      else this.registry.store(definition)
    }
  }

  service<State>(service: Service<State>): State {
    const entry = this.services.get(service.name) ?? this.#start(service)
    if (entry.service !== service && !entry.namesakes.has(service)) {
      if (isHotReload(entry.service, service, this.registry.madeBefore)) replaceService(this, entry, service)
      else entry.namesakes.add(service)
    }
    return entry.state as State
  }

  tryService<State>(service: Service<State>): State | undefined {
    return this.services.has(service.name) ? this.service(service) : undefined
  }

  componentNamed(name: string): Component | undefined {
    return this.registry.definitions.findLast((component) => component.name === name)
  }

  #start(service: Service): ServiceEntry {
    checkKind(service, 'service')
    const entry = { service, state: service.create(this), namesakes: new WeakSet<Service>() }
    this.services.set(service.name, entry)
    this.schedule.install(service.name, service.systems)
    this.registry.keeper?.learnt(service)
    return entry
  }

  random(): number {
    return this.generator.next()
  }

  emit<S extends Schema>(type: EventType<S>, values?: Given<S>): void
  emit<S extends Schema>(type: EventType<S>, values: Given<S> | undefined, options: EmitOptions | undefined): number
  emit<S extends Schema>(type: EventType<S>, values: Given<S> = {}, options?: EmitOptions): number | undefined {
    const id = this.logFor(type).emit(type, values, options)
    // React would take a number for the clean-up of `useEffect(() => world.emit(Start))`.
    return arguments.length > 2 ? id : undefined
  }

  issueId(isPresentation: boolean = false): number {
    const id = isPresentation ? --this.#lastPresentationId : ++this.lastId
    this.#noteChangeTo(id)
    return id
  }

  isPending(id: number): boolean {
    if (this.eventLog.delayed.has(id)) return true
    for (const { service, state } of this.services.values()) if (service.isPending?.(state, id)) return true
    return false
  }

  cancel(id: number): boolean {
    if (!this.isPending(id)) return false
    this.eventLog.delayed.cancel(id)
    for (const { service, state } of this.services.values()) service.cancel?.(state, id)
    this.#noteChangeTo(id)
    return true
  }

  /** A new revision tells a recording that the simulation was changed, where that happens between ticks. */
  #noteChangeTo(id: number): void {
    if (id > 0) this.noteChange()
    else this.wake()
  }

  emitUnchecked<S extends Schema>(type: EventType<S>, event: Values<S>): void {
    this.eventLog.emitUnchecked(type, event)
  }

  deliverEvents(): void {
    this.eventLog.deliver()
  }

  tellListeners<S extends Schema>(entity: Entity, type: EventType<S>, event: Values<S>): void {
    this.logFor(type).tell(type, entity, event)
  }

  hasListener(entity: Entity, type: EventType): boolean {
    return this.logFor(type).isHeardBy(type, entity)
  }

  events<S extends Schema>(type: EventType<S>): readonly Values<S>[] {
    return this.logFor(type).read(type) as Values<S>[]
  }

  on<S extends Schema>(type: EventType<S>, listener: (event: HeardEvent<S>) => void): () => void {
    const log = this.logFor(type)
    return log.listen(type, 0, { name: listener.name || `${type.name} listener`, call: listener }, this.#rank)
  }

  addSystem(run: System, options: SystemOptions = {}): () => void {
    const remove = this.schedule.add(scheduledSystem(run, options), this.#rank)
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
        const error = known ? thrown : new PlaysetError('ASSET_FAILED', message, { cause: thrown })
        if (error.code === 'ASSET_FAILED') this.files.addFailure(error)
        this.report(error)
      })
      .finally(() => {
        holds.delete(held)
        if (holds.size === 0 && !this.disposed) this.observers.tell('ready')
        this.wake()
      })
    holds.set(held, description)
  }

  /** Loads that other loads started count too. */
  async ready(): Promise<void> {
    const { holds } = this.loop
    while (holds.size > 0) await Promise.allSettled(holds.keys())
  }

  load<Value>(type: AssetType<Value>, url: string, options?: LoadOptions): Asset<Value> {
    return this.files.load(type, url, options)
  }

  async read(url: string): Promise<Uint8Array> {
    try {
      return toBytes(await this.reader(url), url)
    } catch (thrown) {
      throw loadError('file', url, thrown)
    }
  }

  abstract snapshot(): Uint8Array
  abstract restore(bytes: Uint8Array | ArrayBuffer): RestoreReport
  abstract hash(): string

  dispose(): void {
    if (this.disposed) return
    this.faults.postponed++
    for (const entity of this.entities.at.slice()) this.destroy(entity)
    this.disposed = true
    // The `onRemove` hooks may have spawned more.
    for (const entity of this.entities.at) this.destroy(entity)
    this.faults.postponed--
    this.schedule.clear()
    for (const { service, state } of [...this.services.values()].toReversed()) service.dispose?.(state, this)
    this.services.clear()
    this.files.dispose()
    this.observers.clear()
    this.faults.deliver()
  }

  /** The event log, once the world knows `type` as an event. */
  logFor(type: EventType): EventLog {
    this.registry.useEvent(type)
    return this.eventLog
  }

  report(error: PlaysetError): void {
    this.faults.report(error)
  }

  reportOrThrow(error: PlaysetError, name: string): void {
    if (this.faults.handlers.size === 0 && this.ticking) this.faults.record(error, name, error.entity)
    else this.report(error)
  }

  /** Reports what game code threw, and pauses: at once between ticks, else when the tick has ended. */
  fail(thrown: unknown, name: string, entity?: Entity): void {
    this.faults.record(thrown, name, entity)
    this.faults.deliver()
  }
}

/** The object that systems get. A world reuses one for all its ticks. */
export function createTick(world: World): Tick {
  return {
    world,
    input: world.input,
    dt: 1 / world.tickRate,
    get rerun() {
      return world.rerunning
    },
  }
}

/** The inside of a world, for the engine's own layers. Features do not use it. */
export function internalsOf(world: World): WorldInternals {
  return world as WorldInternals
}
