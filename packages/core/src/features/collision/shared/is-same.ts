/** Whether two plain values have the same content. Identity will not do, since a restore makes new lists. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => isSame(item, b[i]))
  const entries = Object.entries(a)
  return entries.length === Object.keys(b).length && entries.every(([key, value]) => isSame(value, b[key as never]))
}
