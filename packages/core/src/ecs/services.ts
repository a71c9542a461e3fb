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

/** The services of one world. */
export class Services {
  readonly #byName = new Map<string, { service: Service; state: unknown }>()
  readonly #replaced = new WeakSet<Service>()

  constructor(private readonly world: World) {}

  get<State>(service: Service<State>): State {
    const known = this.#byName.get(service.name)
    if (known && (known.service === service || this.#replaced.has(service))) return known.state as State
    const state = service.create(this.world)
    if (known) {
      if (known.service.save) service.restore?.(state, known.service.save(known.state))
      known.service.dispose?.(known.state)
      this.#replaced.add(known.service)
    }
    this.#byName.set(service.name, { service, state })
    return state
  }

  dispose(): void {
    for (const { service, state } of [...this.#byName.values()].toReversed()) service.dispose?.(state)
    this.#byName.clear()
  }
}
