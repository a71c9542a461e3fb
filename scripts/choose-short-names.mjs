// Hands out short member names. The fewer different ones there are, the better the code compresses.

/** Those that minified code is full of come first. */
const LETTERS = 'etnrisoalcdhufpmgbvwyxkjqz'.split('')

/** @param {string[]} lasts */
const pairs = (lasts) => LETTERS.flatMap((first) => lasts.map((last) => first + last))

/**
 * @param {object} names
 * @param {string[]} names.long Those to shorten.
 * @param {string[]} names.uses A name for each time that it is used.
 * @param {string[][]} names.classes The members of each class.
 * @param {(long: string) => boolean} names.isShareable Whether it need only differ from the others of its classes.
 * @returns {Map<string, string>}
 */
export function chooseShortNames({ long, uses, classes, isShareable }) {
  const capitals = LETTERS.map((letter) => letter.toUpperCase())
  const free = [
    ...LETTERS,
    ...capitals,
    ...pairs(LETTERS.slice(0, 8)),
    ...pairs(LETTERS.slice(8)),
    ...pairs(capitals),
  ].filter((name) => !uses.includes(name))
  const counts = new Map(long.map((name) => [name, uses.filter((use) => use === name).length]))
  /** @type {Map<string, string>} */
  const renames = new Map()

  /** @param {string} name @param {string[]} rivals Names from which it has to differ. */
  function choose(name, rivals) {
    const taken = new Set(rivals.map((rival) => renames.get(rival)))
    const short = free.find((each) => !taken.has(each))
    if (!short) throw new Error('The short names have run out. Add longer ones.')
    renames.set(name, short)
  }

  const shareable = long.filter(isShareable).toSorted((a, b) => Number(counts.get(b)) - Number(counts.get(a)))
  for (const name of shareable) choose(name, classes.filter((members) => members.includes(name)).flat())
  for (const name of long) if (!isShareable(name)) choose(name, long)
  return renames
}
