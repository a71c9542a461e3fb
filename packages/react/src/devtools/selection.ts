import type { Entity, World } from '#core'

/** The entity that the inspector's tools work on. */
export class Selection {
  #entity: Entity | undefined
  readonly #listeners = new Set<() => void>()

  constructor(private readonly world: World) {}

  /** The selected entity, which is always alive: an entity that is destroyed is deselected. */
  get entity(): Entity | undefined {
    if (!this.world.isAlive(this.#entity)) this.#entity = undefined
    return this.#entity
  }

  select(entity: Entity | undefined): void {
    this.#entity = entity
    for (const listener of this.#listeners) listener()
  }

  /** Calls a listener on each `select`, but not when the entity is destroyed. Returns a function that unsubscribes. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }
}
