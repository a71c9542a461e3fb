import { Vector3, type Box3 } from 'three'
import { grown, IndexSet, ONLY_POSITION } from '#core'
import type { View } from '../view/view.js'
import { DrawOrder } from './draw-order.js'
import { flatOrderOf, type FlatOrder } from './flat-order.js'

/**
 * The space of an item's box: the entity's own, its own turned to the camera as by a sprite's `billboard`, or the world's.
 */
export type ExtentSpace = 'local' | 'billboard' | 'upright' | 'world'

/** What a `FlatQueue` has to know of its drawer. */
export interface FlatQueueOptions {
  /** Where one entity is in several queues, a higher number is in front. Trails have -1, sprites 0, shapes 1 and text 2. */
  readonly order?: number
  /**
   * Sets `box` round what an entity draws, and says in which space. It is asked only where the items of several drawers
   * take turns, and again after each `set`. Items that do not overlap can then share a draw call out of turn. Without it
   * an item counts as covering the screen, as it does when the box is left empty.
   */
  extentOf?(index: number, box: Box3): ExtentSpace
  /** @internal For a mesh: its box in the entity's space, by which its depth is measured. */
  readonly box?: Box3
  /** @internal Called in each frame once the runs are known, for an owner that has no `finish`. */
  onArranged?(): void
}

/** Items of a `FlatQueue` that can be one draw call, since nothing else has to be painted between them. */
export interface FlatRun {
  /** The places in `sorted`, from `start` up to `end`. */
  readonly start: number
  readonly end: number
  /** For the `setDepth` of the `FlatGroup` that draws it. */
  readonly depth: number
  /** For the mesh in that group. If the run takes several meshes, add a rising number below 2 ** 20 for each. */
  readonly renderOrder: number
}

const PLAIN = 1
const SORTS_BY_Y = 2

/**
 * One drawer's entities in the painting order that a view's drawers share. In `draw`, `set` what changed and call
 * `followPoses`. In `finish`, if `takeChange()` is true, lay the entities out as in `sorted` and draw each of the `runs`.
 * A `FlatBatch` does all that for a drawer of quads. Indices are entity indices.
 */
export class FlatQueue {
  /** The entities, back to front, up to `count`. */
  sorted: Uint32Array = new Uint32Array(0)
  count = 0
  /** They cover `sorted` from 0 to `count`, in order. */
  readonly runs: FlatRun[] = []
  /** @internal The entities in their exact order, from which `sorted` differs where they do not overlap. */
  readonly exact = new DrawOrder()
  /** @internal 1 for each entity whose extent has been asked for since its last `set`. */
  hasExtent: Uint8Array = new Uint8Array(0)
  /** @internal The extents, as `ScreenExtents` keeps them. */
  extents: Float32Array = new Float32Array(0)
  /** @internal For `RunJoiner`: one more than the place of each entity that it has yet to measure, and otherwise 0. */
  placesToMeasure: Int32Array = new Int32Array(0)
  /** @internal Whether an entity was `set` in this frame. */
  wasSet = false
  /** @internal */
  hasChanged = false
  readonly #order: FlatOrder
  /** `PLAIN`, `SORTS_BY_Y`, or 0 for an entity that is not drawn. */
  #kinds: Uint8Array = new Uint8Array(0)
  #sortingByY = 0
  /** With a `box`: its depth from each entity's origin, or NaN where a turn or a change of scale has outdated that. */
  #boxDepths: Float64Array = new Float64Array(0)
  #reordered: Uint32Array = new Uint32Array(0)
  /** The entities whose keys have to be worked out. One stays in it while its motion changes them. */
  readonly #unranked: IndexSet
  /** The camera's direction when the depths were worked out. */
  readonly #sortedAlong = new Vector3()

  constructor(
    private readonly view: View,
    /** @internal */
    readonly options: FlatQueueOptions = {},
  ) {
    this.#unranked = new IndexSet(view.world.capacity)
    this.#order = flatOrderOf(view)
    this.#order.add(this)
  }

  /** Puts an entity into the order, or says that its extent may have changed. `sortY` is as on a `Sprite`. */
  set(index: number, sortY: boolean = false): void {
    if (index >= this.#kinds.length) this.#makeRoom(index + 1)
    this.#setKind(index, sortY ? SORTS_BY_Y : PLAIN)
    this.exact.setMember(index, this.view.world.entities.at[index])
    this.#unranked.add(index)
    this.hasExtent[index] = 0
    if (this.options.box) this.#boxDepths[index] = NaN
    this.wasSet = true
  }

  /** Takes an entity out of the order, if it is there. */
  delete(index: number): void {
    if (!this.has(index)) return
    this.#setKind(index, 0)
    this.exact.setMember(index, 0)
  }

  has(index: number): boolean {
    return index < this.#kinds.length && this.#kinds[index] !== 0
  }

  /** What to give a `PickRay`'s `hitOverlay`, so that at one depth the pointer finds what is in front. */
  rankOf(index: number): number {
    return this.exact.ranks[index]
  }

  /** Follows the entities that moved. A drawer that knows that none of them changed its z can say so, to save the work. */
  followPoses(keepsZ: boolean = false): void {
    const { towardsCamera } = this.#order
    const keepsDepths = keepsZ && towardsCamera.x === 0 && towardsCamera.y === 0
    if (keepsDepths && this.#sortingByY === 0) return
    const { items, size, flags } = this.view.poses.changed
    const hasBox = this.options.box !== undefined
    const lowest = keepsDepths ? SORTS_BY_Y : PLAIN
    const kinds = this.#kinds
    const unranked = this.#unranked
    for (let i = 0; i < size; i++) {
      const index = items[i]
      if (index >= kinds.length || kinds[index] < lowest) continue
      if (!unranked.has(index)) unranked.add(index)
      if (hasBox && flags[index] !== ONLY_POSITION) this.#boxDepths[index] = NaN
    }
  }

  /** Whether `sorted` or `runs` may differ from when it was last called. */
  takeChange(): boolean {
    const { hasChanged } = this
    this.hasChanged = false
    return hasChanged
  }

  dispose(): void {
    this.#order.delete(this)
  }

  /** @internal Brings `exact` up to date, and says whether it had to be sorted. */
  sort(): boolean {
    const { exact } = this
    if (!this.#sortedAlong.equals(this.#order.towardsCamera)) {
      this.#sortedAlong.copy(this.#order.towardsCamera)
      this.#boxDepths.fill(NaN)
      for (let place = 0; place < exact.count; place++) this.#unranked.add(exact.sorted[place])
    }
    if (this.#unranked.size > 0) this.#rank()
    if (!exact.isStale) return false
    exact.sort()
    return true
  }

  /** @internal Makes `sorted` a copy of the exact order, which may then be changed. */
  beginReordering(): void {
    const { sorted, count } = this.exact
    this.#reordered = grown(this.#reordered, count)
    this.#reordered.set(sorted.subarray(0, count))
    this.sorted = this.#reordered
    this.hasChanged = true
  }

  #setKind(index: number, kind: number): void {
    this.#sortingByY += Number(kind === SORTS_BY_Y) - Number(this.#kinds[index] === SORTS_BY_Y)
    this.#kinds[index] = kind
  }

  #makeRoom(size: number): void {
    this.#kinds = grown(this.#kinds, size)
    this.hasExtent = grown(this.hasExtent, this.#kinds.length)
    this.placesToMeasure = grown(this.placesToMeasure, this.#kinds.length)
    if (this.options.box) this.#boxDepths = grown(this.#boxDepths, this.#kinds.length)
    this.exact.makeRoom(this.#kinds.length)
  }

  /** Works out the keys of the `#unranked` entities from where they are drawn in this frame. */
  #rank(): void {
    const { ticks, lag } = this.view.poses
    const { positions, shifts } = ticks
    const { depths, ranks } = this.exact
    const { items, size, flags } = this.#unranked
    const kinds = this.#kinds
    const order = this.#order
    const { box } = this.options
    const boxDepths = this.#boxDepths
    let kept = 0
    let hasNewKey = false
    for (let i = 0; i < size; i++) {
      const index = items[i]
      const kind = kinds[index]
      const at = index * 3
      const dx = shifts[at]
      const dy = shifts[at + 1]
      const dz = shifts[at + 2]
      const y = positions[at + 1] + dy * lag
      // `|| 0` turns NaN and -0, whose bits would sort elsewhere, into 0.
      let depth = order.depthOf(positions[at] + dx * lag, y, positions[at + 2] + dz * lag) || 0
      if (box) {
        if (Number.isNaN(boxDepths[index])) {
          ticks.complete(index)
          boxDepths[index] = order.depthOfBox(box, ticks.axes, index * 9)
        }
        depth = Math.fround(depth + boxDepths[index]) || 0
      }
      const rank = kind === SORTS_BY_Y ? Math.fround(0 - y) || 0 : -Infinity
      if (kind !== 0 && (depth !== depths[index] || rank !== ranks[index])) hasNewKey = true
      depths[index] = depth
      ranks[index] = rank
      const keysMove = (kind === SORTS_BY_Y && dy !== 0) || order.depthOf(dx, dy, dz) !== 0
      if (keysMove && kind !== 0) items[kept++] = index
      else flags[index] = 0
    }
    this.#unranked.size = kept
    this.exact.isStale ||= hasNewKey
  }
}
