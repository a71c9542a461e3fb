// What the React keys above sibling entities say of which is which. A key that is a number says nothing here, since it
// may be only an index, which shifts when its list changes.

import { keyedStepsIn, type DeclaredNode } from '../declared-tree.js'

const wordStepsOf = ({ place }: DeclaredNode): ReturnType<typeof keyedStepsIn> =>
  keyedStepsIn(place).filter(({ key }) => !/^"\d*"$/.test(key))

/**
 * Gives each node the keys that it shares with some of the other side, or `undefined` if its key is new to a list that has
 * kept others, or gone from one. The rest are left out: where a list keeps no key, each game may make its own.
 */
export function groupByKeys<Node extends DeclaredNode>(
  saved: readonly Node[],
  mounted: readonly Node[],
): Map<Node, string | undefined> {
  const sides = [saved, mounted].map((nodes) => new Map(nodes.map((node) => [node, wordStepsOf(node)])))
  const groups = new Map<Node, string | undefined>()
  // An outer key may count restarts, so where no nodes share it, the keys inside it are tried alone.
  const depth = Math.max(
    ...sides.map((side) => [...side.values()].reduce((most, { length }) => Math.max(most, length), 0)),
  )
  for (let skipped = 0; skipped < depth && groups.size === 0; skipped++) {
    const pathOf = (steps: ReturnType<typeof keyedStepsIn>): string =>
      steps
        .slice(skipped)
        .map(({ key }) => key)
        .join()
    const paths = sides.map((side) => new Set(Array.from(side.values(), pathOf)))
    for (const [node, steps] of sides.flatMap((side) => [...side])) {
      const path = pathOf(steps)
      if (path !== '' && paths.every((all) => all.has(path))) groups.set(node, path)
    }
  }
  for (const side of sides) {
    const kept = [...side].flatMap(([node, steps]) => (groups.has(node) ? steps : []))
    const lists = new Set(kept.map(({ list }) => list))
    const items = new Set(kept.map(({ list, key }) => list + key))
    for (const [node, steps] of side) {
      if (steps.some(({ list, key }) => lists.has(list) && !items.has(list + key))) groups.set(node, undefined)
    }
  }
  return groups
}
