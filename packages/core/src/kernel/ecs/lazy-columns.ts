import type { Slot } from './table.js'

/** A field's storage, which is a getter when it is first read and a constant from then on. */
class LazyField {
  constructor(private readonly take: () => object) {}

  get storage(): object {
    const value = this.take()
    Object.defineProperty(this, 'storage', { value })
    return value
  }
}

/**
 * An object with a property for each slot, for which `take` is called once, when it is first read. The object keeps a
 * hidden class of its own that never changes, so the optimiser turns `speed.x` in a loop into the array itself.
 */
export function lazyColumns(slots: readonly Slot[], take: (slot: Slot) => object): object {
  const columns = Object.create({}) as object
  for (const slot of slots) {
    const field = new LazyField(() => take(slot))
    Object.defineProperty(columns, slot.name, { enumerable: true, get: () => field.storage })
  }
  return columns
}
