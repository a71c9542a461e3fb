import { byAge, defineService, type Entity, type Service, type Tick } from '#core'
import { isFrozen } from '#core/kernel/loop/freeze-timer.js'
import { MissedEvents } from '#core/kernel/loop/missed-events.js'
import { END_OF_JSX } from '#core/kernel/loop/ranks.js'
import { createTick, internalsOf, type WorldInternals } from '#core/kernel/world/world.js'
import { Order } from '../world/jsx-order.js'
import type { EntityHandle } from './entity-handle.js'

/** What `onUpdate` and `useUpdate` get. The object is reused, so take what you need from it. */
export interface EntityTick extends Tick {
  /** The entity that is being updated. */
  readonly entity: Entity
}

/** When a `useUpdate` runs. */
export interface UpdateOptions {
  /**
   * `false` makes it rest if a `Freeze` is active when a tick's entity updates begin. It misses no event: its next run
   * gets all that were emitted since its last. Default `true`.
   */
  readonly whileFrozen?: boolean | undefined
}

type Latest = { readonly current: (tick: EntityTick) => void }

/** Where an entity comes in the order. */
interface Ancestry {
  /** The youngest of the entity and its ancestors. */
  youngest: Entity
  depth: number
}

interface Update extends Ancestry {
  /** A restore can give it another entity. */
  readonly owner: { readonly entity: Entity }
  entity: Entity
  readonly latest: Latest
  readonly whileFrozen: boolean
  /** Orders the updates of one entity: its hooks, its `onUpdate`, and then the hooks that `<Each>` gives it. */
  rank: number
}

/** Runs every entity's update from one system: oldest first, but never before an ancestor's. */
class EntityUpdates {
  readonly #updates = new Set<Update>()
  /** How many of them rest in a freeze. */
  #restingCount = 0
  #ordered: Update[] = []
  /** The hierarchy's version when the list was put in order; -1 after the list changed. */
  #orderedAt = -1
  readonly #tick: Tick & { entity: Entity }

  constructor(private readonly world: WorldInternals) {
    this.#tick = Object.assign(createTick(world), { entity: 0 })
  }

  get isIdle(): boolean {
    return this.#updates.size === (isFrozen(this.world) ? this.#restingCount : 0)
  }

  /** Adds an `onUpdate`, and gives a function that removes it again. */
  add(owner: Update['owner'], latest: Latest): () => void {
    return this.#add({ owner, entity: 0, latest, whileFrozen: true, rank: END_OF_JSX, youngest: 0, depth: 0 })
  }

  /** The same for a `useUpdate`, of which `latest` is a ref. */
  addHook(owner: EntityHandle, latest: Latest, whileFrozen: boolean): () => void {
    const firstRank = owner.lent ? END_OF_JSX + 1 : 0
    const update: Update = { owner, entity: 0, latest, whileFrozen, rank: firstRank, youngest: 0, depth: 0 }
    const setRank = (place: number): void => {
      if (update.rank !== firstRank + place) this.#orderedAt = -1
      update.rank = firstRank + place
    }
    // Each `<Each>` has a handle of its own for an entity.
    const group = owner.lent ? owner.entity : owner
    const leave = this.world.service(Order).add({ ref: latest, inside: owner, group, setRank })
    const remove = this.#add(update)
    return () => {
      leave()
      remove()
    }
  }

  run(): void {
    const { world } = this
    const { loop } = world
    if (this.#orderedAt !== world.hierarchy.version) this.#putInOrder()
    const isResting = this.#restingCount > 0 && isFrozen(world)
    if (isResting) world.service(MissedEvents).keep()
    const missed = loop.runningMissed
    const updates = this.#ordered
    const tick = this.#tick
    for (let i = 0; i < updates.length; i++) {
      const { entity, latest, whileFrozen } = updates[i]
      const update = latest.current
      if (!world.isAlive(entity) || (isResting && !whileFrozen)) continue
      // Those that ran on have seen these events already.
      if (missed) loop.runningMissed = whileFrozen ? undefined : missed
      tick.entity = entity
      try {
        update(tick)
      } catch (thrown) {
        world.fail(thrown, update.name || 'entity update', entity)
      }
    }
  }

  #add(update: Update): () => void {
    this.#updates.add(update)
    if (!update.whileFrozen) this.#restingCount++
    this.#orderedAt = -1
    this.world.wake()
    return () => {
      this.#updates.delete(update)
      if (!update.whileFrozen) this.#restingCount--
      this.#orderedAt = -1
      this.#ordered = []
    }
  }

  #putInOrder(): void {
    const { entities, hierarchy } = this.world
    const known = new Map<number, Ancestry>()
    for (const update of this.#updates) {
      const { entity } = update.owner
      const index = entities.indexOf(entity)
      const parent = index < 0 ? -1 : hierarchy.parent(index)
      const above = parent < 0 ? undefined : this.#ancestryOf(parent, known)
      update.entity = entity
      update.youngest = above && byAge(entity, above.youngest) < 0 ? above.youngest : entity
      update.depth = above ? above.depth + 1 : 0
    }
    this.#ordered = [...this.#updates].toSorted(
      (a, b) => byAge(a.youngest, b.youngest) || a.depth - b.depth || byAge(a.entity, b.entity) || a.rank - b.rank,
    )
    this.#orderedAt = hierarchy.version
  }

  /** `known` keeps the answers by index, so that a deep tree is climbed once. */
  #ancestryOf(index: number, known: Map<number, Ancestry>): Ancestry {
    if (known.has(index)) return known.get(index)!
    const { entities, hierarchy } = this.world
    const path: number[] = []
    for (let at = index; at >= 0 && !known.has(at); at = hierarchy.parent(at)) path.push(at)
    for (const at of path.toReversed()) {
      const above = known.get(hierarchy.parent(at))
      const youngest = above && byAge(entities.at[at], above.youngest) < 0 ? above.youngest : entities.at[at]
      known.set(at, { youngest, depth: above ? above.depth + 1 : 0 })
    }
    return known.get(index)!
  }
}

export const Updates: Service<EntityUpdates> = /* @__PURE__ */ defineService('playset/EntityUpdates', {
  create: (world) => new EntityUpdates(internalsOf(world)),
  systems: [
    [
      ({ world }) => world.service(Updates).run(),
      { name: 'playset/entity-updates', idle: (world) => world.service(Updates).isIdle },
    ],
  ],
})
