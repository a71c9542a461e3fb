// The nodes of a save and of the mounted game while they are being matched, and the ways of pairing them.

import { decodeDeclaration, type DeclaredNode, type SavedDeclaration } from '../declared-tree.js'
import { hashData } from '../hash-data.js'

/** A node with what matching needs to know of it. */
export interface Candidate extends DeclaredNode {
  readonly position: number
  /** `undefined` for an entity that version 1 saved as destroyed. */
  readonly declaration: SavedDeclaration | undefined
  readonly children: Candidate[]
  /** Equal only for nodes that declare the same, with their descendants. */
  signature: string
  /** Only siblings of one kind can be the same entity. It starts as the label, and keys may narrow it. */
  kind: string
  /** Whether its key says that it came to a list, or went from one. */
  isLone: boolean
  partner: Candidate | undefined
}

/** Some nodes of the save, and some of the mounted game. */
export interface Sides {
  readonly saved: readonly Candidate[]
  readonly mounted: readonly Candidate[]
}

export function candidatesOf(nodes: readonly DeclaredNode[]): Candidate[] {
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

export function pair(saved: Candidate, mounted: Candidate): void {
  saved.partner = mounted
  mounted.partner = saved
}

export function pairInOrder({ saved, mounted }: Sides): void {
  saved.forEach((node, i) => pair(node, mounted[i]))
}

export const isFree = ({ partner }: Candidate): boolean => !partner

/** Those that have no partner yet. */
export const freeOf = ({ saved, mounted }: Sides): Sides => ({
  saved: saved.filter(isFree),
  mounted: mounted.filter(isFree),
})

/** Groups nodes by a key, or by each of several, and gives the groups that both sides are in. A key of `''` is none. */
export function groupsOf(sides: Sides, keysOf: (node: Candidate) => string | Iterable<string>): Sides[] {
  const groups = new Map<string, { saved: Candidate[]; mounted: Candidate[] }>()
  for (const side of ['saved', 'mounted'] as const) {
    for (const node of sides[side]) {
      const keys = keysOf(node)
      for (const key of typeof keys === 'string' ? [keys] : keys) {
        const group = groups.get(key) ?? { saved: [], mounted: [] }
        group[side].push(node)
        if (key !== '') groups.set(key, group)
      }
    }
  }
  return [...groups.values()].filter(({ saved, mounted }) => saved.length > 0 && mounted.length > 0)
}

/** Whether a group is one node on each side, neither of which has a partner. */
export function isFreeCouple({ saved, mounted }: Sides): boolean {
  return saved.length === 1 && mounted.length === 1 && isFree(saved[0]) && isFree(mounted[0])
}

/** Pairs the nodes that are alone with their key on each side. */
export function pairUnique(
  sides: Sides,
  keyOf: (node: Candidate) => string,
  fits: (saved: Candidate, mounted: Candidate) => boolean = () => true,
): void {
  for (const group of groupsOf(sides, keyOf)) {
    if (isFreeCouple(group) && fits(group.saved[0], group.mounted[0])) pairInOrder(group)
  }
}
