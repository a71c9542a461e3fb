import {
  applyParent,
  composeMatrix,
  grown,
  IndexSet,
  MATRIX_SIZE,
  POSE_SIZE,
  type Store,
  type WorldInternals,
  type WorldObserver,
} from '#core'
import { Hidden } from '../entity/hidden.js'

/** Each entity has its pose after the tick before last, then its pose after the last. */
const HISTORY_SIZE = POSE_SIZE * 2
/** Where position, quaternion and scale start in a pose, and where it ends. */
const PARTS = [0, 3, 7, POSE_SIZE]

/**
 * Where each entity is drawn: its world matrix, blended between the last two ticks. Only what changed is touched, and
 * the loops are index-heavy because they run for every moving entity in every frame.
 */
export class DrawnPoses implements WorldObserver {
  /** A matrix per entity index. Replaced as the world grows. */
  matrices: Float64Array = new Float64Array(0)
  /** The entities whose matrix or visibility changed in this frame. The view clears it. */
  readonly moved: IndexSet
  #history: Float64Array = new Float64Array(0)
  /** The entity that each history belongs to; another one there is a spawn. */
  #owners: Float64Array = new Float64Array(0)
  #hidden: Uint8Array = new Uint8Array(0)
  readonly #hiddenStore: Store
  readonly #written: IndexSet
  readonly #hiddenChanged: IndexSet
  /** Those that moved in the last tick, and so move in every frame until the next. */
  readonly #gliding: IndexSet
  /** Those whose matrix has to be worked out again. */
  readonly #stale: IndexSet
  #alpha = -1
  readonly #pose = new Float64Array(POSE_SIZE)
  readonly #ancestors: number[] = []
  readonly #stopObserving: () => void

  constructor(private readonly world: WorldInternals) {
    this.moved = new IndexSet(world.capacity)
    this.#gliding = new IndexSet(world.capacity)
    this.#stale = new IndexSet(world.capacity)
    this.#hiddenStore = world.registry.store(Hidden)
    this.#hiddenChanged = this.#hiddenStore.changes.addReader()
    this.#written = world.registry.base.changes.addReader()
    for (let index = 0; index < world.entities.at.length; index++) this.#written.add(index)
    this.#stopObserving = world.observe(this)
  }

  /** Whether a further frame would differ even if no tick changed anything. */
  get isGliding(): boolean {
    return this.#gliding.size > 0
  }

  isHidden(index: number): boolean {
    return this.#hidden[index] !== 0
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
    this.#makeRoom()
    const { poses, teleported, entities } = this.world
    const history = this.#history
    const written = this.#written
    const gliding = this.#gliding
    for (let i = 0; i < gliding.size; i++) if (!written.has(gliding.items[i])) this.#settle(gliding.items[i])
    gliding.clear()
    for (let i = 0; i < written.size; i++) {
      const index = written.items[i]
      const at = index * HISTORY_SIZE
      if (this.#owners[index] !== entities.at[index] || teleported.has(index)) {
        this.#jump(index)
        continue
      }
      for (let k = at; k < at + POSE_SIZE; k++) history[k] = history[k + POSE_SIZE]
      poses.read(index, history, at + POSE_SIZE)
      gliding.add(index)
    }
    written.clear()
    this.#alpha = -1
  }

  /** Brings `matrices` up to date, and adds what changed to `moved`. Cheap to repeat within a frame. */
  update(): void {
    const { hierarchy, entities, loop } = this.world
    const stale = this.#stale
    this.#takeWritesBetweenTicks()
    this.#hiddenStore.changes.collect()
    stale.addAll(this.#hiddenChanged)
    this.#hiddenChanged.clear()
    if (this.#alpha !== loop.alpha) stale.addAll(this.#gliding)
    this.#alpha = loop.alpha

    for (let i = 0; i < stale.size; i++) {
      for (let child = hierarchy.firstChild(stale.items[i]); child >= 0; child = hierarchy.nextSibling(child)) {
        stale.add(child)
      }
    }
    const { items, size, flags } = stale
    const ancestors = this.#ancestors
    for (let i = 0; i < size; i++) {
      const index = items[i]
      if (flags[index] === 0 || entities.at[index] === 0) continue
      for (let above = hierarchy.parent(index); above >= 0 && flags[above] !== 0; above = hierarchy.parent(above)) {
        ancestors.push(above)
      }
      while (ancestors.length > 0) this.#resolve(ancestors.pop()!)
      this.#resolve(index)
    }
    stale.clear()
  }

  dispose(): void {
    this.#stopObserving()
    this.world.registry.base.changes.removeReader(this.#written)
    this.#hiddenStore.changes.removeReader(this.#hiddenChanged)
  }

  /** Works out one matrix. Its parent's is up to date. */
  #resolve(index: number): void {
    const history = this.#history
    const pose = this.#pose
    const alpha = this.#alpha
    const from = index * HISTORY_SIZE
    const to = from + POSE_SIZE
    for (let k = 0; k < POSE_SIZE; k++) pose[k] = history[from + k] + (history[to + k] - history[from + k]) * alpha
    let dot = 0
    for (let k = 3; k < 7; k++) dot += history[from + k] * history[to + k]
    // q and -q are one rotation; blending towards the nearer of them takes the short way round.
    if (dot < 0) for (let k = 3; k < 7; k++) pose[k] -= 2 * alpha * history[to + k]
    composeMatrix(pose, this.matrices, index * MATRIX_SIZE)
    const parent = this.world.hierarchy.parent(index)
    if (parent >= 0) applyParent(this.matrices, parent * MATRIX_SIZE, this.matrices, index * MATRIX_SIZE)
    this.#hidden[index] = this.#hiddenStore.has(index) ? 1 : parent >= 0 ? this.#hidden[parent] : 0
    this.#stale.flags[index] = 0
    this.moved.add(index)
  }

  /** A write between ticks shows at once. The parts of the pose that it left alone glide on. */
  #takeWritesBetweenTicks(): void {
    const { poses, registry, teleported, entities } = this.world
    const written = this.#written
    registry.base.changes.collect()
    if (written.size === 0) return
    this.#makeRoom()
    const history = this.#history
    const pose = this.#pose
    for (let i = 0; i < written.size; i++) {
      const index = written.items[i]
      if (this.#owners[index] !== entities.at[index] || teleported.has(index)) {
        this.#jump(index)
        continue
      }
      const at = index * HISTORY_SIZE
      poses.read(index, pose, 0)
      for (let part = 0; part < 3; part++) {
        let same = true
        for (let k = PARTS[part]; k < PARTS[part + 1]; k++) same &&= pose[k] === history[at + POSE_SIZE + k]
        if (same) continue
        for (let k = PARTS[part]; k < PARTS[part + 1]; k++) history[at + k] = history[at + POSE_SIZE + k] = pose[k]
      }
      this.#stale.add(index)
    }
    written.clear()
  }

  #jump(index: number): void {
    this.#owners[index] = this.world.entities.at[index]
    this.world.poses.read(index, this.#history, index * HISTORY_SIZE + POSE_SIZE)
    this.#settle(index)
  }

  #settle(index: number): void {
    const history = this.#history
    for (let k = index * HISTORY_SIZE, end = k + POSE_SIZE; k < end; k++) history[k] = history[k + POSE_SIZE]
    this.#stale.add(index)
  }

  #makeRoom(): void {
    const count = this.world.entities.at.length
    if (count <= this.#owners.length) return
    this.#owners = grown(this.#owners, count)
    this.#hidden = grown(this.#hidden, this.#owners.length)
    this.#history = grown(this.#history, this.#owners.length * HISTORY_SIZE)
    this.matrices = grown(this.matrices, this.#owners.length * MATRIX_SIZE)
  }
}
