import { Component } from 'react'
import { PlaysetError } from '#core'
import { depthInTree } from '../peer-internals.js'

/** React commits by recursion, and overflows the stack not far beyond this many levels. An `<Entity>` takes two. */
const MAX_TREE_DEPTH = 2100

/** Counting the levels takes time, so only the entities at each multiple of this depth do. */
export const DEPTH_CHECK_INTERVAL = 8

/** Refuses, while it still can, JSX that React could not commit. A class, since only an instance leads to its place. */
export class DepthCheck extends Component<{ readonly name: string | undefined; readonly entityDepth: number }> {
  override shouldComponentUpdate(): boolean {
    return false
  }

  override render(): null {
    if (depthInTree(this) <= MAX_TREE_DEPTH) return null
    const { name, entityDepth } = this.props
    throw new PlaysetError(
      'JSX_TOO_DEEP',
      `${name === undefined ? 'An <Entity>' : `The <Entity> "${name}"`} is nested ${entityDepth} deep, past the limit of ` +
        `depth: React can mount ${MAX_TREE_DEPTH} levels, which is 1000 entities, or fewer with components between them. ` +
        'Make a chain this long with world.spawnChild.',
    )
  }
}
