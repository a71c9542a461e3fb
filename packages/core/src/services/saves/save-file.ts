// The save file, in which everything is a tuple to keep it small. Version 2 adds to the ends of version 1's. See docs/save-format.md.

import type { Definition } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import type { FieldKind } from '../../kernel/ecs/fields.js'
import { isKnownCopy } from '../../kernel/ecs/plain-data.js'
import type { AnyValues } from '../../kernel/ecs/schema.js'
import type { ControlSample } from '../../kernel/input/tick-input.js'
import { damagedError, pack, unpack, type Format } from './container.js'
import { decodeTree, type SavedTree } from './declared-tree.js'
import { hashData } from './hash-data.js'
import type {
  Placement,
  SavedColumn,
  SavedControl,
  SavedDelayedEvent,
  SavedField,
  SavedLabels,
  SavedState,
  SavedStore,
  Simulation,
} from './saved-state.js'
import { Constant } from './tagged-json.js'
import { treeOfVersion1 } from './version-1.js'

export const SAVE: Format = {
  name: 'save',
  magic: 0x56_41_53_50,
  version: 2,
  codes: {
    foreign: 'SAVE_FOREIGN',
    tooNew: 'SAVE_TOO_NEW',
    tooLarge: 'SAVE_TOO_LARGE',
    truncated: 'SAVE_TRUNCATED',
    corrupt: 'SAVE_CORRUPT',
  },
}

/** `buttons` has bit 0 for held, bit 1 for pressed and bit 2 for released. */
export type SampleTuple = [x: number, y: number, buttons: number]

type FieldTuple = [name: string, kind: FieldKind, columns: SavedColumn[], values?: unknown[]]
type DefinitionTuple = [defaults: AnyValues, requires: [name: string, values: AnyValues][]]
type StoreTuple = [
  kind: SavedStore['kind'],
  name: string,
  version: number,
  ranks: Uint32Array,
  fields: FieldTuple[],
  written?: SavedStore['written'],
  definition?: DefinitionTuple | undefined,
]
type LabelsTuple = [entity: Entity, labels: readonly string[]]
type ControlTuple = [name: string, sample: SampleTuple, set?: [x: number, y: number], tap?: boolean]
type DelayedTuple = [
  name: string,
  values: AnyValues,
  dueTick: number,
  whileFrozen?: boolean,
  repetition?: [interval: number, times: number],
]
type EventTuples = [recent: [name: string, values: AnyValues][], delayed: DelayedTuple[]]

type SimulationTuple = [
  clock: [tick: number, tickRate: number, random: Int32Array],
  entities: [numbers: Float64Array, last: Entity, lookupLength: number, doomed: readonly Entity[]],
  tree: Uint32Array,
  labels: [names: LabelsTuple[], groups: LabelsTuple[]],
  stores: StoreTuple[],
  events: EventTuples,
  controls: ControlTuple[],
  services: [name: string, saved: unknown][],
]

type PlacementTuple = [
  scopes: [entities: Placement['entityScopes'], delayed: readonly number[]],
  seen: [bySystem: [name: string, seen: number][], atEnd: number, delivered: number],
  /** Only in version 1. */
  declared: [identity: string, entity: Entity][] | null,
  tree?: [entities: Float64Array, bytes: Uint8Array],
  started?: [kind: Definition['kind'], name: string][],
  options?: AnyValues,
  ids?: [last: number, delayed: readonly number[]],
]

/** Throws a `TypeError` for what is no plain data. */
export function writeSave({ simulation, placement }: SavedState): Uint8Array {
  return pack(SAVE, [encodeSimulation(simulation), encodePlacement(placement)])
}

/** 16 hex digits that are the same for equal simulations. Throws a `TypeError` for what is no plain data. */
export function hashSimulation(simulation: Simulation): string {
  return hashData([encodeSimulation(simulation)])
}

/** The typed arrays in the result are views of `bytes`. What it holds has yet to be checked by `checkState`. */
export function readSave(bytes: Uint8Array | ArrayBuffer): SavedState {
  const content = unpack(SAVE, bytes) as [SimulationTuple, PlacementTuple]
  try {
    const simulation = decodeSimulation(content[0])
    return { simulation, placement: decodePlacement(content[1], simulation) }
  } catch (cause) {
    throw damagedError(SAVE, cause)
  }
}

export function encodeSample({ x, y, held, pressed, released }: ControlSample): SampleTuple {
  return [x, y, Number(held) + 2 * Number(pressed) + 4 * Number(released)]
}

export function decodeSample(name: string, [x, y, buttons]: SampleTuple): ControlSample {
  return { name, x, y, held: (buttons & 1) !== 0, pressed: (buttons & 2) !== 0, released: (buttons & 4) !== 0 }
}

export function encodeEvents({ recentEvents, delayedEvents }: Simulation): EventTuples {
  return [recentEvents.map(({ name, values }) => [name, values]), delayedEvents.map(encodeDelayed)]
}

function encodeDelayed({ name, values, dueTick, whileFrozen, repetition }: SavedDelayedEvent): DelayedTuple {
  const once = [name, values, dueTick, whileFrozen] satisfies DelayedTuple
  return repetition ? [...once, [repetition.interval, repetition.times]] : once
}

function decodeDelayed([name, values, dueTick, whileFrozen = true, again]: DelayedTuple): SavedDelayedEvent {
  return { name, values, dueTick, whileFrozen, repetition: again && { interval: again[0], times: again[1] } }
}

const encodeLabels = ({ entity, labels }: SavedLabels): LabelsTuple => [entity, labels]
const decodeLabels = ([entity, labels]: LabelsTuple): SavedLabels => ({ entity, labels })

function encodeField({ name, kind, columns, values }: SavedField): FieldTuple {
  if (!values) return [name, kind, columns]
  return [name, kind, columns, values.map((value) => (isKnownCopy(value) ? new Constant(value) : value))]
}

function encodeStore({ kind, name, version, ranks, fields, written, definition }: SavedStore): StoreTuple {
  const rows = [kind, name, version, ranks, fields.map(encodeField)] satisfies StoreTuple
  return written ? [...rows, written, definition && [definition.defaults, [...definition.requires]]] : rows
}

function decodeStore([kind, name, version, ranks, fields, written, declared]: StoreTuple): SavedStore {
  const decodeField = ([name, kind, columns, values]: FieldTuple): SavedField => ({ name, kind, columns, values })
  const definition = declared && { defaults: declared[0], requires: new Map(declared[1].values()) }
  return { kind, name, version, ranks, fields: fields.map(decodeField), written, definition }
}

function encodeControl({ sample, pending }: SavedControl): ControlTuple {
  const { name } = sample
  return pending ? [name, encodeSample(sample), [pending.x, pending.y], pending.tap] : [name, encodeSample(sample)]
}

function decodeControl([name, sample, set, tap]: ControlTuple): SavedControl {
  const [x, y] = set!
  return { sample: decodeSample(name, sample), pending: { x, y, tap: Boolean(tap) } }
}

function encodeSimulation(simulation: Simulation): SimulationTuple {
  return [
    [simulation.tick, simulation.tickRate, simulation.random],
    [simulation.entities, simulation.lastEntity, simulation.lookupLength, simulation.doomed],
    simulation.tree,
    [simulation.names.map(encodeLabels), simulation.groups.map(encodeLabels)],
    simulation.stores.map(encodeStore),
    encodeEvents(simulation),
    simulation.controls.map(encodeControl),
    [...simulation.services],
  ]
}

function decodeSimulation(tuple: SimulationTuple): Simulation {
  const [clock, numbering, tree, [names, groups], stores, [recent, delayed], controls, services] = tuple
  const [tick, tickRate, random] = clock
  const [entities, lastEntity, lookupLength, doomed] = numbering
  return {
    tick,
    tickRate,
    random,
    entities,
    lastEntity,
    lookupLength,
    doomed,
    tree,
    names: names.map(decodeLabels),
    groups: groups.map(decodeLabels),
    stores: stores.map(decodeStore),
    recentEvents: recent.map(([name, values]) => ({ name, values })),
    delayedEvents: delayed.map(decodeDelayed),
    controls: controls.map(decodeControl),
    // Models once got an Animator by themselves, and that service listed the entities which had lost theirs.
    services: new Map(services.filter(([name]) => name !== 'playset/ModelSaves')),
  }
}

function encodePlacement(placement: Placement): PlacementTuple {
  return [
    [placement.entityScopes, placement.delayedScopes],
    [placement.seenBySystem.map(({ name, seen }) => [name, seen]), placement.seenAtEnd, placement.delivered],
    null,
    [Float64Array.from(placement.tree.entities), placement.tree.bytes!],
    placement.started.map(({ kind, name }) => [kind, name]),
    placement.options,
    [placement.lastId, placement.delayedIds],
  ]
}

function decodeSavedTree([entities, bytes]: NonNullable<PlacementTuple[3]>): SavedTree {
  if (!(entities instanceof Float64Array && bytes instanceof Uint8Array)) throw new Error('Its JSX is missing.')
  return { entities, bytes, decode: () => decodeTree(bytes, entities.length) }
}

function decodePlacement(tuple: PlacementTuple, simulation: Simulation): Placement {
  const [scopes, [bySystem, seenAtEnd, delivered], declared, tree, started = [], options = {}, ids] = tuple
  const [lastId, delayedIds] = ids ?? [0, simulation.delayedEvents.map(() => 0)]
  const [entityScopes, delayedScopes] = scopes
  return {
    entityScopes,
    delayedScopes,
    delayedIds,
    lastId,
    seenBySystem: bySystem.map(([name, seen]) => ({ name, seen })),
    seenAtEnd,
    delivered,
    tree: tree ? decodeSavedTree(tree) : treeOfVersion1(declared ?? [], simulation),
    started: started.map(([kind, name]) => ({ kind, name })),
    options,
  }
}
