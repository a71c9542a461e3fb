/** A set of entity indices that costs time by its size, not by the world's, and makes no garbage. */
export class IndexSet {
  /** The members, in the order added, up to `size`. */
  readonly items: Uint32Array
  size = 0
  /** 1 for each member. */
  readonly flags: Uint8Array

  constructor(capacity: number) {
    this.items = new Uint32Array(capacity)
    this.flags = new Uint8Array(capacity)
  }

  has(index: number): boolean {
    return this.flags[index] !== 0
  }

  add(index: number): void {
    if (this.flags[index] !== 0) return
    this.flags[index] = 1
    this.items[this.size++] = index
  }

  addAll(other: IndexSet): void {
    const { flags, items } = this
    const { items: added, size: count } = other
    let { size } = this
    for (let i = 0; i < count; i++) if (flags[added[i]] === 0) flags[(items[size++] = added[i])] = 1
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
