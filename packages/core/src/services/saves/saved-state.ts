// What a snapshot holds. `save-file.ts` turns it into bytes. An entity's rank is its place in `Simulation.entities`.

import type { Definition } from '../../kernel/ecs/definitions.js'
import type { Repetition } from '../../kernel/ecs/delayed-events.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import type { FieldKind } from '../../kernel/ecs/fields.js'
import type { AnyValues } from '../../kernel/ecs/schema.js'
import type { ControlSample } from '../../kernel/input/tick-input.js'
import type { SavedTree } from './declared-tree.js'

export type SavedColumn = Float64Array | Float32Array | Int32Array | Uint32Array | Uint8Array

export interface SavedField {
  readonly name: string
  readonly kind: FieldKind
  /** A field of numbers has a column per axis. Any other has one column of places in `values`. */
  readonly columns: SavedColumn[]
  /** The distinct values of a field that does not hold numbers. */
  readonly values?: unknown[] | undefined
}

/** What a component or resource declared, with tokens for its values. */
export interface SavedDefinition {
  /** In the order of its schema. */
  readonly defaults: AnyValues
  /** By name: all that it required, directly or not, and the values that it gave. */
  readonly requires: ReadonlyMap<string, AnyValues>
}

export interface SavedStore {
  readonly kind: 'component' | 'resource'
  readonly name: string
  readonly version: number
  /** Whose the rows are. A resource has the one row 0. */
  readonly ranks: Uint32Array
  readonly fields: SavedField[]
  /** By row, as in `Table.written`. A hash and version 1 have neither this nor `definition`. */
  readonly written?: Uint8Array | Int32Array | undefined
  readonly definition?: SavedDefinition | undefined
}

/** The names, or the groups, of one entity. */
export interface SavedLabels {
  readonly entity: Entity
  readonly labels: readonly string[]
}

export interface SavedEvent {
  readonly name: string
  readonly values: AnyValues
}

export interface SavedDelayedEvent extends SavedEvent {
  /** The tick in which it comes, if no freeze puts it off. */
  readonly dueTick: number
  /** Whether its delay runs on in a freeze, as all did in version 1. */
  readonly whileFrozen: boolean
  /** Only a timer has one. */
  readonly repetition: Repetition | undefined
}

export interface SavedControl {
  /** As the last tick saw it. */
  readonly sample: ControlSample
  /** What the next tick is to get. */
  readonly pending?: {
    /** The value given by `input.set`. */
    readonly x: number
    readonly y: number
    /** Whether a press and its release both wait. */
    readonly tap: boolean
  }
}

/** The part that `world.hash` covers. */
export interface Simulation {
  readonly tick: number
  readonly tickRate: number
  /** The state of the random generator. */
  readonly random: Int32Array
  /** The simulated entities in index order, with 0 for a free index. */
  readonly entities: Float64Array
  /** The last entity number that was issued. */
  readonly lastEntity: Entity
  /** The length of the table that finds entities, on which the numbers to come depend. */
  readonly lookupLength: number
  /** The entities that await `destroyLater`. */
  readonly doomed: readonly Entity[]
  /** Pairs of ranks: a child, then its parent. Parents come first. */
  readonly tree: Uint32Array
  readonly names: readonly SavedLabels[]
  readonly groups: readonly SavedLabels[]
  readonly stores: readonly SavedStore[]
  /** The events that some system has yet to see. */
  readonly recentEvents: readonly SavedEvent[]
  readonly delayedEvents: readonly SavedDelayedEvent[]
  readonly controls: readonly SavedControl[]
  /** What each service's `save` gave, in the order of their names. */
  readonly services: ReadonlyMap<string, unknown>
}

/** What ties the simulation to the program that runs it. */
export interface Placement {
  /** By rank: which of the open scenes the entity belongs to, from 1, or 0 for none. */
  readonly entityScopes: Uint8Array | Uint32Array
  /** The same for each delayed event. */
  readonly delayedScopes: readonly number[]
  /**
   * The id of each delayed event, and the last id that was issued. An id shows in a hash only where the game keeps it, so
   * that replays from before there were ids have the hashes that they had.
   */
  readonly delayedIds: readonly number[]
  readonly lastId: number
  /** How many of the recent events each system has seen. */
  readonly seenBySystem: readonly { readonly name: string; readonly seen: number }[]
  /** How many a system would have seen that ran after them all. */
  readonly seenAtEnd: number
  /** How many the listeners have had. */
  readonly delivered: number
  readonly tree: SavedTree
  /** The components and services whose systems were running, even if no entity had them. */
  readonly started: readonly Pick<Definition, 'kind' | 'name'>[]
  /** The world's options that the state depends on, apart from the tick rate. Version 1 has none. */
  readonly options: AnyValues
}

export interface SavedState {
  readonly simulation: Simulation
  readonly placement: Placement
}
