import type { Component, Definition } from '../ecs/definitions.js'
import type { Entity } from '../ecs/entities.js'
import type { Store } from '../ecs/store.js'
import { OpenScopes } from '../scene/scopes.js'
import type { WorldInternals } from '../world/world.js'
import { applyEntities, fillStore, indicesFor } from './apply-entities.js'
import { checkState } from './check-state.js'
import { formatError } from './container.js'
import { identify, type Jsx } from './declared.js'
import { Restores } from './restores.js'
import { restoreInput } from './saved-input.js'
import { SAVE, type Placement, type SavedState, type Simulation } from './saved-state.js'
import { stageStore, type StagedStore } from './stage-store.js'
import { isPresentation, unsavedRows } from './unsaved.js'

/** What a restore makes known by itself: where the save has it, or has an `owner` that the world knows. */
export type BuiltIn = readonly [definition: Definition, owner?: Component]

/** A save that has been checked, and can be written over a world any number of times. */
export class Restoration {
  readonly #simulation: Simulation
  readonly #placement: Placement
  readonly #ranksByNumber: Int32Array
  readonly #staged = new Map<Store, StagedStore>()
  /** How many stores and services the last `apply` wrote. */
  #appliedCount = 0

  constructor(
    private readonly world: WorldInternals,
    /** The scene may mount after the save has been read. */
    private readonly getJsx: () => Jsx | undefined,
    private readonly builtIns: readonly BuiltIn[],
    state: SavedState,
  ) {
    this.#ranksByNumber = checkState(world, state)
    this.#simulation = state[0]
    this.#placement = state[1]!
    indicesFor(world, this.#simulation[1][0].length)
  }

  get hasDeclared(): boolean {
    return (this.#placement[2]?.length ?? 0) > 0
  }

  /** Whether the world has come to know more of the save since it was applied. */
  get hasNewDefinitions(): boolean {
    return this.#appliedCount !== this.#staged.size + this.world.services.size
  }

  /** Fits the saved rows to the definitions that the world knows by now. Gives the names of those it does not. */
  stage(): string[] {
    const { registry, givenOptions, services, eventLog } = this.world
    const [, , , , stores, events, , savedServices] = this.#simulation
    const unknown: string[] = []
    const isSaved = ({ kind, name }: Definition): boolean =>
      kind === 'service'
        ? savedServices.some((saved) => saved[0] === name)
        : stores.some((saved) => saved[0] === kind && saved[1] === name)
    for (const [definition, owner] of this.builtIns) {
      if (isSaved(definition) || (owner && isSaved(owner) && registry.byName.has(owner.kind + owner.name)))
        this.world.use(definition)
    }
    for (const saved of stores) {
      const [kind, name] = saved
      const store = registry.byName.get(kind + name)
      if (!store) unknown.push(name)
      else if (!this.#staged.has(store) && !isPresentation(store)) this.#staged.set(store, stageStore(store, saved))
    }
    for (const store of this.#staged.keys()) {
      for (const service of (store.definition as Component).options.services ?? []) this.world.service(service)
    }
    // A service can have state with no entity left, as the physics of a cleared level has.
    for (const service of registry.definitions.flatMap(({ options }) => options.services ?? [])) {
      if (isSaved(service)) this.world.service(service)
    }
    for (const [name] of savedServices) if (!services.has(name)) unknown.push(name)
    if (!eventLog) for (const [name] of events.flat()) unknown.push(name)
    return [...new Set(unknown)].filter((name) => !givenOptions.dropped?.includes(name))
  }

  /** Why the mounted JSX is not what it was when saved, if it is not. */
  mismatch(): Error | undefined {
    const saved = new Map(this.#placement[2])
    const jsx = this.getJsx()
    const mounted = identify(jsx?.mounted ?? [])
    const extra = [...mounted.keys()].find((identity) => !saved.has(identity))
    const missing = jsx && [...saved].find(([identity, entity]) => entity && !mounted.has(identity))
    if (!missing && extra === undefined) return undefined
    const problem = missing ? `has the entity ${missing[0]}, which is not mounted` : `lacks the mounted entity ${extra}`
    const fix =
      'Choose what is mounted from components and resources, and give each <Entity> of a changing list an "id".'
    return formatError(SAVE, 'SAVE_MISMATCH', `${problem}. ${fix}`)
  }

  apply(): void {
    const { world } = this
    const jsx = this.getJsx()
    const { registry, loop } = world
    const simulation = this.#simulation
    const [[tick, , random], [numbers, , lookupLength, doomed], , labels, , , input, services] = simulation
    const [[scopes], , declared] = this.#placement
    const ifSaved = (entity: Entity): Entity =>
      numbers[this.#ranksByNumber[entity & (lookupLength - 1)] - 1] === entity ? entity : 0

    const saved = new Map(declared)
    const mounted = identify(jsx?.mounted ?? [])
    const heirs = new Map<Entity, Entity>()
    for (const identity of mounted.keys()) heirs.set(saved.get(identity) ?? 0, 0)
    for (const [identity, { entity }] of mounted) heirs.set(entity, ifSaved(saved.get(identity) ?? 0))
    const heirOf = (entity: Entity): Entity => heirs.get(entity) ?? ifSaved(entity)
    const owned = applyEntities(world, simulation, this.#ranksByNumber, this.#staged, unsavedRows(world, jsx), heirOf)

    for (const store of registry.resources) {
      const rows = this.#staged.get(store)
      store.endView(0)
      if (rows) fillStore(store, rows, [0])
      else if (!isPresentation(store)) world.resetResource(store.definition as never)
    }
    const open = [0, ...world.service(OpenScopes).open]
    for (let rank = 0; rank < scopes.length; rank++) world.scopes[owned[rank]] = open[scopes[rank]] ?? 0
    ;[world.names, world.groups].forEach((table, i) => {
      for (const entity of table.byEntity.keys()) if (entity > 0) table.removeAll(entity)
      for (const [entity, names] of labels[i]) for (const name of names) table.add(entity, name)
    })
    world.doomed.clear()
    for (const entity of doomed) world.doomed.add(entity)
    world.teleported.clear()
    world.generator.state.set(random)
    loop.tick = tick
    restoreInput(world.inputHub, input)
    this.#applyEvents(open)

    const bindings = Array.from(
      mounted,
      ([identity, handle]) => [handle, saved.has(identity) ? ifSaved(saved.get(identity)!) : undefined] as const,
    )
    jsx?.rebind(new Map(bindings))
    const savedServices = new Map(services)
    for (const name of [...world.services.keys()].sort()) {
      const { service, state } = world.services.get(name)!
      service.restore?.(state, savedServices.get(name))
    }
    world.service(Restores).count++
    this.#appliedCount = this.#staged.size + world.services.size
    world.epoch++
    world.changeCount++
    world.wake()
  }

  #applyEvents(open: readonly number[]): void {
    const { eventLog: log, schedule } = this.world
    if (!log) return
    const [recent, delayed] = this.#simulation[5]
    const [[, scopes], [cursors, end, delivered]] = this.#placement
    log.deliveredUpTo = log.nextSerial
    log.dropBefore(Infinity)
    // A gap in the serials, so that no earlier read is taken for one of these.
    const first = ++log.firstSerial
    for (const [name, values] of recent) log.emitBuilt({ name }, values)
    log.delayed = delayed.map(([name, event, dueTick], i) => ({
      channel: log.channel({ name }),
      event,
      dueTick,
      scope: open[scopes[i]] ?? 0,
    }))
    log.deliveredUpTo = first + delivered
    // One that the save does not know has seen what the next has.
    const unused = [...cursors]
    let serial = (schedule.endedAt = first + end)
    for (const system of schedule.systems.toReversed()) {
      const at = unused.findLastIndex(([name]) => name === system.name)
      system.startedAt = at < 0 ? serial : (serial = first + unused.splice(at, 1)[0][1])
    }
  }
}
