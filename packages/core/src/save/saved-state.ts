// What a snapshot holds. Places in tuples are the file's: see docs/save-format.md. An entity's rank is its place in `entities`.

import type { FieldKind } from '../ecs/fields.js'
import type { Format } from './container.js'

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

export type SavedColumn = Float64Array | Float32Array | Int32Array | Uint32Array | Uint8Array

/** A field of numbers has a column per axis. Any other has one of places in `values`. */
export type SavedField = [name: string, kind: FieldKind, columns: SavedColumn[], values?: unknown[]]

/** `ranks` says whose the rows are; a resource has the one row 0. */
export type SavedStore = [
  kind: 'component' | 'resource',
  name: string,
  version: number,
  ranks: Uint32Array,
  fields: SavedField[],
]

/** The value given by `input.set`, the last tick's reading, and whether a tap awaits the next. */
export type SavedChannel = [
  name: string,
  reading: [x: number, y: number, buttons: number],
  set?: number[],
  tap?: boolean,
]

export type SavedEvent = [name: string, values: Record<string, unknown>]

/** Tuples, whose places no build can rename. */
export type SavedState = [simulation: Simulation, placement?: Placement]

/** The part that `world.hash` covers. */
export type Simulation = [
  clock: [tick: number, tickRate: number, random: Int32Array],
  /** In index order, with 0 for a free index. */
  entities: [numbers: Float64Array, last: number, lookupLength: number, doomed: number[]],
  /** Ranks: a child, then its parent, parents first. */
  tree: Uint32Array,
  labels: [names: [entity: number, labels: string[]][], groups: [entity: number, labels: string[]][]],
  stores: SavedStore[],
  events: [recent: SavedEvent[], delayed: [...SavedEvent, dueTick: number][]],
  input: SavedChannel[],
  services: [name: string, saved: unknown][],
]

/** What ties the simulation to the program that runs it. */
export type Placement = [
  /** By rank, and for each delayed event: which of the open scenes it belongs to, from 1. */
  scopes: [entities: Uint8Array, delayed: number[]],
  /** How many recent events each system has seen; then the same for a system after them all, and for listeners. */
  cursors: [systems: [name: string, seen: number][], end: number, delivered: number],
  /** The entity of each mounted `<Entity>`, or 0 if it was destroyed. `null` where no JSX was mounted. */
  declared: [identity: string, entity: number][] | null,
]
