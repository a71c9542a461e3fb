/** The flags of a row of which anything may have changed. */
export const ALL_FIELDS = 0xff

/** A set of entity indices that costs time by its size, not by the world's, and makes no garbage. */
export class IndexSet {
  /** The members, in the order added, up to `size`. */
  readonly items: Uint32Array
  size = 0
  /** By index: nonzero for each member. In a set of changed rows, it has a bit for each field that was written. */
  readonly flags: Uint8Array

  constructor(capacity: number) {
    this.items = new Uint32Array(capacity)
    this.flags = new Uint8Array(capacity)
  }

  has(index: number): boolean {
    return this.flags[index] !== 0
  }

  add(index: number, flags: number = ALL_FIELDS): void {
    if (this.flags[index] === 0) this.items[this.size++] = index
    this.flags[index] |= flags
  }

  addAll(other: IndexSet): void {
    const { flags, items } = this
    const { items: added, size: count, flags: addedFlags } = other
    let { size } = this
    if (size === 0) {
      this.size = count
      // For a large part of the world, copying the whole arrays is faster than copying the members one by one.
      if (count * 4 > flags.length) {
        items.set(added)
        flags.set(addedFlags)
        return
      }
      for (let i = 0; i < count; i++) {
        const index = added[i]
        items[i] = index
        flags[index] = addedFlags[index]
      }
      return
    }
    for (let i = 0; i < count; i++) {
      const index = added[i]
      if (flags[index] === 0) items[size++] = index
      flags[index] |= addedFlags[index]
    }
    this.size = size
  }

  *[Symbol.iterator](): Iterator<number> {
    for (let i = 0; i < this.size; i++) yield this.items[i]
  }

  clear(): void {
    const { flags, items, size } = this
    if (size * 64 > flags.length) flags.fill(0)
    else for (let i = 0; i < size; i++) flags[items[i]] = 0
    this.size = 0
  }
}
