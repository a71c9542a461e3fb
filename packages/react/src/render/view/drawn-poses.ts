import {
  applyParent,
  DEFAULT_LAYER,
  grown,
  IndexSet,
  isDevelopment,
  MATRIX_SIZE,
  ONLY_POSITION,
  Transform,
  type Changes,
  type Vec3,
  type WorldObserver,
} from '#core'
import { ALL_FIELDS } from '#core/base/index-set.js'
import type { Store } from '#core/kernel/ecs/store.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import type { FramePoses } from './frame-poses.js'
import { Hidden } from './hidden.js'
import { warnOfLostPosition } from './lost-position.js'
import { PoseRecorder } from './pose-recorder.js'
import { PoseTable, TURNED } from './pose-table.js'
import { EntityLayers } from './entity-layers.js'

/** The bits of `hidden`. */
const SUSPENDED = 1
const CULLED = 2
const TOO_NEAR = 4
/** Unlike the others, children do not take this one from their parent, since they may have a layer of their own. */
const ON_OTHER_LAYER = 8

/** In the flags of a changed Transform: its `position`, `rotation` and `quaternion`. */
const POSITION_AND_ROTATION = 0b111
/** In the flags of `changed`: all that is neither of those. */
const SCALED = ALL_FIELDS & ~POSITION_AND_ROTATION

/**
 * The one implementation of `FramePoses`. It works once a tick, and only for what changed. An entity with no parent is
 * recorded straight into `ticks`. Any other is recorded into a table of local poses, from which its row there is worked out.
 */
export class DrawnPoses implements FramePoses, WorldObserver {
  readonly ticks = new PoseTable()
  readonly changed: IndexSet
  hidden: Uint8Array = new Uint8Array(0)
  lag = 0
  /** `lag` at the end of the last frame. */
  #drawnLag = 0
  readonly #local = new PoseTable()
  /** 1 for each entity that is recorded into `#local`. */
  #isLocal: Uint8Array = new Uint8Array(0)
  /** Room for a list of entity indices, within `tickEnded`. */
  #list: Uint32Array = new Uint32Array(0)
  #inTable: Uint32Array = new Uint32Array(0)
  readonly #recorder: PoseRecorder
  /** The entity that each row belongs to; another one there is a spawn. */
  #owners: Float64Array = new Float64Array(0)
  /** What drawers have asked for, by entity index. */
  readonly #parentMatrices = new Map<number, Float64Array>()
  readonly #offsets = new Map<number, Vec3>()
  /** The bits `CULLED` and `TOO_NEAR`. */
  #culling: Uint8Array = new Uint8Array(0)
  /** Made once a layer is used. */
  #layers: EntityLayers | undefined
  readonly #hiddenStore: Store
  readonly #transformChanges: Changes
  readonly #hiddenChanges: Changes
  /** Those whose Transform was written in the last tick. */
  readonly #written: IndexSet
  /** Those whose visibility and row in `ticks` have to be worked out again, with their descendants'. */
  readonly #stale: IndexSet
  /** The moving children that `PoseTable.inherit` refused. They are put at rest at their blended pose in each frame. */
  readonly #blendedEachFrame: IndexSet
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  readonly #childMatrix = new Float64Array(MATRIX_SIZE)
  readonly #parentMatrix = new Float64Array(MATRIX_SIZE)
  readonly #stopObserving: () => void

  constructor(private readonly world: WorldInternals) {
    this.changed = new IndexSet(world.capacity)
    this.#written = new IndexSet(world.capacity)
    this.#stale = new IndexSet(world.capacity)
    this.#blendedEachFrame = new IndexSet(world.capacity)
    this.#recorder = new PoseRecorder(world.poses)
    this.#hiddenStore = world.registry.store(Hidden)
    this.#hiddenChanges = world.changes(Hidden)
    this.#transformChanges = world.changes(Transform)

    this.#stopObserving = world.observe(this, { name: 'playset/poses' })
  }

  /** Whether a further frame would differ even if no tick changed anything. */
  get isInterpolating(): boolean {
    return this.#written.size > 0
  }

  get hasAnyMoved(): boolean {
    return this.changed.size > 0 || (this.lag !== this.#drawnLag && this.isInterpolating)
  }

  hasMoved(index: number): boolean {
    return this.changed.has(index) || (this.lag !== this.#drawnLag && this.ticks.isMoving(index))
  }

  isHidden(index: number): boolean {
    return this.hidden[index] !== 0
  }

  isAbsent(index: number): boolean {
    return (this.hidden[index] & ~TOO_NEAR) !== 0
  }

  isSuspended(index: number): boolean {
    return (this.hidden[index] & SUSPENDED) !== 0
  }

  layerAt(index: number): string {
    return this.#layers?.at(index) ?? DEFAULT_LAYER
  }

  matrixAt(index: number): Float64Array {
    return this.ticks.blend(index, this.lag, this.#matrix)
  }

  copyMatrix(index: number, out: number[]): void {
    const matrix = this.matrixAt(index)
    for (let i = 0; i < 16; i++) out[i] = i % 4 < 3 ? matrix[i - (i >> 2)] : Number(i === 15)
  }

  setParentMatrix(index: number, elements: readonly number[] | undefined): void {
    if (elements) {
      const matrix = this.#parentMatrices.get(index) ?? new Float64Array(MATRIX_SIZE)
      for (let i = 0; i < MATRIX_SIZE; i++) matrix[i] = elements[i + Math.floor(i / 3)]
      this.#parentMatrices.set(index, matrix)
    } else {
      this.#parentMatrices.delete(index)
    }
    this.#placeAnew(index)
  }

  setOffset(index: number, offset: Readonly<Vec3> | undefined): void {
    if (offset) this.#offsets.set(index, { x: offset.x, y: offset.y, z: offset.z })
    else this.#offsets.delete(index)
    this.#placeAnew(index)
  }

  setCulled(index: number, isCulled: boolean): void {
    this.#setCulling(index, CULLED, isCulled)
  }

  setTooNear(index: number, isTooNear: boolean): void {
    this.#setCulling(index, TOO_NEAR, isTooNear)
  }

  setLayer(index: number, layer: string | undefined): void {
    this.#layers ??= new EntityLayers()
    if (this.#layers.own.get(index) === layer) return
    if (layer === undefined) this.#layers.own.delete(index)
    else this.#layers.own.set(index, layer)
    this.#stale.add(index)
  }

  /** Has the entities on all other layers count as hidden, from the next `update` on. */
  setSeenLayers(layers: readonly string[]): void {
    const before = this.#layers?.seen ?? [DEFAULT_LAYER]
    if (layers.length === before.length && layers.every((layer, i) => layer === before[i])) return
    this.#layers ??= new EntityLayers()
    this.#layers.seen = layers
    for (const index of this.world.query(Transform).indices) this.#stale.add(index)
  }

  #setCulling(index: number, bit: number, isSet: boolean): void {
    if (((this.#culling[index] & bit) !== 0) === isSet) return
    this.#culling[index] ^= bit
    this.#stale.add(index)
  }

  tickWillStart(): void {
    this.#takeWritesBetweenTicks()
  }

  tickEnded(): void {
    const written = this.#transformChanges.take()
    if (isDevelopment()) warnOfLostPosition(this.world, written)
    this.#makeRoom()
    const hasLocal = this.#classify(written)
    if (!repeats(written, this.#written)) this.#stopUnwritten(written)
    this.#record(written, this.ticks, hasLocal ? 0 : undefined)
    if (hasLocal) this.#record(written, this.#local, 1)
    this.#written.clear()
    this.#written.addAll(written)
    this.changed.addAll(written)
  }

  update(): void {
    const lag = 1 - this.world.loop.alpha
    this.#takeWritesBetweenTicks()
    this.#stale.addAll(this.#hiddenChanges.take())
    if (lag !== this.lag) {
      this.#stale.addAll(this.#blendedEachFrame)
      this.#blendedEachFrame.clear()
    }
    this.lag = lag
    this.#placeStale()
  }

  endFrame(): void {
    this.changed.clear()
    this.#drawnLag = this.lag
  }

  dispose(): void {
    this.#stopObserving()
    this.#transformChanges.dispose()
    this.#hiddenChanges.dispose()
  }

  /** Ends the motion of the tick before, in all that this tick is not about to record anew. */
  #stopUnwritten({ flags }: IndexSet): void {
    const { items, size, flags: earlierFlags } = this.#written
    for (let i = 0; i < size; i++) {
      const index = items[i]
      if ((earlierFlags[index] & ~flags[index]) === 0) continue
      this.#tableOf(index).stop(index)
      // One that only stops turning, or only stops moving, as those in a crowd often do, needs no more than that redone.
      if (flags[index] !== 0 && earlierFlags[index] !== ALL_FIELDS) this.changed.add(index, earlierFlags[index])
      else this.#stale.add(index)
    }
  }

  /**
   * Turns the flags of the written Transforms into those of `changed`. Spawned and teleported entities start from where they
   * are, and parents and children are noted as stale. Says whether any of them is recorded into `#local`.
   */
  #classify({ items, size, flags }: IndexSet): boolean {
    const { hierarchy } = this.world
    const isLocal = this.#isLocal
    let hasLocal = false
    for (let i = 0; i < size; i++) {
      const index = items[i]
      const written = flags[index]
      if (written > POSITION_AND_ROTATION) flags[index] = this.#classifyWhole(index)
      else if (written !== ONLY_POSITION) flags[index] = TURNED | (written & ONLY_POSITION)
      if (isLocal[index] !== 0) hasLocal = true
      if (isLocal[index] !== 0 || hierarchy.firstChild(index) >= 0) this.#stale.add(index)
    }
    return hasLocal
  }

  /** The flags of an entity of which anything may have been written, as by `world.set`. */
  #classifyWhole(index: number): number {
    const { entities, teleported } = this.world
    if (this.#owners[index] !== entities.at[index] || teleported.has(index)) this.#jump(index)
    return this.#recorder.keepsScale(index, this.#tableOf(index)) ? ONLY_POSITION | TURNED : ALL_FIELDS
  }

  /** Records the written parts of the entities whose entry in `#isLocal` equals `wanted`, or else of all. */
  #record(written: IndexSet, table: PoseTable, wanted: number | undefined): void {
    const { flags } = written
    let { items, size } = written
    if (wanted !== undefined) {
      size = 0
      items = this.#inTable
      for (let i = 0; i < written.size; i++)
        if (this.#isLocal[written.items[i]] === wanted) items[size++] = written.items[i]
    }
    let inAny = 0
    let inAll = ALL_FIELDS
    for (let i = 0; i < size; i++) {
      inAny |= flags[items[i]]
      inAll &= flags[items[i]]
    }
    const list = this.#list
    const recorder = this.#recorder
    // Where all of them wrote a part, as in a crowd, no list has to be made for it.
    if (inAll & ONLY_POSITION) recorder.recordPositions(items, size, table)
    else if (inAny & ONLY_POSITION)
      recorder.recordPositions(list, listFlagged(items, size, flags, ONLY_POSITION, list), table)
    if (inAll & TURNED) recorder.recordRotations(items, size, table)
    else if (inAny & TURNED) recorder.recordRotations(list, listFlagged(items, size, flags, TURNED, list), table)
    if (inAny === ALL_FIELDS) recorder.recordScales(list, listFlagged(items, size, flags, SCALED, list), table)
  }

  /** A write between ticks shows at once. */
  #takeWritesBetweenTicks(): void {
    const { items, size } = this.#transformChanges.take()
    if (size > 0) this.#makeRoom()
    for (let i = 0; i < size; i++) this.#jump(items[i])
  }

  /** Puts an entity at its current pose: wholly if it is new or was teleported, and otherwise in the parts that differ. */
  #jump(index: number): void {
    const { entities, teleported } = this.world
    const isNew = this.#owners[index] !== entities.at[index]
    if (isNew) {
      this.#owners[index] = entities.at[index]
      this.#culling[index] = 0
      this.#parentMatrices.delete(index)
      this.#offsets.delete(index)
    }
    const table = this.#chooseTable(index)
    this.#recorder.jump(index, table)
    if (isNew || teleported.has(index)) table.stop(index)
    this.#stale.add(index)
  }

  #tableOf(index: number): PoseTable {
    return this.#isLocal[index] === 0 ? this.ticks : this.#local
  }

  /** Moves an entity's record to the table in which it now belongs, and gives that. */
  #chooseTable(index: number): PoseTable {
    const before = this.#tableOf(index)
    const hasParent = this.world.hierarchy.parent(index) >= 0 || this.#parentMatrices.has(index)
    const isLocal = hasParent || this.#offsets.has(index)
    before.complete(index)
    if (isLocal) this.#local.makeRoom(this.#owners.length)
    this.#isLocal[index] = Number(isLocal)
    const table = this.#tableOf(index)
    if (table !== before) table.copy(index, before)
    return table
  }

  #placeAnew(index: number): void {
    this.#chooseTable(index)
    this.#stale.add(index)
    this.#placeStale()
  }

  /** Walks down from the top of each stale subtree. */
  #placeStale(): void {
    const stale = this.#stale
    if (stale.size === 0) return
    const { hierarchy } = this.world
    for (let i = 0; i < stale.size; i++) {
      const index = stale.items[i]
      for (let child = hierarchy.firstChild(index); child >= 0; child = hierarchy.nextSibling(child)) stale.add(child)
    }
    for (let i = 0; i < stale.size; i++) {
      const top = stale.items[i]
      const above = hierarchy.parent(top)
      if (above >= 0 && stale.has(above)) continue
      for (let index = top; index >= 0; index = hierarchy.nextInSubtree(index, top)) this.#place(index)
    }
    stale.clear()
  }

  #place(index: number): void {
    const { ticks, hidden } = this
    const parent = this.world.hierarchy.parent(index)
    const own = (this.#hiddenStore.has(index) ? SUSPENDED : 0) | this.#culling[index]
    hidden[index] = parent < 0 ? own : own | (hidden[parent] & ~ON_OTHER_LAYER)
    if (this.#layers && !this.#layers.place(index, parent)) hidden[index] |= ON_OTHER_LAYER
    this.changed.add(index)
    if (this.#isLocal[index] === 0) return

    const parentMatrix = this.#parentMatrices.size > 0 ? this.#parentMatrices.get(index) : undefined
    if (parentMatrix) {
      this.#placeBlended(index, parentMatrix)
      if (this.#local.isMoving(index)) this.#blendedEachFrame.add(index)
    } else if (parent < 0) {
      ticks.copy(index, this.#local)
    } else if (!ticks.inherit(index, parent, this.#local)) {
      this.#placeBlended(index, ticks.blend(parent, this.lag, this.#parentMatrix))
      this.#blendedEachFrame.add(index)
    }
    const offset = this.#offsets.size > 0 ? this.#offsets.get(index) : undefined
    if (!offset) return
    ticks.positions[index * 3] += offset.x
    ticks.positions[index * 3 + 1] += offset.y
    ticks.positions[index * 3 + 2] += offset.z
  }

  #placeBlended(index: number, parentMatrix: Float64Array): void {
    const matrix = this.#local.blend(index, this.lag, this.#childMatrix)
    applyParent(parentMatrix, 0, matrix, 0)
    this.ticks.setMatrix(index, matrix)
  }

  #makeRoom(): void {
    const count = this.world.entities.at.length
    if (count <= this.#owners.length) return
    this.#owners = grown(this.#owners, count)
    const { length } = this.#owners
    this.hidden = grown(this.hidden, length)
    this.#isLocal = grown(this.#isLocal, length)
    this.#list = grown(this.#list, length)
    this.#inTable = grown(this.#inTable, length)
    this.#culling = grown(this.#culling, length)
    this.ticks.makeRoom(length)
  }
}

/** Whether every entity in `earlier` was written again in the same fields, as those of a moving crowd are. */
function repeats({ flags }: IndexSet, { items, size, flags: earlierFlags }: IndexSet): boolean {
  for (let i = 0; i < size; i++) if (flags[items[i]] !== earlierFlags[items[i]]) return false
  return true
}

/** Lists in `out` those of the first `count` items whose flags have any of these bits, and gives their number. */
function listFlagged(items: Uint32Array, count: number, flags: Uint8Array, bits: number, out: Uint32Array): number {
  let found = 0
  for (let i = 0; i < count; i++) if (flags[items[i]] & bits) out[found++] = items[i]
  return found
}
