import { defineService, type Service } from '#core'
import { OpenScopes } from '#core/kernel/scene/scopes.js'
import { internalsOf, type WorldInternals } from '#core/kernel/world/world.js'
import type { EntityHandle } from '../entity/entity-handle.js'
import { forEachHookState, valueProvidedBy, walkTree, type TreeNode } from '../peer-internals.js'
import { KeyWatch } from './key-watch.js'
import { PlaceContext } from './place.js'
import { outermostRoots } from './tree-roots.js'

/** Something that a component has mounted, and that takes turns with others of its group. */
export interface OrderedItem {
  /** A ref of the component, by which its place is found. */
  readonly ref: object
  /** Orders the items that share a ref. */
  readonly placeInRef?: (() => number) | undefined
  /** The `<Entity>` that the component is in. */
  readonly inside: EntityHandle | undefined
  /** Any value that it shares with those that it takes turns with. */
  readonly group: unknown
  /** Whether it comes before those inside its component. Default: after them, as an effect does. */
  readonly isOuterFirst?: boolean
  /** Gets its place in its group, from 0. It is not called while the group has no other. */
  readonly setRank: (rank: number) => void
}

/**
 * Ranks hooks, listeners and scenes by their place in the committed JSX, which is the order that their effects have in a
 * first mount. So a game runs alike whatever it mounted when, as it has to after a restore in a fresh page.
 *
 * The tree is walked only after an item has mounted, or a keyed list has moved some.
 */
class JsxOrder {
  readonly #groups = new Map<unknown, Set<OrderedItem>>()
  /** The groups that have more than one item. */
  readonly #contested = new Set<Set<OrderedItem>>()
  #watches: KeyWatch[] = []
  #hasMounts = false
  #hasUnmounts = false
  #wereAllFound = true
  #isScheduled = false

  constructor(private readonly world: WorldInternals) {}

  /** Gives a function that removes it again. */
  add(item: OrderedItem): () => void {
    const group = this.#groups.get(item.group) ?? new Set()
    this.#groups.set(item.group, group.add(item))
    if (group.size > 1) this.#contested.add(group)
    if (group.size > 1 || this.world.restoring) this.#noteMount()
    return () => {
      if (!group.delete(item)) return
      if (group.size === 0) this.#groups.delete(item.group)
      if (group.size < 2) this.#contested.delete(group)
      if (this.#contested.size === 0) this.#watches = []
      this.#hasUnmounts ||= this.world.restoring
    }
  }

  /** Brings the ranks up to date with what React has committed. */
  update(): void {
    const { world } = this
    if (world.ticking || world.disposed) return
    const isStale = this.#hasMounts || this.#hasMoves()
    if (isStale) this.#rank()
    // A save says which scene owns what and which events each system has seen, so it has to be written again.
    if ((isStale || this.#hasUnmounts) && world.restoring) world.noteChange()
    // A walk in the middle of a commit, as for a snapshot in a clean-up, sees the tree from before it.
    this.#hasMounts = this.#isScheduled && !this.#wereAllFound
    this.#hasUnmounts = false
  }

  #hasMoves(): boolean {
    for (let i = 0; i < this.#watches.length; i++) if (this.#watches[i].hasMoves()) return true
    return false
  }

  #noteMount(): void {
    this.#hasMounts = true
    if (this.#isScheduled) return
    this.#isScheduled = true
    queueMicrotask(() => {
      this.#isScheduled = false
      this.update()
    })
  }

  #rank(): void {
    const unfound = new Map<unknown, OrderedItem[]>()
    const entitiesToEnter = new Set<EntityHandle>()
    for (const group of this.#contested) {
      for (const item of group) {
        unfound.set(item.ref, [...(unfound.get(item.ref) ?? []), item])
        for (let at = item.inside; at && !entitiesToEnter.has(at); at = at.parent) entitiesToEnter.add(at)
      }
    }
    const counts = new Map<unknown, number>()
    const rank = (item: OrderedItem): void => {
      const count = counts.get(item.group) ?? 0
      counts.set(item.group, count + 1)
      item.setRank(count)
    }

    this.#watches = []
    for (const root of unfound.size > 0 ? outermostRoots(this.world) : []) {
      const watch = new KeyWatch(root)
      // The items of the nodes that have been entered and not left, and where those of each node start.
      const waiting: OrderedItem[] = []
      const starts: number[] = []
      const find = (state: unknown): void => {
        const items = unfound.get(state)
        if (!items) return
        unfound.delete(state)
        items.sort((a, b) => a.placeInRef!() - b.placeInRef!())
        for (const item of items) if (item.isOuterFirst) rank(item)
        waiting.push(...items)
      }
      const enter = (node: TreeNode): boolean => {
        const entity = valueProvidedBy(node, PlaceContext)?.entity
        if (unfound.size === 0 || (entity?.world === this.world && !entitiesToEnter.has(entity))) return false
        starts.push(waiting.length)
        forEachHookState(node, find)
        watch.enter()
        return true
      }
      const leave = (node: TreeNode): void => {
        const start = starts.pop()!
        watch.leave(node, waiting.length > start)
        if (waiting.length > start) for (const item of waiting.splice(start)) if (!item.isOuterFirst) rank(item)
      }
      walkTree(root, { enter, leave })
      if (watch.finish()) this.#watches.push(watch)
    }
    this.#wereAllFound = unfound.size === 0

    const scopes = this.world.tryService(OpenScopes)
    if (scopes?.sort()) this.world.scope = scopes.last
  }
}

export const Order: Service<JsxOrder> = /* @__PURE__ */ defineService('playset/JsxOrder', {
  create: (world) => new JsxOrder(internalsOf(world)),
})
