import {
  applyParent,
  grown,
  IndexSet,
  isDevelopment,
  MATRIX_SIZE,
  ONLY_POSITION,
  Transform,
  type Changes,
  type WorldObserver,
} from '#core'
import type { Store } from '#core/kernel/ecs/store.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { Hidden } from './hidden.js'
import { warnOfLostPosition } from './lost-position.js'
import { PoseHistory } from './pose-history.js'
import type { FramePoses } from './view.js'

/** Where each entity is drawn: its world matrix, blended between the last two ticks. Only what changed is touched. */
export class DrawnPoses implements FramePoses, WorldObserver {
  /** A matrix per entity index. Replaced as the world grows. */
  matrices: Float64Array = new Float64Array(0)
  /** 1 for each entity index that is hidden, itself or through an ancestor. Replaced as the world grows. */
  hidden: Uint8Array = new Uint8Array(0)
  /** The entities whose matrix or visibility changed in this frame. */
  moved: IndexSet
  readonly #history: PoseHistory
  /** The entity that each history belongs to; another one there is a spawn. */
  #owners: Float64Array = new Float64Array(0)
  readonly #hiddenStore: Store
  readonly #transformChanges: Changes
  readonly #hiddenChanges: Changes
  /** Those that moved in the last tick, and so move in every frame until the next. */
  readonly #interpolated: IndexSet
  /** Those whose matrix has to be worked out again. */
  #stale: IndexSet
  #alpha = -1
  readonly #stopObserving: () => void

  constructor(private readonly world: WorldInternals) {
    this.moved = new IndexSet(world.capacity)
    this.#interpolated = new IndexSet(world.capacity)
    this.#stale = new IndexSet(world.capacity)
    this.#history = new PoseHistory(world.poses)
    this.#hiddenStore = world.registry.store(Hidden)
    this.#hiddenChanges = world.changes(Hidden)
    this.#transformChanges = world.changes(Transform)

    this.#stopObserving = world.observe(this, { name: 'playset/poses' })
  }

  /** Whether a further frame would differ even if no tick changed anything. */
  get isInterpolating(): boolean {
    return this.#interpolated.size > 0
  }

  isHidden(index: number): boolean {
    return this.hidden[index] !== 0
  }

  /** Writes an entity's matrix as three.js lays one out. */
  copyMatrix(index: number, out: number[]): void {
    for (let i = 0; i < 16; i++)
      out[i] = i % 4 < 3 ? this.matrices[index * MATRIX_SIZE + i - (i >> 2)] : Number(i === 15)
  }

  tickWillStart(): void {
    this.#takeWritesBetweenTicks()
  }

  tickEnded(): void {
    const written = this.#transformChanges.take()
    const interpolated = this.#interpolated
    if (isDevelopment()) warnOfLostPosition(this.world, written)
    this.#makeRoom()
    const { flags } = written
    for (let i = 0, { items, size, flags: interpolatedFlags } = interpolated; i < size; i++) {
      // Interpolation ends unless `record` is about to redo all of it.
      const index = items[i]
      if (flags[index] > ONLY_POSITION || flags[index] === interpolatedFlags[index]) continue
      this.#history.settle(index)
      this.#stale.add(index)
    }
    this.#history.record(written)
    for (let i = 0, { items, size } = written; i < size; i++) {
      if (flags[items[i]] !== ONLY_POSITION && this.#hasJumped(items[i])) this.#history.settle(items[i])
    }
    interpolated.clear()
    interpolated.addAll(written)
    this.#alpha = -1
  }

  /** Brings `matrices` up to date, and adds what changed to `moved`. Cheap to repeat within a frame. */
  update(): void {
    const { hierarchy, loop } = this.world
    const stale = this.#stale
    this.#takeWritesBetweenTicks()
    stale.addAll(this.#hiddenChanges.take())
    if (this.#alpha !== loop.alpha) stale.addAll(this.#interpolated)
    this.#alpha = loop.alpha
    if (stale.size === 0) return

    for (let i = 0; i < stale.size; i++) {
      const index = stale.items[i]
      // A child's matrix is in world space, so all of it is redone.
      if (hierarchy.parent(index) >= 0) stale.add(index)
      for (let child = hierarchy.firstChild(index); child >= 0; child = hierarchy.nextSibling(child)) stale.add(child)
    }
    this.#history.blend(stale, loop.alpha, this.matrices)
    this.#applyParents(stale)
    if (this.moved.size === 0) {
      this.#stale = this.moved
      this.moved = stale
    } else {
      this.moved.addAll(stale)
      stale.clear()
    }
  }

  dispose(): void {
    this.#stopObserving()
    this.#transformChanges.dispose()
    this.#hiddenChanges.dispose()
  }

  /** Turns local matrices into world matrices, walking down from the top of each stale subtree. */
  #applyParents({ items, size, flags }: IndexSet): void {
    const { hierarchy } = this.world
    const { matrices, hidden } = this
    const hiddenStore = this.#hiddenStore
    for (let i = 0; i < size; i++) {
      const top = items[i]
      if (flags[top] === ONLY_POSITION) continue
      const above = hierarchy.parent(top)
      if (above >= 0 && flags[above] > ONLY_POSITION) continue
      for (let index = top; index >= 0; index = hierarchy.nextInSubtree(index, top)) {
        const parent = hierarchy.parent(index)
        hidden[index] = hiddenStore.has(index) ? 1 : parent >= 0 ? hidden[parent] : 0
        if (parent >= 0) applyParent(matrices, parent * MATRIX_SIZE, matrices, index * MATRIX_SIZE)
      }
    }
  }

  /** A write between ticks shows at once. */
  #takeWritesBetweenTicks(): void {
    const written = this.#transformChanges.take()
    if (written.size === 0) return
    this.#makeRoom()
    for (let i = 0, { items, size } = written; i < size; i++) {
      this.#history.jump(items[i], this.#hasJumped(items[i]))
    }
    this.#stale.addAll(written)
  }

  /** Whether an entity was teleported, or is new since this was last asked. */
  #hasJumped(index: number): boolean {
    const { entities, teleported } = this.world
    if (this.#owners[index] === entities.at[index]) return teleported.size > 0 && teleported.has(index)
    this.#owners[index] = entities.at[index]
    return true
  }

  #makeRoom(): void {
    const count = this.world.entities.at.length
    if (count <= this.#owners.length) return
    this.#owners = grown(this.#owners, count)
    this.hidden = grown(this.hidden, this.#owners.length)
    this.matrices = grown(this.matrices, this.#owners.length * MATRIX_SIZE)
    this.#history.makeRoom(this.#owners.length)
  }
}
