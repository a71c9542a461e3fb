import { byAge, defineService, type Entity, type Service, type Tick } from '#core'
import { createTick, internalsOf, type WorldInternals } from '#core/kernel/world/world.js'

/** What `onUpdate` and `useUpdate` get. The object is reused, so take what you need from it. */
export interface EntityTick extends Tick {
  /** The entity that is being updated. */
  readonly entity: Entity
}

interface Update {
  /** A restore can give it another entity. */
  readonly owner: { readonly entity: Entity }
  entity: Entity
  readonly latest: { readonly current: (tick: EntityTick) => void }
  /** The youngest of the entity and its ancestors. */
  youngest: Entity
  depth: number
}

/** Runs every entity's update from one system: oldest first, but never before an ancestor's. */
class EntityUpdates {
  readonly #updates = new Set<Update>()
  #ordered: Update[] = []
  /** The hierarchy's version when the list was put in order; -1 after the list changed. */
  #orderedAt = -1
  readonly #tick: Tick & { entity: Entity }

  constructor(private readonly world: WorldInternals) {
    this.#tick = Object.assign(createTick(world), { entity: 0 })
  }

  get isEmpty(): boolean {
    return this.#updates.size === 0
  }

  /** Gives a function that removes it again. */
  add(owner: Update['owner'], latest: Update['latest']): () => void {
    const update: Update = { owner, entity: 0, latest, youngest: 0, depth: 0 }
    this.#updates.add(update)
    this.#orderedAt = -1
    this.world.wake()
    return () => {
      this.#updates.delete(update)
      this.#orderedAt = -1
      this.#ordered = []
    }
  }

  run(): void {
    const { world } = this
    if (this.#orderedAt !== world.hierarchy.version) this.#putInOrder()
    const updates = this.#ordered
    const tick = this.#tick
    for (let i = 0; i < updates.length; i++) {
      const { entity, latest } = updates[i]
      const update = latest.current
      if (!world.isAlive(entity)) continue
      tick.entity = entity
      try {
        update(tick)
      } catch (thrown) {
        world.fail(thrown, update.name || 'entity update', entity)
      }
    }
  }

  #putInOrder(): void {
    const { entities, hierarchy } = this.world
    for (const update of this.#updates) {
      update.youngest = update.owner.entity
      update.entity = update.owner.entity
      update.depth = 0
      for (let index = entities.indexOf(update.entity); index >= 0; index = hierarchy.parent(index)) {
        if (byAge(update.youngest, entities.at[index]) < 0) update.youngest = entities.at[index]
        update.depth++
      }
    }
    this.#ordered = [...this.#updates].toSorted(
      (a, b) => byAge(a.youngest, b.youngest) || a.depth - b.depth || byAge(a.entity, b.entity),
    )
    this.#orderedAt = hierarchy.version
  }
}

export const Updates: Service<EntityUpdates> = /* @__PURE__ */ defineService('playset/EntityUpdates', {
  create: (world) => new EntityUpdates(internalsOf(world)),
  systems: [
    [
      ({ world }) => world.service(Updates).run(),
      { name: 'playset/entity-updates', idle: (world) => world.service(Updates).isEmpty },
    ],
  ],
})
