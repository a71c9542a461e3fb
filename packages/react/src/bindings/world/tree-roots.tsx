import { Component, useInsertionEffect, useState, type ReactNode } from 'react'
import { defineService, type World } from '#core'
import { isBelowAny, walkTree, type TreeNode, type TreeVisitor } from '../peer-internals.js'

/** The kinds of React tree that hold a world's JSX, in the order in which a first mount commits them. */
const KINDS = ['page', 'stage', 'overlay'] as const

interface Root {
  readonly kind: (typeof KINDS)[number]
  /** Set by its first render. */
  anchor?: Anchor
}

const TreeRoots = /* @__PURE__ */ defineService('playset/TreeRoots', { create: () => new Set<Root>() })

/** A class, since only an instance leads to its place in React's tree. */
class Anchor extends Component<{ readonly root: Root; readonly children: ReactNode }> {
  override render(): ReactNode {
    this.props.root.anchor = this
    return this.props.children
  }
}

interface TreeRootProps {
  readonly world: World
  readonly kind: Root['kind']
  readonly children: ReactNode
}

/** Marks where a world's JSX starts in one React tree, for `walkJsx`. */
export function TreeRoot({ world, kind, children }: TreeRootProps): ReactNode {
  const [root] = useState<Root>({ kind })
  useInsertionEffect(() => {
    const roots = world.service(TreeRoots).add(root)
    return () => {
      roots.delete(root)
    }
  }, [world, root])
  return <Anchor root={root}>{children}</Anchor>
}

function anchorsInOrder(world: World): Anchor[] {
  const roots = [...world.service(TreeRoots)].toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))
  return roots.map(({ anchor }) => anchor!)
}

/** Where a world's JSX starts, in the order of `walkJsx`, less the roots that stand inside another of the same tree. */
export function outermostRoots(world: World): Component<object>[] {
  const anchors = new Set(anchorsInOrder(world))
  return [...anchors].filter((anchor) => !isBelowAny(anchor, anchors))
}

/** Visits the committed JSX of a world, tree by tree and in the order that it is written. Not for use in a commit. */
export function walkJsx(world: World, visitor: TreeVisitor): void {
  // A root inside another has a turn of its own, or belongs to another world.
  const enter = (node: TreeNode): boolean => node.type !== TreeRoot && visitor.enter(node)
  for (const anchor of anchorsInOrder(world)) walkTree(anchor, { enter, leave: visitor.leave })
}
