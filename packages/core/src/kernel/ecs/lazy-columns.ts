import type { Slot } from './table.js'

interface LazyField {
  readonly take: () => object
  readonly storage: object
}

/**
 * The prototype of a field, which answers the first read of `storage` and makes that a constant of the field. It is a
 * proxy because a getter would be inlined into the field's reader, which would then be too big to inline into a loop.
 */
const untaken = /* @__PURE__ */ new Proxy(
  {},
  {
    get(_target, _key, field: LazyField): object {
      const value = field.take()
      Object.defineProperty(field, 'storage', { value })
      return value
    },
  },
)

/**
 * An object with a property for each slot, for which `take` is called once, when it is first read. The object keeps a
 * hidden class of its own that never changes, so the optimiser turns `speed.x` in a loop into the array itself.
 */
export function lazyColumns(slots: readonly Slot[], take: (slot: Slot) => object): object {
  const columns = Object.create({}) as object
  for (const slot of slots) {
    const field = Object.create(untaken, { take: { value: () => take(slot) } }) as LazyField
    Object.defineProperty(columns, slot.name, { enumerable: true, get: () => field.storage })
  }
  return columns
}
