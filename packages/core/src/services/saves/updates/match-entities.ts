// Works out which `<Entity>` of a changed game is which of a save. The evidence counts from the strongest to the weakest:
// a label, a key that is a word, what the entity declares, and last its place.

import type { DeclaredNode } from '../declared-tree.js'
import { candidatesOf, freeOf, groupsOf, isFree, pairUnique, type Candidate, type Sides } from './candidates.js'
import { groupByKeys } from './list-keys.js'
import { matchDistinctive, matchTwins } from './match-by-declaration.js'
import { matchByPlace } from './match-by-place.js'
import { areSimilar, tagNamesOf } from './similarity.js'

export interface Matches {
  /** By mounted node: the position of its saved one, or -1. */
  readonly pairs: number[]
  /** The mounted nodes that have none, although a saved one with the same tags has none either. */
  readonly ambiguous: number[]
}

export function matchEntities(savedNodes: readonly DeclaredNode[], mountedNodes: readonly DeclaredNode[]): Matches {
  const all: Sides = { saved: candidatesOf(savedNodes), mounted: candidatesOf(mountedNodes) }
  const isRoot = ({ parent }: Candidate): boolean => parent < 0
  matchSiblings({ saved: all.saved.filter(isRoot), mounted: all.mounted.filter(isRoot) })

  const visited = new Set<Candidate>()
  function matchDescendants(): void {
    for (const node of all.mounted) {
      if (!node.partner || visited.has(node)) continue
      visited.add(node)
      if (node.children.length > 0) matchSiblings({ saved: node.partner.children, mounted: node.children })
    }
  }
  matchDescendants()

  // An entity may have moved to another parent, and its children with it. Only what no other entity of the game has is
  // evidence of that: every goblin may have a sword.
  const mayHaveMoved = (old: Candidate, node: Candidate): boolean =>
    old.label === node.label && !old.isLone && !node.isLone
  pairUnique(all, ({ label }) => label, areSimilar)
  matchDescendants()
  for (const twins of groupsOf(all, ({ label, signature }) => label + signature)) {
    if ([...twins.saved, ...twins.mounted].every((node) => isFree(node) && !node.isLone)) matchTwins(twins)
  }
  matchDescendants()
  matchDistinctive(all, mayHaveMoved)
  matchDescendants()

  const unsure = groupsOf(freeOf(all), (node) => (node.isLone ? '' : `${node.label} ${tagNamesOf(node)}`))
  return {
    pairs: all.mounted.map(({ partner }) => partner?.position ?? -1),
    ambiguous: unsure.flatMap(({ mounted }) => mounted.map(({ position }) => position)).toSorted((a, b) => a - b),
  }
}

function matchSiblings(siblings: Sides): void {
  pairUnique(siblings, ({ label }) => label)
  matchByKey(siblings)
  for (const sides of groupsOf(siblings, ({ kind }) => `${kind}.`)) {
    groupsOf(freeOf(sides), ({ signature }) => signature).forEach(matchTwins)
    matchDistinctive(sides, () => true)
    groupsOf(freeOf(sides), ({ text }) => text).forEach(matchTwins)
  }
  // An entity may have got a label, or lost it.
  const tagsOf = ({ declaration }: Candidate): string => (declaration ? JSON.stringify([...declaration.tags]) : '')
  pairUnique(freeOf(siblings), tagsOf, (old, node) => !old.label !== !node.label)
  matchByPlace(siblings)
}

function matchByKey(siblings: Sides): void {
  for (const [node, group] of groupByKeys(siblings.saved, siblings.mounted)) {
    node.isLone = group === undefined
    node.kind = `${node.label} ${group ?? node.place}`
  }
  const groupOf = ({ kind, label, isLone }: Candidate): string => (kind === label || isLone ? '' : kind)
  pairUnique(freeOf(siblings), groupOf, areSimilar)
}
