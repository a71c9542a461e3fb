/** A binary heap, which gives its least item first. */
export class MinHeap<Item> {
  readonly #items: Item[]

  constructor(
    private readonly compare: (a: Item, b: Item) => number,
    items: Iterable<Item>,
  ) {
    // A sorted array is a heap.
    this.#items = [...items].sort(compare)
  }

  get size(): number {
    return this.#items.length
  }

  get least(): Item | undefined {
    return this.#items[0]
  }

  add(item: Item): void {
    const items = this.#items
    let at = items.length
    while (at > 0) {
      const parent = (at - 1) >> 1
      if (this.compare(items[parent], item) <= 0) break
      items[at] = items[parent]
      at = parent
    }
    items[at] = item
  }

  removeLeast(): void {
    const items = this.#items
    const last = items.pop()!
    if (items.length === 0) return
    let at = 0
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && this.compare(items[child + 1], items[child]) < 0) child++
      if (this.compare(last, items[child]) <= 0) break
      items[at] = items[child]
      at = child
    }
    items[at] = last
  }
}
