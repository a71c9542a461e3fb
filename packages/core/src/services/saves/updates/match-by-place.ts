import { keysIn } from '../declared-tree.js'
import { freeOf, groupsOf, pairInOrder, pairUnique, type Candidate, type Sides } from './candidates.js'
import { areSimilar, tagNamesOf } from './similarity.js'

const keysOf = ({ place }: Candidate): string => keysIn(place).join()

/** For siblings that nothing else tells apart. It looks at each run that follows the same matched sibling on both sides. */
export function matchByPlace(siblings: Sides): void {
  const runs = new Map<Candidate, number>()
  for (const side of ['saved', 'mounted'] as const) {
    let previous = -1
    for (const node of siblings[side]) {
      if (node.partner) previous = side === 'saved' ? node.position : node.partner.position
      else runs.set(node, previous)
    }
  }
  // Where all that have matched kept their keys, even keys that are numbers are no mere indices.
  const keyed = siblings.mounted.filter((node) => node.partner && keysOf(node) !== '')
  const keysCount = keyed.length > 0 && keyed.every((node) => keysOf(node) === keysOf(node.partner!))
  const runOf = (node: Candidate): string => `${runs.get(node)} ${node.kind} ${keysCount ? keysOf(node) : ''}`
  for (const run of groupsOf(freeOf(siblings), runOf)) {
    for (const alike of groupsOf(run, tagNamesOf)) matchAlike(alike)
    const rest = freeOf(run)
    const fits = (node: Candidate, i: number): boolean => areSimilar(node, rest.mounted[i])
    if (rest.saved.length === rest.mounted.length && rest.saved.every(fits)) pairInOrder(rest)
  }
}

/** For neighbours with the same tags. */
function matchAlike(sides: Sides): void {
  const { saved, mounted } = sides
  if (saved.length === mounted.length) return pairInOrder(sides)
  const [fewer, more] = saved.length < mounted.length ? [saved, mounted] : [mounted, saved]
  const places = new Set(more.map(({ place }) => place))
  // Deleting any one of three lines leaves the first two places, so those say nothing of which it was.
  const hasClosedUp =
    fewer === mounted &&
    mounted.every((node, i) => node.place === saved[i].place && keysOf(node) === keysOf(saved[i + 1]))
  if (!hasClosedUp && fewer.every(({ place }) => places.has(place))) pairUnique(sides, ({ place }) => place)
  else if (fewer === saved && more.every(({ text }) => text === saved[0].text)) pairInOrder(sides)
}
