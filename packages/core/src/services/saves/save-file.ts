// Version 1 of the save file, in which everything is a tuple to keep it small. See docs/save-format.md.

import type { Entity } from '../../kernel/ecs/entities.js'
import type { FieldKind } from '../../kernel/ecs/fields.js'
import type { AnyValues } from '../../kernel/ecs/schema.js'
import type { ControlSample } from '../../kernel/input/tick-input.js'
import { damagedError, pack, unpack, type Format } from './container.js'
import { hashData } from './hash-data.js'
import type {
  Placement,
  SavedColumn,
  SavedControl,
  SavedField,
  SavedLabels,
  SavedState,
  SavedStore,
  Simulation,
} from './saved-state.js'

export const SAVE: Format = {
  name: 'save',
  magic: 0x56_41_53_50,
  version: 1,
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
type StoreTuple = [kind: SavedStore['kind'], name: string, version: number, ranks: Uint32Array, fields: FieldTuple[]]
type LabelsTuple = [entity: Entity, labels: readonly string[]]
type ControlTuple = [name: string, sample: SampleTuple, set?: [x: number, y: number], tap?: boolean]
type EventTuples = [
  recent: [name: string, values: AnyValues][],
  delayed: [name: string, values: AnyValues, dueTick: number][],
]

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
  scopes: [entities: Uint8Array, delayed: readonly number[]],
  seen: [bySystem: [name: string, seen: number][], atEnd: number, delivered: number],
  declared: [identity: string, entity: Entity][] | null,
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
    return { simulation: decodeSimulation(content[0]), placement: decodePlacement(content[1]) }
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
  return [
    recentEvents.map(({ name, values }) => [name, values]),
    delayedEvents.map(({ name, values, dueTick }) => [name, values, dueTick]),
  ]
}

const encodeLabels = ({ entity, labels }: SavedLabels): LabelsTuple => [entity, labels]
const decodeLabels = ([entity, labels]: LabelsTuple): SavedLabels => ({ entity, labels })

function encodeField({ name, kind, columns, values }: SavedField): FieldTuple {
  return values ? [name, kind, columns, values] : [name, kind, columns]
}

function encodeStore({ kind, name, version, ranks, fields }: SavedStore): StoreTuple {
  return [kind, name, version, ranks, fields.map(encodeField)]
}

function decodeStore([kind, name, version, ranks, fields]: StoreTuple): SavedStore {
  const decodeField = ([name, kind, columns, values]: FieldTuple): SavedField => ({ name, kind, columns, values })
  return { kind, name, version, ranks, fields: fields.map(decodeField) }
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
    delayedEvents: delayed.map(([name, values, dueTick]) => ({ name, values, dueTick })),
    controls: controls.map(decodeControl),
    // Models once got an Animator by themselves, and that service listed the entities which had lost theirs.
    services: new Map(services.filter(([name]) => name !== 'playset/ModelSaves')),
  }
}

function encodePlacement(placement: Placement): PlacementTuple {
  return [
    [placement.entityScopes, placement.delayedScopes],
    [placement.seenBySystem.map(({ name, seen }) => [name, seen]), placement.seenAtEnd, placement.delivered],
    placement.declared && [...placement.declared],
  ]
}

function decodePlacement([scopes, [bySystem, seenAtEnd, delivered], declared]: PlacementTuple): Placement {
  const [entityScopes, delayedScopes] = scopes
  return {
    entityScopes,
    delayedScopes,
    seenBySystem: bySystem.map(([name, seen]) => ({ name, seen })),
    seenAtEnd,
    delivered,
    declared: declared === null ? null : new Map(declared.values()),
  }
}
