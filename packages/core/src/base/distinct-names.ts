/** A file's clip names, made distinct. One that recurs gets a number from its second use on: `walk`, `walk_2`. */
export function distinctNames(stems: readonly string[]): string[] {
  const given = new Set(stems)
  const uses = new Map<string, number>()
  return stems.map((stem) => {
    let use = (uses.get(stem) ?? 0) + 1
    while (use > 1 && given.has(`${stem}_${use}`)) use++
    uses.set(stem, use)
    return use > 1 ? `${stem}_${use}` : stem
  })
}
