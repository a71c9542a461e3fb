/** The known name that `name` is a slip away from, if any. For warnings in development. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const lower = name.toLowerCase()
  // "fire1" and "fire2", or "lookX" and "lookY", are a letter apart on purpose.
  const inSeries = (word: string): boolean => /[A-Z\d]$/.test(word)
  return (
    known.find((other) => other.toLowerCase() === lower) ??
    known.find((other) => !inSeries(name) && !inSeries(other) && isOneSlip(lower, other.toLowerCase()))
  )
}

/** Two letters swapped, or one added, left out or changed. Short words that differ in a letter are other words. */
function isOneSlip(a: string, b: string): boolean {
  let same = 0
  while (same < a.length && a[same] === b[same]) same++
  const [restA, restB] = [a.slice(same), b.slice(same)]
  if (restA.length > 1 && restA[1] + restA[0] + restA.slice(2) === restB) return true
  if (same === 0 || b.length < 4) return false
  return restA.slice(1) === restB || restA === restB.slice(1) || (b.length > 4 && restA.slice(1) === restB.slice(1))
}
