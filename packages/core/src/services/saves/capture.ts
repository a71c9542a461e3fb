import type { Component } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import type { DueEvent } from '../../kernel/ecs/delayed-events.js'
import { keyOf } from '../../kernel/ecs/page-definitions.js'
import type { Store } from '../../kernel/ecs/store.js'
import type { Labels } from '../../kernel/scene/labels.js'
import { OpenScopes } from '../../kernel/scene/scopes.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import { captureStore } from './capture-store.js'
import { encodeTree } from './declared-tree.js'
import { Overlays } from './overlays.js'
import type { SaveHost } from './save-host.js'
import { captureInput } from './saved-input.js'
import type { Placement, SavedEvent, SavedLabels, SavedState, SavedStore, Simulation } from './saved-state.js'
import { findUnsavedRows, isPresentation, simulatedIndices } from './unsaved.js'

/** The world's state as plain data, parts of which are views of its columns. */
export function captureState(host: SaveHost): SavedState {
  const capture = new Capture(host)
  return { simulation: capture.simulation(false), placement: capture.placement() }
}

/** The part of the state that a hash covers. */
export function captureForHash(host: SaveHost): Simulation {
  return new Capture(host).simulation(true)
}

const byText = (a: string, b: string): number => (a < b ? -1 : 1)

function captureLabels({ byEntity }: Labels): SavedLabels[] {
  const all = Array.from(byEntity, ([entity, labels]) => ({ entity, labels }))
  return all.filter(({ entity }) => entity > 0).sort((a, b) => a.entity - b.entity)
}

class Capture {
  /** The entity index of each rank. */
  readonly #indices: Uint32Array
  readonly #unsaved: Map<Store, Set<number>>
  /** All that the log holds, presentation's too. */
  readonly #recentEvents: SavedEvent[]
  readonly #delayedEvents: DueEvent[]

  private readonly world: WorldInternals

  constructor(private readonly host: SaveHost) {
    const { world, jsx } = host
    this.world = world
    const { entities, eventLog } = world
    const indices = simulatedIndices(world)
    // A free index at the end acts as one that was never used.
    this.#indices = indices.subarray(0, indices.findLastIndex((index) => entities.at[index] !== 0) + 1)
    this.#unsaved = findUnsavedRows(world, jsx)
    this.#recentEvents = eventLog.events.map((values, i) => ({ name: eventLog.channelOf[i].name, values }))
    this.#delayedEvents = eventLog.delayed
      .list(world.tick)
      .filter(({ channel, event }) => this.#isSimulated({ name: channel.name, values: event }))
  }

  simulation(forHash: boolean): Simulation {
    const { world } = this
    const { at, simulatedPool } = world.entities
    const indices = this.#indices
    const entities = new Float64Array(indices.length)
    for (let rank = 0; rank < indices.length; rank++) entities[rank] = at[indices[rank]]
    return {
      tick: world.tick,
      tickRate: world.tickRate,
      random: world.generator.state,
      entities,
      lastEntity: simulatedPool.last,
      lookupLength: simulatedPool.lookup.length,
      doomed: [...world.doomed].filter((entity) => entity > 0 && world.isAlive(entity)),
      tree: this.#tree(),
      names: captureLabels(world.names),
      groups: captureLabels(world.groups),
      stores: this.#stores(forHash),
      recentEvents: this.#recentEvents.filter(this.#isSimulated),
      delayedEvents: this.#delayedEvents.map(({ channel, event, dueTick, whileFrozen, repetition }) => ({
        name: channel.name,
        values: event,
        dueTick,
        whileFrozen,
        repetition,
      })),
      // What a tick has made of its input is in the rest of the state.
      controls: forHash ? [] : captureInput(world.inputHub),
      services: this.#services(forHash),
    }
  }

  placement(): Placement {
    const { world, jsx } = this.host
    const { schedule, eventLog } = world
    const { open } = world.service(OpenScopes)
    const sceneNumbers = new Map(open.map((scope, i) => [scope, i + 1]))
    const indices = this.#indices
    const entityScopes = new (open.length < 256 ? Uint8Array : Uint32Array)(indices.length)
    for (let rank = 0; open.length > 0 && rank < indices.length; rank++) {
      if (world.entities.at[indices[rank]] !== 0)
        entityScopes[rank] = sceneNumbers.get(world.scopes[indices[rank]]) ?? 0
    }
    const savedBefore = [0]
    for (const event of this.#recentEvents) savedBefore.push(savedBefore.at(-1)! + Number(this.#isSimulated(event)))
    const countBefore = (serial: number): number => savedBefore[Math.max(0, serial - eventLog.firstSerial)]
    const tree = jsx?.tree() ?? { nodes: [], scenes: [], bytes: encodeTree({ nodes: [], scenes: [] }) }
    const entities = tree.nodes.map(({ handle: { entity } }) => (world.isAlive(entity) ? entity : 0))
    return {
      entityScopes,
      delayedScopes: this.#delayedEvents.map(({ scope }) => sceneNumbers.get(scope) ?? 0),
      delayedIds: this.#delayedEvents.map(({ id }) => id),
      lastId: world.lastId,
      seenBySystem: schedule.systems.map(({ name, startedAt }) => ({ name, seen: countBefore(startedAt) })),
      seenAtEnd: countBefore(schedule.endedAt),
      delivered: countBefore(eventLog.deliveredUpTo),
      tree: { entities, bytes: tree.bytes, decode: () => tree },
      started: this.#started(),
      options: world.fixedOptions,
    }
  }

  #started(): Placement['started'] {
    const { registry, services } = this.world
    const components = registry.components
      .filter((store) => !isPresentation(store))
      .map(({ definition }) => definition as Component)
    const withSystems = [
      ...components.filter(({ options }) => options.systems?.length),
      ...Array.from(services.values(), ({ service }) => service).filter(({ systems }) => systems?.length),
    ]
    return withSystems.sort((a, b) => byText(keyOf(a), keyOf(b)))
  }

  #tree(): Uint32Array {
    const { entities, hierarchy } = this.world
    const indices = this.#indices
    const rankOf = new Uint32Array(entities.at.length)
    for (let rank = 0; rank < indices.length; rank++) rankOf[indices[rank]] = rank
    const pairs: number[] = []
    for (let rank = 0; rank < indices.length; rank++) {
      const root = indices[rank]
      if (hierarchy.parent(root) >= 0) continue
      for (let index = hierarchy.firstChild(root); index >= 0; index = hierarchy.nextInSubtree(index, root)) {
        if (entities.at[index] > 0) pairs.push(rankOf[index], rankOf[hierarchy.parent(index)])
      }
    }
    return Uint32Array.from(pairs)
  }

  #stores(forHash: boolean): SavedStore[] {
    const { components, resources } = this.world.registry
    const beneath = this.world.tryService(Overlays)?.valuesBeneath()
    return [...components, ...resources]
      .filter((store) => store.count > 0 && !isPresentation(store))
      .sort((a, b) => byText(keyOf(a.definition), keyOf(b.definition)))
      .flatMap((store) => {
        const indices = store.definition.kind === 'resource' ? Uint32Array.of(0) : this.#indices
        return captureStore(store, indices, { forHash, beneath, unsaved: this.#unsaved.get(store) }) ?? []
      })
  }

  #services(forHash: boolean): Map<string, unknown> {
    const { services } = this.world
    const savedByName = new Map<string, unknown>()
    const unknown = this.host.unknown.services
    for (const name of [...services.keys(), ...unknown.keys()].sort()) {
      const { service, state } = services.get(name) ?? {}
      const take = forHash && service?.hash ? 'hash' : 'save'
      const saved = service ? service[take]?.(state, this.world) : unknown.get(name)
      if (saved !== undefined) savedByName.set(name, saved)
    }
    return savedByName
  }

  /** The events of presentation-only entities, and of the components that `<Each>` adds, are no part of the state. */
  readonly #isSimulated = ({ name, values }: SavedEvent): boolean => {
    const entity = values.entity as Entity
    if (entity < 0) return false
    for (const [{ definition }, rows] of this.#unsaved) {
      if (!rows.has(this.world.entities.indexOf(entity))) continue
      const ownEvents = Object.values((definition as Component).options.listeners ?? {})
      if (ownEvents.some((type) => type.name === name)) return false
    }
    return true
  }
}
