import type { World } from '../world/world-api.js'

/** How a service's state is made, carried over and freed. */
export interface ServiceOptions<State> {
  /** Makes the state, on its first use in a world. */
  create(world: World): State
  /** Gives what cannot be rebuilt from components, as plain data. */
  save?(state: State): unknown
  /** Puts what `save` gave into a new state, as when a hot reload replaces the service. */
  restore?(state: State, saved: unknown): void
  /** Frees the state, with its world. */
  dispose?(state: State): void
}

/** State of which each world has its own and that does not fit a schema, such as a spatial index. */
export interface Service<State = unknown> extends ServiceOptions<State> {
  readonly name: string
}

/** Defines a service; `world.service` gives its state. */
export function defineService<State>(name: string, options: ServiceOptions<State>): Service<State> {
  return { ...options, name }
}

/** A service in one world. */
export interface ServiceEntry {
  service: Service
  state: unknown
  /** Its earlier versions, after a hot reload. */
  replaced?: WeakSet<Service>
}
