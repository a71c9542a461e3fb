import { keysIn } from '../declared-tree.js'
import {
  freeOf,
  groupsOf,
  isFreeCouple,
  pair,
  pairInOrder,
  pairUnique,
  type Candidate,
  type Sides,
} from './candidates.js'
import { areSimilar, tagNamesOf } from './similarity.js'

/** Twins, which declare the same, go by their keys, and else by their order if there are as many as before. */
export function matchTwins(twins: Sides): void {
  pairUnique(freeOf(twins), ({ place }) => keysIn(place).join())
  pairUnique(freeOf(twins), ({ place }) => keysIn(place).at(-1) ?? '')
  const rest = freeOf(twins)
  if (rest.saved.length === rest.mounted.length) pairInOrder(rest)
}

/** Each thing that a node declares, as text. */
function featuresOf(node: Candidate): Set<string> {
  const { declaration, children } = node
  const features = new Set([tagNamesOf(node), ...children.map(({ label, signature }) => `child ${label || signature}`)])
  for (const group of declaration?.groups ?? []) features.add(`group ${group}`)
  for (const [tag, values] of declaration?.tags ?? []) {
    if (tag !== 'playset/Transform') features.add(tag)
    for (const [name, token] of Object.entries(values)) features.add(`${tag}.${name} ${JSON.stringify(token)}`)
  }
  return features
}

/**
 * Pairs nodes that have changed, by what each shares with the other and with no third: a position, a model, a child or a
 * tag. What many have in common is no evidence, or a new coin would be taken for any that has gone.
 */
export function matchDistinctive(sides: Sides, mayPair: (saved: Candidate, mounted: Candidate) => boolean): void {
  if (Object.values(freeOf(sides)).some((nodes: readonly Candidate[]) => nodes.length === 0)) return
  const votes = new Map<Candidate, Map<Candidate, number>>()
  function vote(node: Candidate, other: Candidate): void {
    const own = votes.get(node) ?? new Map<Candidate, number>()
    votes.set(node, own.set(other, (own.get(other) ?? 0) + 1))
  }
  for (const { saved, mounted } of groupsOf(sides, featuresOf).filter(isFreeCouple)) {
    if (!mayPair(saved[0], mounted[0]) || !areSimilar(saved[0], mounted[0])) continue
    vote(saved[0], mounted[0])
    vote(mounted[0], saved[0])
  }
  function favouriteOf(node: Candidate): Candidate | undefined {
    const [first, second] = [...(votes.get(node) ?? [])].toSorted((a, b) => b[1] - a[1])
    return first && first[1] !== second?.[1] ? first[0] : undefined
  }
  for (const old of sides.saved) {
    const node = favouriteOf(old)
    if (node && favouriteOf(node) === old) pair(old, node)
  }
}
