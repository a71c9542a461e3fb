// Works out which `<Entity>` of a changed game is which of a save. The evidence counts from the strongest to the weakest:
// a label, a key that is a word, what the entity declares, and last its place.

import { decodeDeclaration, keysIn, type DeclaredNode, type SavedDeclaration } from '../declared-tree.js'
import { hashData } from '../hash-data.js'
import { groupByKeys } from './list-keys.js'
import { areSimilar, differsOnlyByTags, haveSameTags, tagNamesOf } from './similarity.js'

/** Above this many pairs among siblings, only declarations that are exactly the same are looked for. */
const MAX_COMPARISONS = 1_000_000

/** A node with what matching needs to know of it. */
interface Candidate extends DeclaredNode {
  readonly position: number
  readonly declaration: SavedDeclaration | undefined
  readonly children: Candidate[]
  /** Equal only for nodes that declare the same, with their descendants. */
  signature: string
  /** Only nodes of one kind can be the same entity. It starts as the label. */
  kind: string
  /** Whether its key says that it came to a list, or went from one. */
  isLone: boolean
  partner: Candidate | undefined
}

/** Some nodes of the save, and some of the mounted game. */
interface Sides {
  readonly saved: readonly Candidate[]
  readonly mounted: readonly Candidate[]
}

export interface Matches {
  /** By mounted node: the position of its saved one, or -1. */
  readonly pairs: number[]
  /** The mounted nodes that have none, but that each of several might have been. */
  readonly ambiguous: number[]
  /** The saved nodes that those might have been. */
  readonly rivals: number[]
}

/** `settled` has, by mounted node, the position of a saved one that it is already known to be, or -1. */
export function matchEntities(
  savedNodes: readonly DeclaredNode[],
  mountedNodes: readonly DeclaredNode[],
  settled: readonly number[],
): Matches {
  const all: Sides = { saved: candidatesOf(savedNodes), mounted: candidatesOf(mountedNodes) }
  settled.forEach((position, at) => position >= 0 && pair(all.saved[position], all.mounted[at]))
  const ambiguous = new Set<Candidate>()
  const isRoot = ({ parent }: Candidate): boolean => parent < 0
  matchSiblings({ saved: all.saved.filter(isRoot), mounted: all.mounted.filter(isRoot) }, ambiguous)

  const visited = new Set<Candidate>()
  function matchDescendants(): void {
    for (const node of all.mounted) {
      if (!node.partner || visited.has(node)) continue
      visited.add(node)
      if (node.children.length > 0) matchSiblings({ saved: node.partner.children, mounted: node.children }, ambiguous)
    }
  }
  matchDescendants()
  // An entity may have moved to another parent, and its children with it.
  for (const keyOf of [({ label }: Candidate) => label, ({ label, signature }: Candidate) => label + signature]) {
    pairUnique(all, (node) => (node.isLone ? '' : keyOf(node)), areSimilar)
    matchDescendants()
  }
  const unsettled = (nodes: readonly Candidate[]): number[] =>
    nodes.filter((node) => isFree(node) && ambiguous.has(node)).map(({ position }) => position)
  return {
    pairs: all.mounted.map(({ partner }) => partner?.position ?? -1),
    ambiguous: unsettled(all.mounted),
    rivals: unsettled(all.saved),
  }
}

function candidatesOf(nodes: readonly DeclaredNode[]): Candidate[] {
  const candidates = nodes.map((node, position): Candidate => {
    const declaration = decodeDeclaration(node.text)
    return {
      ...node,
      position,
      declaration,
      children: [],
      signature: '',
      kind: node.label,
      isLone: false,
      partner: undefined,
    }
  })
  for (const node of candidates) candidates[node.parent]?.children.push(node)
  for (const node of candidates.toReversed()) {
    const below = node.children.map(({ label, signature }) => label + signature)
    node.signature = below.length > 0 ? hashData([node.text, below.toSorted()]) : node.text
  }
  return candidates
}

function pair(saved: Candidate, mounted: Candidate): void {
  saved.partner = mounted
  mounted.partner = saved
}

function pairInOrder({ saved, mounted }: Sides): void {
  saved.forEach((node, i) => pair(node, mounted[i]))
}

const isFree = ({ partner }: Candidate): boolean => !partner

/** Groups the nodes that have no partner yet, and gives the groups that both sides are in. A key of `''` is in none. */
function groupsOf(sides: Sides, keyOf: (node: Candidate) => string): Sides[] {
  const groups = new Map<string, { saved: Candidate[]; mounted: Candidate[] }>()
  for (const side of ['saved', 'mounted'] as const) {
    for (const node of sides[side].filter(isFree)) {
      const key = keyOf(node)
      const group = groups.get(key) ?? { saved: [], mounted: [] }
      group[side].push(node)
      if (key !== '') groups.set(key, group)
    }
  }
  return [...groups.values()].filter(({ saved, mounted }) => saved.length > 0 && mounted.length > 0)
}

/** Pairs the nodes that are alone with their key on each side. */
function pairUnique(
  sides: Sides,
  keyOf: (node: Candidate) => string,
  fits: (saved: Candidate, mounted: Candidate) => boolean = () => true,
): void {
  for (const { saved, mounted } of groupsOf(sides, keyOf)) {
    if (saved.length === 1 && mounted.length === 1 && fits(saved[0], mounted[0])) pair(saved[0], mounted[0])
  }
}

function matchSiblings(siblings: Sides, ambiguous: Set<Candidate>): void {
  pairUnique(siblings, ({ label }) => label)
  matchByKey(siblings)
  const byKind = (): Sides[] => groupsOf(siblings, ({ kind }) => `${kind}.`)
  for (const sides of byKind()) {
    matchIdentical(sides, ({ signature }) => signature)
    matchClosest({ saved: sides.saved.filter(isFree), mounted: sides.mounted.filter(isFree) })
    matchIdentical(sides, ({ text }) => text)
  }
  // An entity may have got a label, or lost it.
  const unlabelled = ({ declaration }: Candidate): string => (declaration ? JSON.stringify([...declaration.tags]) : '')
  pairUnique(siblings, unlabelled, (saved, mounted) => !saved.label !== !mounted.label)
  matchByPlace(siblings)
  for (const { saved, mounted } of byKind()) {
    for (const alike of groupsOf({ saved, mounted }, tagNamesOf)) {
      for (const node of [...alike.saved, ...alike.mounted]) ambiguous.add(node)
    }
  }
}

function matchByKey(siblings: Sides): void {
  for (const [node, group] of groupByKeys(siblings.saved, siblings.mounted)) {
    node.isLone = group === undefined
    node.kind = `${node.label} ${group ?? node.place}`
  }
  const hasGroup = ({ kind, label, isLone }: Candidate): boolean => kind !== label && !isLone
  pairUnique(siblings, (node) => (hasGroup(node) ? node.kind : ''), areSimilar)
}

/** Twins, which declare the same, go by their keys, and else by their order if there are as many as before. */
function matchIdentical(sides: Sides, signatureOf: (node: Candidate) => string): void {
  for (const twins of groupsOf(sides, signatureOf)) {
    pairUnique(twins, ({ place }) => keysIn(place).join())
    pairUnique(twins, ({ place }) => keysIn(place).at(-1) ?? '')
    const rest = { saved: twins.saved.filter(isFree), mounted: twins.mounted.filter(isFree) }
    if (rest.saved.length === rest.mounted.length) pairInOrder(rest)
  }
}

/** Each thing that a node declares, as text. */
function featuresOf({ declaration, children }: Candidate): Set<string> {
  const features = new Set(children.map(({ label, signature }) => `child ${label || signature}`))
  for (const group of declaration?.groups ?? []) features.add(`group ${group}`)
  for (const [tag, values] of declaration?.tags ?? []) {
    features.add(tag)
    for (const [name, token] of Object.entries(values)) features.add(`${tag}.${name} ${JSON.stringify(token)}`)
  }
  return features
}

/** Pairs nodes of which each is closer to the other than to any third. */
function matchClosest({ saved, mounted }: Sides): void {
  if (saved.length * mounted.length > MAX_COMPARISONS) return
  const features = new Map([...saved, ...mounted].map((node) => [node, featuresOf(node)]))
  const best = new Map<Candidate, { score: number; other: Candidate | undefined }>()
  function offer(node: Candidate, other: Candidate, score: number): void {
    const earlier = best.get(node)?.score ?? 0
    if (score >= earlier) best.set(node, { score, other: score > earlier ? other : undefined })
  }
  for (const old of saved) {
    for (const node of mounted) {
      if (!haveSameTags(old, node) && !differsOnlyByTags(old, node)) continue
      const [before, after] = [features.get(old)!, features.get(node)!]
      let shared = 0
      for (const feature of before) if (after.has(feature)) shared++
      const score = shared / (before.size + after.size - shared)
      offer(old, node, score)
      offer(node, old, score)
    }
  }
  for (const old of saved) {
    const node = best.get(old)?.other
    if (node && best.get(node)?.other === old) pair(old, node)
  }
}

/** Looks at each run of nodes that follows the same matched sibling on both sides. */
function matchByPlace(siblings: Sides): void {
  const runs = new Map<Candidate, number>()
  for (const side of ['saved', 'mounted'] as const) {
    let previous = -1
    for (const node of siblings[side]) {
      if (node.partner) previous = side === 'saved' ? node.position : node.partner.position
      else runs.set(node, previous)
    }
  }
  for (const run of groupsOf(siblings, (node) => `${runs.get(node)} ${node.kind}`)) {
    for (const alike of groupsOf(run, tagNamesOf)) matchAlike(alike)
    const rest = { saved: run.saved.filter(isFree), mounted: run.mounted.filter(isFree) }
    const fits = (node: Candidate, i: number): boolean => areSimilar(node, rest.mounted[i])
    if (rest.saved.length === rest.mounted.length && rest.saved.every(fits)) pairInOrder(rest)
  }
}

const hasOwnKey = (place: string, neighbour: string): boolean => keysIn(place).join() !== keysIn(neighbour).join()

/** For neighbours with the same tags, which nothing that they declare tells apart. */
function matchAlike(sides: Sides): void {
  const { saved, mounted } = sides
  if (saved.length === mounted.length) return pairInOrder(sides)
  const [fewer, more] = saved.length < mounted.length ? [saved, mounted] : [mounted, saved]
  const places = new Set(more.map(({ place }) => place))
  // Deleting any one of three lines leaves the first two places, so those say nothing of which it was.
  const hasClosedUp =
    fewer === mounted &&
    mounted.every(({ place }, i) => place === saved[i].place && !hasOwnKey(place, saved[i + 1].place))
  if (!hasClosedUp && fewer.every(({ place }) => places.has(place))) pairUnique(sides, ({ place }) => `${place}.`)
  else if (fewer === saved && more.every(({ text }) => text === saved[0].text)) pairInOrder(sides)
}
