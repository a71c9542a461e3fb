import type { Component } from '../ecs/definitions.js'
import type { Store } from '../ecs/store.js'
import type { Labels } from '../scene/labels.js'
import { OpenScopes } from '../scene/scopes.js'
import type { WorldInternals } from '../world/world.js'
import { captureStore } from './capture-store.js'
import { identify, type Jsx } from './declared.js'
import { captureInput } from './saved-input.js'
import type { Placement, SavedEvent, SavedState, Simulation } from './saved-state.js'
import { isPresentation, simulatedIndices, unsavedRows } from './unsaved.js'

const byFirst = <Row extends readonly unknown[]>(rows: Row[]): Row[] => rows.sort(([a], [b]) => (a! < b! ? -1 : 1))

const labelsOf = ({ byEntity }: Labels): [number, string[]][] =>
  byFirst([...byEntity].filter(([entity]) => entity > 0)) as [number, string[]][]

/** What presentation emits is no state: that of its entities, and of the components that `<Each>` adds. */
function isSimulated(world: WorldInternals, unsaved: Map<Store, Set<number>>, [name, { entity }]: SavedEvent): boolean {
  if ((entity as number) < 0) return false
  for (const [{ definition }, rows] of unsaved) {
    if (!rows.has(world.entities.indexOf(entity as number))) continue
    if (Object.values((definition as Component).options.listeners ?? {}).some((type) => type.name === name))
      return false
  }
  return true
}

/** The world's state as plain data, parts of which are views of its columns. For a hash, less is taken. */
export function capture(world: WorldInternals, jsx: Jsx | undefined, forHash: boolean): SavedState {
  const { entities, hierarchy, registry, eventLog: log } = world
  let owned = simulatedIndices(world)
  // A free index at the end acts as one that was never used.
  owned = owned.subarray(0, owned.findLastIndex((index) => entities.at[index] !== 0) + 1)
  const numbers = new Float64Array(owned.length)
  const rankOf = new Uint32Array(entities.at.length)
  const tree: number[] = []
  for (let rank = 0; rank < owned.length; rank++) numbers[(rankOf[owned[rank]] = rank)] = entities.at[owned[rank]]
  for (let rank = 0; rank < owned.length; rank++) {
    const root = owned[rank]
    if (hierarchy.firstChild(root) < 0 || hierarchy.parent(root) >= 0) continue
    for (let index = root; (index = hierarchy.nextInSubtree(index, root)) >= 0;) {
      if (entities.at[index] > 0) tree.push(rankOf[index], rankOf[hierarchy.parent(index)])
    }
  }

  const unsaved = unsavedRows(world, jsx)
  const stores = [...registry.components, ...registry.resources]
    .filter((store) => store.count > 0 && !isPresentation(store))
    .sort(({ definition: a }, { definition: b }) => (a.kind + a.name < b.kind + b.name ? -1 : 1))
    .map((store) =>
      captureStore(store, store.definition.kind === 'resource' ? Uint32Array.of(0) : owned, unsaved.get(store)),
    )
  const services = Array.from(world.services, ([name, { service, state }]): [string, unknown] => [
    name,
    forHash && service.hash ? service.hash(state) : service.save?.(state),
  ])
  const isState = (event: SavedEvent): boolean => isSimulated(world, unsaved, event)
  const recent = log?.events.map((event, i): SavedEvent => [log.channelOf[i].name, event]) ?? []
  const delayed = log?.delayed.filter(({ channel, event }) => isState([channel.name, event])) ?? []
  const simulation: Simulation = [
    [world.tick, world.tickRate, world.generator.state],
    [
      numbers,
      entities.simulatedPool.last,
      entities.simulatedPool.lookup.length,
      [...world.doomed].filter((entity) => entity > 0 && world.isAlive(entity)),
    ],
    Uint32Array.from(tree),
    [labelsOf(world.names), labelsOf(world.groups)],
    stores.filter((store) => store !== undefined),
    [recent.filter(isState), delayed.map(({ channel, event, dueTick }) => [channel.name, event, dueTick])],
    captureInput(world.inputHub, forHash),
    byFirst(services.filter(([, saved]) => saved !== undefined)),
  ]
  if (forHash) return [simulation]

  const { open } = world.service(OpenScopes)
  const scopes = new Uint8Array(owned.length)
  for (let rank = 0; open.length > 0 && rank < owned.length; rank++) {
    scopes[rank] = numbers[rank] && open.indexOf(world.scopes[owned[rank]]) + 1
  }
  const seenBy = (serial: number): number =>
    recent.slice(0, Math.max(0, serial - (log?.firstSerial ?? 0))).filter(isState).length
  const { schedule } = world
  const placement: Placement = [
    [scopes, delayed.map(({ scope }) => open.indexOf(scope) + 1)],
    [
      schedule.systems.map(({ name, startedAt }) => [name, seenBy(startedAt)]),
      seenBy(schedule.endedAt),
      seenBy(log?.deliveredUpTo ?? 0),
    ],
    jsx
      ? Array.from(identify(jsx.mounted), ([identity, { entity }]) => [identity, world.isAlive(entity) ? entity : 0])
      : null,
  ]
  return [simulation, placement]
}
