import { PlaysetError } from '../../base/errors/playset-error.js'
import { topologicalSort } from '../../base/topological-sort.js'
import type { Component, Definition, Resource } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import { keyOf, onlyOnPage } from '../../kernel/ecs/page-definitions.js'
import type { Store } from '../../kernel/ecs/store.js'
import type { Labels } from '../../kernel/scene/labels.js'
import { applyEntities, fillStore, indicesFor } from './apply-entities.js'
import { applyEvents } from './apply-events.js'
import { checkState } from './check-state.js'
import { formatError } from './container.js'
import { pathOf } from './declared-tree.js'
import { Overlays } from './overlays.js'
import { isPlaceholder, placeholderFor } from './placeholder.js'
import { SAVE } from './save-file.js'
import type { SaveHost } from './save-host.js'
import { restoreInput } from './saved-input.js'
import type { Placement, SavedLabels, SavedState, SavedStore, Simulation } from './saved-state.js'
import { stageStore, type StagedStore } from './stage-store.js'
import { haveSameBytes, TreeBinding } from './tree-binding.js'
import { findUnsavedRows, isPresentation } from './unsaved.js'
import { GameUpdate } from './updates/game-update.js'
import { findMissingLevel } from './updates/missing-level.js'
import { emptyReport, type Finding, type OpenReport } from './updates/report.js'
import { updateEntities } from './updates/update-entities.js'

/** One saved store, fitted to the definition that is to hold it. */
interface Staged {
  readonly definition: Component | Resource
  readonly rows: StagedStore
}

/** A save that has been checked, and can be written over a world any number of times. */
export class Restoration {
  readonly report: OpenReport = emptyReport()
  readonly #simulation: Simulation
  readonly #placement: Placement
  /** The simulated pool's lookup table, with ranks in place of indices. */
  readonly #ranksByNumber: Int32Array
  readonly #staged = new Map<SavedStore, Staged>()
  readonly #binding: TreeBinding
  /** What the last `apply` found to differ in the game. */
  #update: GameUpdate | undefined
  /** How many services the last `apply` restored, or -1 if a store has got another definition since. */
  #appliedServices = -1

  constructor(
    private readonly host: SaveHost,
    state: SavedState,
    /** Whether every saved value stays, whatever the game declares now, as a rewind or a replay needs. */
    private readonly keepsValues: boolean,
  ) {
    this.#ranksByNumber = checkState(host.world, state)
    // A service may keep what it is given, whose typed arrays are views of the file.
    this.#simulation = {
      ...state.simulation,
      services: new Map(Array.from(state.simulation.services, ([name, saved]) => [name, withOwnArrays(saved)])),
    }
    this.#placement = state.placement
    this.#binding = new TreeBinding(state.placement.tree, keepsValues || !state.placement.tree.bytes)
    // Throws now, before anything changes, if the world has no room.
    indicesFor(host.world, state.simulation.entities.length)
  }

  get hasDeclared(): boolean {
    return this.#placement.tree.entities.length > 0
  }

  /** Whether the JSX that is mounted now, if there is any, is that of the save. */
  get isOfMountedTree(): boolean {
    const { jsx } = this.host
    return !jsx || haveSameBytes(jsx.tree().bytes, this.#placement.tree.bytes)
  }

  /** Whether the world has come to know more of the save since it was applied. */
  get hasNewDefinitions(): boolean {
    return this.#appliedServices !== this.host.world.services.size
  }

  /**
   * Fits the saved rows to the definitions that the world or else the page has by now, and the rest to placeholders.
   * Throws where they do not fit, and changes nothing in the world.
   */
  stage(): void {
    const { registry, options } = this.host.world
    for (const saved of this.#simulation.stores) {
      const known = registry.byName.get(keyOf(saved))?.definition
      const earlier = this.#staged.get(saved)?.definition
      const found = known && !isPlaceholder(known) ? known : this.#findOnPage<Component | Resource>(saved)
      if (!found && options.dropped?.includes(saved.name)) continue
      if (earlier && (found ? found.fields === earlier.fields : isPlaceholder(earlier))) continue
      const definition = found ?? placeholderFor(saved)
      if (definition.options.presentation) continue
      this.#staged.set(saved, { definition, rows: stageStore(definition, saved) })
      this.#appliedServices = -1
    }
  }

  apply(): void {
    const { world, jsx } = this.host
    const simulation = this.#simulation
    const binding = jsx && this.#binding
    const stores = this.#useDefinitions()
    if (jsx) this.#binding.bind(jsx)
    const unsaved = findUnsavedRows(world, jsx)
    const rows = new Map(Array.from(stores, ([store, saved]) => [store, this.#staged.get(saved)!.rows]))
    const indices = applyEntities(world, simulation, this.#ranksByNumber, rows, unsaved, this.#successors(binding))
    this.#applyResources(rows)
    applyLabels(world.names, simulation.names)
    applyLabels(world.groups, simulation.groups)
    world.doomed.clear()
    for (const entity of simulation.doomed) world.doomed.add(entity)
    world.teleported.clear()
    world.generator.state.set(simulation.random)
    world.loop.tick = simulation.tick
    world.lastId = this.#placement.lastId
    restoreInput(world.inputHub, simulation.controls)
    const scopes = this.#applyScopes(indices, binding)
    applyEvents(this.host, simulation, this.#placement, scopes)

    jsx?.rebind(new Map(this.#binding.mounted.nodes.map(({ handle }, at) => [handle, this.#savedEntityOf(at)])))
    this.#update = new GameUpdate(world, { stores, indices, unsaved })
    if (!this.keepsValues) this.#update.updateValues(this.#placement.tree.entities, binding)
    world.service(Overlays).layAgain(simulation.services.get(Overlays.name))
    this.#applyServices(this.#update.updated, scopes)
    this.#appliedServices = world.services.size
    world.epoch++
    world.observers.tell('restored')
    world.noteChange()
  }

  /** Once React has followed: compares the mounted JSX with the saved one. Gives whether to apply the save again. */
  match(): boolean {
    const { jsx } = this.host
    if (!jsx) return false
    const before = this.#binding.mounted
    this.#binding.bind(jsx)
    if (this.isSuspended) return false
    return this.#binding.match() || (this.#binding.mounted !== before && !this.#binding.isUnchanged)
  }

  /** Whether JSX or definitions that have yet to come could change what the save becomes. */
  get isIncomplete(): boolean {
    const binding = this.#binding
    const lacksEntities = !!this.host.jsx && (binding.missing.length > 0 || binding.pairs.includes(-1))
    return lacksEntities || this.host.unknown.list().length > 0
  }

  /** Whether the JSX differs from the save's while a `<Suspense>` waits, which keeps its old content mounted meanwhile. */
  get isSuspended(): boolean {
    const { jsx } = this.host
    return !!jsx && !this.#binding.isUnchanged && jsx.isSuspended()
  }

  /** The error for a save of a level that is not mounted, if it is one. */
  mismatch(): Error | undefined {
    const position = this.host.jsx && findMissingLevel(this.#binding, this.#simulation)
    if (position === undefined) return undefined
    const problem = `is of a level that is not mounted, the one with ${pathOf(this.#binding.saved.nodes, position)}.`
    const fix = 'Choose the level from a resource and not from React state, or mount it before restoring.'
    return formatError(SAVE, 'SAVE_MISMATCH', `${problem} ${fix}`)
  }

  /** Adds and removes what the game has added and removed, with hooks, and completes the report. */
  finish(): void {
    const { world, jsx, unknown } = this.host
    const { report } = this
    this.#update!.finish()
    if (jsx) updateEntities(world, jsx, this.#binding, report)
    for (const [finding, lines] of Object.entries(this.#update!.report)) {
      for (const line of lines) report[finding as Finding].push(line)
    }
    report.kept.push(...unknown.list().map(({ name }) => name))
    unknown.watch()
  }

  /** A definition that the `dropped` option names is gone, even if the page still makes it. */
  #findOnPage<Found extends Definition>(wanted: Pick<Found, 'kind' | 'name'>): Found | undefined {
    return this.host.world.options.dropped?.includes(wanted.name) ? undefined : onlyOnPage<Found>(wanted)
  }

  /** Makes the world know what the saved one knew, which starts its systems. Gives the stores that have saved rows. */
  #useDefinitions(): Map<Store, SavedStore> {
    const { world } = this.host
    const { registry } = world
    const stores = new Map<Store, SavedStore>()
    for (const [saved, { definition }] of this.#staged) {
      stores.set(definition.kind === 'resource' ? registry.resource(definition) : registry.store(definition), saved)
    }
    for (const { definition } of stores.keys()) world.use(...((definition as Component).options.services ?? []))
    const services = Array.from(this.#simulation.services.keys(), (name) => ({ kind: 'service', name }) as const)
    // Of two services with one name, that of a known component is the right one.
    const declared = registry.definitions.flatMap(({ options }) => options.services ?? [])
    for (const wanted of [...this.#placement.started, ...services]) {
      if (wanted.kind === 'service' ? world.services.has(wanted.name) : registry.byName.has(keyOf(wanted))) continue
      const found = declared.find((service) => keyOf(service) === keyOf(wanted)) ?? this.#findOnPage<Definition>(wanted)
      if (found) world.use(found)
    }
    return stores
  }

  /** The entity itself if it is alive in the save, and otherwise 0. */
  #ifSaved(entity: Entity): Entity {
    const { entities, lookupLength } = this.#simulation
    return entities[this.#ranksByNumber[entity & (lookupLength - 1)] - 1] === entity ? entity : 0
  }

  /** The entity that a mounted node had when saved: 0 if that was destroyed, and `undefined` if the save lacks it. */
  #savedEntityOf(position: number): Entity | undefined {
    const entity = this.#binding.entityOf(position)
    return entity === undefined ? undefined : this.#ifSaved(entity)
  }

  /** Says which saved entity takes each present one's place: that of its node for those of JSX, and else by number. */
  #successors(binding: TreeBinding | undefined): (entity: Entity) => Entity {
    const successors = new Map<Entity, Entity>()
    const nodes = binding?.mounted.nodes ?? []
    // A number that the save gives to an `<Entity>` cannot also succeed whatever has that number now.
    if (binding) for (const entity of binding.savedTree.entities) successors.set(entity, 0)
    nodes.forEach(({ handle }, at) => successors.set(handle.entity, this.#savedEntityOf(at) ?? 0))
    return (entity) => successors.get(entity) ?? this.#ifSaved(entity)
  }

  #applyResources(staged: ReadonlyMap<Store, StagedStore>): void {
    const { world } = this.host
    for (const store of world.registry.resources) {
      const rows = staged.get(store)
      store.endAccessor(0)
      if (rows) fillStore(store, rows, [0])
      else if (!isPresentation(store)) world.resetResource(store.definition as Resource)
    }
  }

  /** Puts the entities into their scenes. Gives the scope of each saved scene, from 1. */
  #applyScopes(indices: Uint32Array, binding: TreeBinding | undefined): number[] {
    const { world } = this.host
    const open = [0, ...world.openScopes]
    // What belonged to a scene that is gone ends with the innermost one, as if it had just been spawned.
    const scopes =
      binding?.matchScenes().map((scene, saved) => (saved > 0 && scene === 0 ? world.scope : open[scene])) ?? open
    const { entityScopes } = this.#placement
    for (let rank = 0; rank < entityScopes.length; rank++) world.scopes[indices[rank]] = scopes[entityScopes[rank]] ?? 0
    if (!binding?.savedTree.bytes || binding.isUnchanged) return scopes
    binding.mounted.nodes.forEach(({ scene }, at) => {
      const index = world.entities.indexOf(this.#savedEntityOf(at) ?? 0)
      const isInOtherScene = index >= 0 && scopes[binding.saved.nodes[binding.pairs[at]].scene] !== open[scene]
      if (isInOtherScene) world.scopes[index] = open[scene]
    })
    return scopes
  }

  #applyServices(updated: ReadonlySet<Entity>, scopes: readonly number[]): void {
    const { world, unknown } = this.host
    const { services, options } = world
    const predecessorsOf = (name: string): string[] =>
      (services.get(name)!.service.restoreAfter ?? []).map((other) => other.name).filter((other) => services.has(other))
    const order = topologicalSort([...services.keys()].sort(), predecessorsOf, (cycle) => {
      const message = `The services ${cycle.join(', ')} form a cycle. Remove a "restoreAfter" from one.`
      return new PlaysetError('SYSTEM_CYCLE', message)
    })
    for (const name of order) {
      const { service, state } = services.get(name)!
      service.restore?.(state, this.#simulation.services.get(name), { world, updated, scopes })
    }
    unknown.services.clear()
    for (const [name, saved] of this.#simulation.services) {
      if (!services.has(name) && !options.dropped?.includes(name)) unknown.services.set(name, saved)
    }
  }
}

/** Replaces each typed array in freshly decoded data by a copy. `structuredClone` would copy the whole file. */
function withOwnArrays(data: unknown): unknown {
  if (ArrayBuffer.isView(data)) return (data as Uint8Array).slice()
  if (typeof data !== 'object' || data === null) return data
  const holder = data as Record<string, unknown>
  for (const key of Object.keys(holder)) if (typeof holder[key] === 'object') holder[key] = withOwnArrays(holder[key])
  return data
}

function applyLabels(table: Labels, saved: readonly SavedLabels[]): void {
  for (const entity of table.byEntity.keys()) if (entity > 0) table.removeAll(entity)
  for (const { entity, labels } of saved) for (const label of labels) table.add(entity, label)
}
