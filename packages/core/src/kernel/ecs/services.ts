import type { SystemEntry } from '../loop/schedule.js'
import type { World } from '../world/world-api.js'
import type { Entity } from './entities.js'
import { remember } from './page-definitions.js'

/** What a service's `restore` is told besides what it saved. */
export interface RestoreContext {
  readonly world: World
  /**
   * The entities with a value that is not the saved one, because the game now declares another. No hook has run for
   * those writes. It is empty where the game is unchanged.
   */
  readonly updated: ReadonlySet<Entity>
  /**
   * The scope that each saved scene has now. Save a scope as `world.openScopes.indexOf(scope) + 1`, leave that out of the
   * hash, and look it up here.
   */
  readonly scopes: readonly number[]
}

/** How a service's state is made, carried over and freed. */
export interface ServiceOptions<State> {
  /** Makes the state, on its first use in a world. */
  create(world: World): State
  /** Installed in a world with the service's first use. */
  readonly systems?: readonly SystemEntry[]
  /** Gives what cannot be rebuilt from components, as plain data or typed arrays; `undefined` if there is nothing. */
  save?(state: State, world: World): unknown
  /** What `world.hash` takes in place of what `save` gives, where that holds more than the simulation's state. */
  hash?(state: State, world: World): unknown
  /** Makes the state agree with the restored components and with what `save` gave. Also called after a hot reload. */
  restore?(state: State, saved: unknown, context: RestoreContext): void
  /** The services whose `restore` has to run before this one's. Otherwise they run in the order of their names. */
  readonly restoreAfter?: readonly Service[]
  /** Answers `world.isPending`, for a service that runs things under ids from `world.issueId`. It is asked of every id. */
  isPending?(state: State, id: number): boolean
  /** Does the work of `world.cancel`. It is told of every id that is cancelled, so it has to ignore those of others. */
  cancel?(state: State, id: number): void
  /** Frees the state, with its world. */
  dispose?(state: State, world: World): void
}

/** State of which each world has its own and that does not fit a schema, such as a spatial index. */
export interface Service<State = unknown> extends ServiceOptions<State> {
  readonly kind: 'service'
  readonly name: string
}

/**
 * Defines a service; `world.service` gives its state. A world knows a service by its name, as it does a
 * component.
 */
export function defineService<State>(name: string, options: ServiceOptions<State>): Service<State> {
  return remember<Service<State>>({ ...options, kind: 'service', name })
}

/** For a service that is handed its state outside a restore, with the scenes as they are. */
export function unchangedContext(world: World): RestoreContext {
  return { world, updated: new Set(), scopes: [0, ...world.openScopes] }
}

/** A service in one world. */
export interface ServiceEntry {
  service: Service
  state: unknown
  /** The others of its name that stand for it: its versions before a hot reload, and those that are alike. */
  readonly namesakes: WeakSet<Service>
}
