import type { EntityWorld } from '../world/entity-world.js'

/** Something that entities share, with a count of them. */
export interface Shelved {
  readonly key: string
  users: number
  /** False for one that failed to load, so that its next user tries again. */
  readonly isWorthKeeping: boolean
  dispose(): void
}

/** Keeps up to `spare` things that nobody uses until the scene changes, so that the next bullet loads nothing. */
export class Shelf<Item extends Shelved> {
  readonly items = new Map<string, Item>()
  /** Longest unused first. */
  readonly #unused = new Set<Item>()
  #scope: number

  constructor(
    private readonly world: EntityWorld,
    private readonly spare: number,
  ) {
    this.#scope = world.scope
  }

  take(key: string, create: () => Item): Item {
    let item = this.items.get(key)
    if (!item) this.items.set(key, (item = create()))
    if (item.users++ === 0) this.#unused.delete(item)
    return item
  }

  putBack(item: Item): void {
    if (--item.users > 0) return
    this.#unused.add(item)
    if (!item.isWorthKeeping) this.#free(item)
    if (this.#unused.size > this.spare) this.#free(this.#unused.values().next().value!)
  }

  /** Frees what an earlier scene left. */
  sweep(): void {
    if (this.#scope === this.world.scope) return
    this.#scope = this.world.scope
    for (const item of this.#unused) this.#free(item)
  }

  dispose(): void {
    for (const item of this.items.values()) this.#free(item)
  }

  #free(item: Item): void {
    this.#unused.delete(item)
    this.items.delete(item.key)
    item.dispose()
  }
}
