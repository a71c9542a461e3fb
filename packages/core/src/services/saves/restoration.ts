import { PlaysetError } from '../../base/errors/playset-error.js'
import { topologicalSort } from '../../base/topological-sort.js'
import type { Component, Definition, Resource } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import type { Store } from '../../kernel/ecs/store.js'
import type { Labels } from '../../kernel/scene/labels.js'
import { OpenScopes } from '../../kernel/scene/scopes.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import { applyEntities, fillStore, indicesFor } from './apply-entities.js'
import { checkState } from './check-state.js'
import { formatError } from './container.js'
import { identify, type Declared, type Jsx } from './declared.js'
import { SAVE } from './save-file.js'
import { restoreInput } from './saved-input.js'
import type { Placement, SavedLabels, SavedState, Simulation } from './saved-state.js'
import { stageStore, type StagedStore } from './stage-store.js'
import { findUnsavedRows, isPresentation } from './unsaved.js'

/** A save that has been checked, and can be written over a world any number of times. */
export class Restoration {
  readonly #simulation: Simulation
  readonly #placement: Placement
  /** The simulated pool's lookup table, with ranks in place of indices. */
  readonly #ranksByNumber: Int32Array
  readonly #staged = new Map<Store, StagedStore>()
  /** How many stores and services the last `apply` wrote. */
  #appliedCount = 0

  constructor(
    private readonly world: WorldInternals,
    /** A function, since the scene may mount after the save has been read. */
    private readonly getJsx: () => Jsx | undefined,
    state: SavedState,
  ) {
    this.#ranksByNumber = checkState(world, state)
    this.#simulation = state.simulation
    this.#placement = state.placement
    // Throws now, before anything changes, if the world has no room.
    indicesFor(world, state.simulation.entities.length)
  }

  get hasDeclared(): boolean {
    return (this.#placement.declared?.size ?? 0) > 0
  }

  /** Whether the world has come to know more of the save since it was applied. */
  get hasNewDefinitions(): boolean {
    return this.#appliedCount !== this.#staged.size + this.world.services.size
  }

  /** Whether the save has state of a definition. */
  has({ kind, name }: Definition): boolean {
    const { services, stores } = this.#simulation
    return kind === 'service' ? services.has(name) : stores.some((saved) => saved.kind === kind && saved.name === name)
  }

  /**
   * Fits the saved rows to the definitions that the world knows by now, and makes the services that those declare.
   * Gives the names of the definitions that it does not know.
   */
  stage(): string[] {
    const { world } = this
    const { registry } = world
    const unknown: string[] = []
    for (const saved of this.#simulation.stores) {
      const store = registry.byName.get(saved.kind + saved.name)
      if (!store) unknown.push(saved.name)
      else if (!this.#staged.has(store) && !isPresentation(store)) this.#staged.set(store, stageStore(store, saved))
    }
    for (const store of this.#staged.keys()) world.use(...((store.definition as Component).options.services ?? []))
    // A service can have state with no entity left, as the physics of a cleared level has.
    const declaredServices = registry.definitions.flatMap(({ options }) => options.services ?? [])
    world.use(...declaredServices.filter((service) => this.has(service)))
    for (const name of this.#simulation.services.keys()) if (!world.services.has(name)) unknown.push(name)
    return [...new Set(unknown)].filter((name) => !world.options.dropped?.includes(name))
  }

  /** Why the mounted JSX is not what it was when saved, if it is not. */
  mismatch(): Error | undefined {
    const saved = this.#placement.declared ?? new Map<string, Entity>()
    const jsx = this.getJsx()
    const mounted = identify(jsx?.mounted ?? [])
    const extra = [...mounted.keys()].find((identity) => !saved.has(identity))
    const missing = jsx && [...saved.keys()].find((identity) => saved.get(identity) !== 0 && !mounted.has(identity))
    if (missing === undefined && extra === undefined) return undefined
    const problem = missing ? `has the entity ${missing}, which is not mounted` : `lacks the mounted entity ${extra}`
    const fix =
      'Choose what is mounted from components and resources, and give each <Entity> of a changing list an "id".'
    return formatError(SAVE, 'SAVE_MISMATCH', `${problem}. ${fix}`)
  }

  apply(): void {
    const { world } = this
    const simulation = this.#simulation
    const jsx = this.getJsx()
    const mounted = identify(jsx?.mounted ?? [])
    const unsaved = findUnsavedRows(world, jsx)
    const indices = applyEntities(
      world,
      simulation,
      this.#ranksByNumber,
      this.#staged,
      unsaved,
      this.#successors(mounted),
    )
    this.#applyResources()

    const openScopes = [0, ...world.service(OpenScopes).open]
    const { entityScopes } = this.#placement
    for (let rank = 0; rank < entityScopes.length; rank++)
      world.scopes[indices[rank]] = openScopes[entityScopes[rank]] ?? 0
    applyLabels(world.names, simulation.names)
    applyLabels(world.groups, simulation.groups)
    world.doomed.clear()
    for (const entity of simulation.doomed) world.doomed.add(entity)
    world.teleported.clear()
    world.generator.state.set(simulation.random)
    world.loop.tick = simulation.tick
    restoreInput(world.inputHub, simulation.controls)
    this.#applyEvents(openScopes)

    jsx?.rebind(new Map(Array.from(mounted, ([identity, declared]) => [declared, this.#savedEntityOf(identity)])))
    this.#applyServices()
    this.#appliedCount = this.#staged.size + world.services.size
    world.epoch++
    world.observers.tell('restored')
    world.noteChange()
  }

  /** The entity itself if it is alive in the save, and otherwise 0. */
  #ifSaved(entity: Entity): Entity {
    const { entities, lookupLength } = this.#simulation
    return entities[this.#ranksByNumber[entity & (lookupLength - 1)] - 1] === entity ? entity : 0
  }

  /** The entity that an `<Entity>` had when saved: 0 if that was destroyed, and `undefined` if it was not mounted. */
  #savedEntityOf(identity: string): Entity | undefined {
    const entity = this.#placement.declared?.get(identity)
    return entity === undefined ? undefined : this.#ifSaved(entity)
  }

  /** Says which saved entity takes each present one's place: by identity for those of JSX, and else by number. */
  #successors(mounted: ReadonlyMap<string, Declared>): (entity: Entity) => Entity {
    const successors = new Map<Entity, Entity>()
    // A number that the save gives to an `<Entity>` cannot also succeed whatever has that number now.
    for (const identity of mounted.keys()) successors.set(this.#placement.declared?.get(identity) ?? 0, 0)
    for (const [identity, { entity }] of mounted) successors.set(entity, this.#savedEntityOf(identity) ?? 0)
    return (entity) => successors.get(entity) ?? this.#ifSaved(entity)
  }

  #applyResources(): void {
    for (const store of this.world.registry.resources) {
      const rows = this.#staged.get(store)
      store.endAccessor(0)
      if (rows) fillStore(store, rows, [0])
      else if (!isPresentation(store)) this.world.resetResource(store.definition as Resource)
    }
  }

  #applyEvents(openScopes: readonly number[]): void {
    const { eventLog: log, schedule } = this.world
    const { recentEvents, delayedEvents } = this.#simulation
    const { delayedScopes, seenBySystem, seenAtEnd, delivered } = this.#placement
    log.deliveredUpTo = log.nextSerial
    log.dropBefore(Infinity)
    // A gap in the serials, so that no earlier read is taken for one of these.
    log.firstSerial++
    const { firstSerial } = log
    for (const { name, values } of recentEvents) log.emitUnchecked({ name }, values)
    log.delayed = delayedEvents.map(({ name, values, dueTick }, i) => ({
      channel: log.channel({ name }),
      event: values,
      dueTick,
      scope: openScopes[delayedScopes[i]] ?? 0,
    }))
    log.deliveredUpTo = firstSerial + delivered
    schedule.endedAt = firstSerial + seenAtEnd

    // A system that the save does not know has seen what the one after it has.
    const unmatched = [...seenBySystem]
    let serial = schedule.endedAt
    for (const system of schedule.systems.toReversed()) {
      const at = unmatched.findLastIndex(({ name }) => name === system.name)
      if (at >= 0) serial = firstSerial + unmatched.splice(at, 1)[0].seen
      system.startedAt = serial
    }
  }

  #applyServices(): void {
    const { services } = this.world
    const predecessorsOf = (name: string): string[] =>
      (services.get(name)!.service.restoreAfter ?? []).map((other) => other.name).filter((other) => services.has(other))
    const order = topologicalSort([...services.keys()].sort(), predecessorsOf, (cycle) => {
      const message = `The services ${cycle.join(', ')} form a cycle. Remove a "restoreAfter" from one.`
      return new PlaysetError('SYSTEM_CYCLE', message)
    })
    for (const name of order) {
      const { service, state } = services.get(name)!
      service.restore?.(state, this.#simulation.services.get(name), { updated: new Set() })
    }
  }
}

function applyLabels(table: Labels, saved: readonly SavedLabels[]): void {
  for (const entity of table.byEntity.keys()) if (entity > 0) table.removeAll(entity)
  for (const { entity, labels } of saved) for (const label of labels) table.add(entity, label)
}
