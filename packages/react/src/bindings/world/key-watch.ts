import type { Component } from 'react'
import { committedNodeOf, firstChildOf, nextSiblingOf, otherNodeOf, type TreeNode } from '../peer-internals.js'

/** An element that is, or has inside it, one of those whose order matters. */
interface Branch {
  /** As committed at the last look. */
  node: TreeNode
  firstChild: TreeNode | null
  /** In order. Empty unless a key below can change that of any. */
  branches: readonly Branch[]
}

const NONE: readonly never[] = /* @__PURE__ */ Object.freeze([])

/**
 * Notices when keys move some chosen elements of one React tree past each other. No effect tells of that, since a
 * memoised element moves without rendering. It follows only the branches that lead to such keys, and looks through the
 * other children of an element only where React has just done so too.
 */
export class KeyWatch {
  /** While it is being made: the branches whose parent has yet to be left, and where those of each parent start. */
  readonly #found: Branch[] = []
  readonly #starts: number[] = []
  #top: Branch | undefined
  readonly #unchecked: Branch[] = []

  constructor(private readonly root: Component<object>) {}

  /** With `leave` and `finish`, this makes it from a walk of the root's tree. */
  enter(): void {
    this.#starts.push(this.#found.length)
  }

  leave(node: TreeNode, isChosen: boolean): void {
    const start = this.#starts.pop()!
    if (isChosen || this.#found.length > start) this.#found.push(branchOf(node, this.#found.splice(start)))
  }

  /** Says whether there is anything to watch. */
  finish(): boolean {
    const node = committedNodeOf(this.root)
    this.#top = node && branchOf(node, this.#found.splice(0))
    return (this.#top?.branches.length ?? 0) > 0
  }

  hasMoves(): boolean {
    const node = committedNodeOf(this.root)
    if (!node) return false
    const unchecked = this.#unchecked
    this.#top!.node = node
    unchecked.push(this.#top!)
    while (unchecked.length > 0) {
      const parent = unchecked.pop()!
      if (firstChildOf(parent.node) !== parent.firstChild) findCommitted(parent)
      const { branches } = parent
      for (let i = 0; i < branches.length; i++) {
        if (i > 0 && branches[i].node.index <= branches[i - 1].node.index) {
          unchecked.length = 0
          return true
        }
        if (branches[i].branches.length > 0) unchecked.push(branches[i])
      }
    }
    return false
  }
}

function branchOf(node: TreeNode, branches: readonly Branch[]): Branch {
  // Children with no key are matched by position, so they never pass each other.
  const canMove = branches.length > 1 && branches.some((branch) => branch.node.key !== null)
  const isWatched = canMove || branches.some((branch) => branch.branches.length > 0)
  return { node, firstChild: firstChildOf(node), branches: isWatched ? branches : NONE }
}

/** Gives a parent's branches the nodes that are committed now, and drops those that have unmounted. */
function findCommitted(parent: Branch): void {
  parent.firstChild = firstChildOf(parent.node)
  const { branches } = parent
  let inOrder = 0
  for (let child = parent.firstChild; child && inOrder < branches.length; child = nextSiblingOf(child)) {
    const branch = branches[inOrder]
    if (child !== branch.node && otherNodeOf(child) !== branch.node) continue
    branch.node = child
    inOrder++
  }
  if (inOrder === branches.length) return

  const committed = new Map<TreeNode | null, TreeNode>()
  for (let child = parent.firstChild; child; child = nextSiblingOf(child)) {
    committed.set(child, child).set(otherNodeOf(child), child)
  }
  parent.branches = branches.filter(({ node }) => committed.has(node))
  for (const branch of parent.branches) branch.node = committed.get(branch.node)!
}
