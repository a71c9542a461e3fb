/** The flags of a row of which anything may have changed. */
export const ALL_FIELDS = 0xff

/** A set of entity indices that costs time by its size, not by the world's, and makes no garbage. */
export class IndexSet {
  /** The members, in the order added, up to `size`. */
  readonly items: Uint32Array
  size = 0
  /** Nonzero for each member. In a set of changed rows, the `bit` of each field that was written. */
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
    if (size === 0 && count * 16 > flags.length) {
      items.set(added)
      flags.set(addedFlags)
      this.size = count
      return
    }
    for (let i = 0; i < count; i++) {
      const index = added[i]
      if (flags[index] === 0) items[size++] = index
      flags[index] |= addedFlags[index]
    }
    this.size = size
  }

  clear(): void {
    const { flags, items, size } = this
    if (size * 64 > flags.length) flags.fill(0)
    else for (let i = 0; i < size; i++) flags[items[i]] = 0
    this.size = 0
  }
}

type Numbers = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array

/** The array itself if it holds `length` items, else a longer copy. Doubles, so that growth is linear overall. */
export function grown<T extends Numbers>(array: T, length: number): T {
  if (length <= array.length) return array
  const longer = new (array.constructor as new (length: number) => T)(Math.max(length, array.length * 2))
  longer.set(array)
  return longer
}
