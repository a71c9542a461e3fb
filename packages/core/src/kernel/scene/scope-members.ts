import type { Entity } from '../ecs/entities.js'
import type { EntityWorld } from '../world/entity-world.js'

/**
 * Finds the entities of a scope. The first question looks at every entity, and its lists serve the next ones, so that
 * many scenes can end at once. They are dropped again as play goes on, so spawning does not pay for them.
 */
export class ScopeMembers {
  /** By scope. They may hold entities that are gone. */
  #lists: Map<number, Entity[]> | undefined
  /** The hierarchy's version when the lists were made. Only a new parent or a restore gives an entity another scope. */
  #listedAt = 0
  /** How many more entities the lists take before making them anew is as cheap. */
  #room = 0

  constructor(private readonly world: EntityWorld) {}

  noteCreated(entity: Entity, scope: number): void {
    if (!this.#lists) return
    this.#room--
    if (this.#room < 0) this.#lists = undefined
    else this.#list(entity, scope)
  }

  /** The living entities whose own scope it is, in index order. */
  of(scope: number): Entity[] {
    const { entities, scopes, hierarchy } = this.world
    if (!this.#lists || this.#listedAt !== hierarchy.version) {
      this.#lists = new Map()
      this.#listedAt = hierarchy.version
      this.#room = entities.at.length
      entities.at.forEach((entity, index) => this.#list(entity, scopes[index]))
    }
    const living = (this.#lists.get(scope) ?? []).filter((entity) => entities.indexOf(entity) >= 0)
    return living.sort((a, b) => entities.indexOf(a) - entities.indexOf(b))
  }

  #list(entity: Entity, scope: number): void {
    if (entity === 0 || scope === 0) return
    const list = this.#lists!.get(scope)
    if (list) list.push(entity)
    else this.#lists!.set(scope, [entity])
  }
}
