import { IndexSet, type World } from '../../../engine.js'
import type { Ancestry } from '../shared/ancestry.js'
import { InvalidShape } from '../shared/space.js'
import { MAX_COORDINATE } from './loose-boxes.js'
import type { ShapeTable } from './shape-table.js'
import { RIGID } from './traits.js'

/** The flags of a shape that is listed. */
const IS_BEHIND = 1
const HAS_CAUGHT_UP = 2

/**
 * The rigid shapes that Rapier has moved since the table last read them. They are left behind for as long as nothing
 * looks at them, which saves a pile of bodies most of its work outside Rapier. No result depends on when they catch up.
 */
export class ShapesBehind {
  readonly #listed: IndexSet

  constructor(
    private readonly world: World,
    private readonly colliders: { readonly ancestry: Ancestry; readonly placed: readonly unknown[] },
    private readonly shapes: ShapeTable & { reread(index: number): void },
  ) {
    this.#listed = new IndexSet(world.capacity)
  }

  /** Takes those of Rapier's moves out of `changed` that concern a single shape. `x` and `y` are the positions. */
  takeFrom(changed: IndexSet, x: Float64Array, y: Float64Array): void {
    const { at, traits } = this.shapes
    const listed = this.#listed
    const { items, flags, size } = changed
    let left = 0
    for (let i = 0; i < size; i++) {
      const index = items[i]
      const isRigid = index < at.length && traits[index] & RIGID && at[index] !== undefined
      if (isRigid && Math.abs(x[index]) + Math.abs(y[index]) < MAX_COORDINATE / 2 && !this.#hasColliderBelow(index)) {
        listed.add(index)
        listed.flags[index] = IS_BEHIND
        flags[index] = 0
      } else {
        items[left++] = index
      }
    }
    changed.size = left
  }

  catchUp(): void {
    const listed = this.#listed
    if (listed.size === 0) return
    for (let i = 0; i < listed.size; i++) this.catchUpAt(listed.items[i])
    listed.clear()
  }

  catchUpAt(index: number): void {
    const { shapes } = this
    const { flags } = this.#listed
    if (flags[index] !== IS_BEHIND) return
    flags[index] = HAS_CAUGHT_UP
    if (!shapes.at[index] || !(shapes.traits[index] & RIGID)) return
    this.colliders.ancestry.reset()
    try {
      shapes.reread(index)
    } catch (thrown) {
      // The game has written a pose that cannot be, and the next `sync` reports it.
      if (!(thrown instanceof InvalidShape)) throw thrown
    }
  }

  /** For a restore, which reads every shape. */
  clear(): void {
    this.#listed.clear()
  }

  #hasColliderBelow(top: number): boolean {
    const { hierarchy } = this.world
    const { placed } = this.colliders
    for (let index = hierarchy.firstChild(top); index >= 0; index = hierarchy.nextInSubtree(index, top)) {
      if (index < placed.length && placed[index] !== undefined) return true
    }
    return false
  }
}
