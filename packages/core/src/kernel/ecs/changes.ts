import { grown } from '../../base/grown.js'
import { IndexSet } from '../../base/index-set.js'
import type { ChangeReader } from './change-log.js'
import type { Entities, Entity } from './entities.js'
import type { Store } from './store.js'

/** What `Changes.each` calls. `index` is the entity's row in columns. */
export interface ChangeVisitor {
  /** The entity has got the component. On the first call, that is every entity that has it. */
  added?(entity: Entity, index: number): void
  /** A field was written, in whatever way, or a restore has put its values back. */
  changed?(entity: Entity, index: number): void
  /** The entity has lost the component or was destroyed, so its values can no longer be read. */
  removed?(entity: Entity, index: number): void
}

/**
 * What has happened to one component since it was last asked, as `world.changes` gives it. Entities that rest cost
 * nothing. It tells the net result: an entity that came and went in between is not told of. Use `each` or `take` on one
 * `Changes`, not both.
 */
export interface Changes {
  /** Calls the visitor once for each entity that differs from the last call, removals first. */
  each(visitor: ChangeVisitor): void
  /**
   * The same as entity indices, for loops over columns: each row that was added, written or removed. The first call
   * gives every row. The set is yours, also to add to, until the next call.
   */
  take(): IndexSet
  /** Whether `take` would give no row now. Asking takes nothing, so it suits a system's `idle` option. */
  readonly isEmpty: boolean
  /** Stops following the component. */
  dispose(): void
}

export class ChangeTracker implements Changes, ChangeReader {
  readonly dispose: () => void
  #pending: IndexSet
  #taken: IndexSet
  /** For `each`: by index, the entity that the visitor was last told has the component, or 0. */
  #known: Float64Array = new Float64Array(0)

  constructor(
    private readonly store: Store,
    private readonly entities: Entities,
  ) {
    this.#pending = new IndexSet(entities.capacity)
    this.#taken = new IndexSet(entities.capacity)
    this.dispose = store.changes.addReader(this)
    for (let index = 0; index < entities.at.length; index++) if (store.has(index)) this.#pending.add(index)
  }

  receive(rows: IndexSet): void {
    this.#pending.addAll(rows)
  }

  get isEmpty(): boolean {
    this.store.changes.collect()
    return this.#pending.size === 0
  }

  take(): IndexSet {
    this.store.changes.collect()
    const rows = this.#pending
    this.#taken.clear()
    if (rows.size === 0) return this.#taken
    this.#pending = this.#taken
    this.#taken = rows
    return rows
  }

  each(visitor: ChangeVisitor): void {
    const { store, entities } = this
    const { items, size } = this.take()
    this.#known = grown(this.#known, entities.at.length)
    const known = this.#known
    const entityAt = (index: number): Entity => (store.has(index) ? entities.at[index] : 0)
    let done = 0
    try {
      // All removals come first, since a restore can put an entity at another index.
      for (let i = 0; i < size; i++) {
        const index = items[i]
        const before = known[index]
        if (before === 0 || before === entityAt(index)) continue
        known[index] = 0
        visitor.removed?.(before, index)
      }
      while (done < size) {
        const index = items[done++]
        const now = entityAt(index)
        if (now === 0) continue
        if (known[index] === now) {
          visitor.changed?.(now, index)
        } else if (known[index] === 0) {
          known[index] = now
          visitor.added?.(now, index)
        }
      }
    } finally {
      // If the visitor threw, the rest wait for the next call.
      while (done < size) this.#pending.add(items[done++])
    }
  }
}
