/** A set that lists its items by rank, and those of one rank as they were added. It sorts only when it is asked to list. */
export class RankedSet<Item> {
  readonly #ranks = new Map<Item, number>()
  #sorted: readonly Item[] | undefined

  get size(): number {
    return this.#ranks.size
  }

  /** Replaced, never mutated, so that items may come and go while it is being read. */
  get items(): readonly Item[] {
    const ranks = this.#ranks
    this.#sorted ??= [...ranks.keys()].sort((a, b) => ranks.get(a)! - ranks.get(b)!)
    return this.#sorted
  }

  /** Adds an item, or changes its rank. Says whether that changed anything. */
  set(item: Item, rank: number): boolean {
    if (this.#ranks.get(item) === rank) return false
    this.#ranks.set(item, rank)
    this.#sorted = undefined
    return true
  }

  /** Says whether it was there. */
  delete(item: Item): boolean {
    if (!this.#ranks.delete(item)) return false
    this.#sorted = undefined
    return true
  }
}
