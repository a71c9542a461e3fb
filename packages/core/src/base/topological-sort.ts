/**
 * The items in their given order, except that each one's predecessors are pulled ahead of it. Where some items are each
 * other's predecessors, it throws what `cycleError` makes of them.
 */
export function topologicalSort<Item>(
  items: readonly Item[],
  predecessorsOf: (item: Item) => readonly Item[],
  cycleError: (cycle: readonly Item[]) => Error,
): Item[] {
  const sorted = new Set<Item>()
  const place = (item: Item, waiting: readonly Item[]): void => {
    if (sorted.has(item)) return
    if (waiting.includes(item)) throw cycleError(waiting.slice(waiting.indexOf(item)))
    for (const other of predecessorsOf(item)) if (other !== item) place(other, [...waiting, item])
    sorted.add(item)
  }
  for (const item of items) place(item, [])
  return [...sorted]
}
