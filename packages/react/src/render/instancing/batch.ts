import { Sphere, type Color, type Frustum } from 'three'
import { ALL_FIELDS } from '#core/base/index-set.js'
import { grown, ONLY_POSITION, PlaysetError, type IndexSet } from '#core'
import { TURNED, type TickPoses } from '../view/pose-table.js'
import type { View } from '../view/view.js'
import { AttributeViews } from './attribute-views.js'
import { BatchMesh } from './batch-mesh.js'
import { blendingMaterialsOf, type BlendingMaterials } from './blending-materials.js'
import { BoundsTree } from './bounds-tree.js'
import { InstanceBuffer } from './instance-buffer.js'
import { InstancePoses } from './instance-poses.js'
import type { Model } from './model.js'
import { seeThroughCode } from './see-through-code.js'
import type { SeeThroughPart } from './see-through-part.js'
import { SlotLayout } from './slot-layout.js'
import type { SlotRanges } from './slot-ranges.js'
import { sortByPlace } from './sort-by-place.js'

const FIRST_CAPACITY = 16

/** The flags that an entity can have in `FramePoses.changed`. */
const KINDS_OF_CHANGE = [ONLY_POSITION, TURNED, ONLY_POSITION | TURNED, ALL_FIELDS]

/** An instance counts as resting once it has not moved for this many frames. */
const FRAMES_TO_REST = 120

const hasOtherBlending = (mesh: BatchMesh): boolean => !!mesh.onlyShadowsIn !== mesh.part.material.transparent

/** Where each entity index stands in its batch. The batches of one drawer share one, as an entity is in only one. */
export interface SlotMap {
  slots: Int32Array
}

/** Where a batch is put, and what it has for each instance. */
export interface BatchSetup {
  readonly view: View
  readonly map: SlotMap
  /** Whether its instances are mirrored, so that their faces wind the other way. */
  readonly isMirrored: boolean
  /** Whether no slot may be vacant, as for an `animate` that goes through them all. */
  readonly isDense: boolean
  /** The index of the entity whose `Material` applies to an instance. */
  readonly styleOwnerAt: (index: number) => number
  /** The number of floats in each further shader attribute, by name. */
  readonly attributes: Readonly<Record<string, number>>
}

/**
 * The instances of one model, each in a slot of its buffers. An `Instancer` adds, moves and removes them. All that are in
 * sight take one draw call for each part of the model, and a few where the batch reaches out of sight. See-through
 * parts are painted in the `FlatOrder`.
 */
export class Batch {
  /** The shader attributes that its model asked for, by name. */
  readonly attributes: Record<string, InstanceBuffer> = {}
  /** The number of slots in use. */
  count = 0
  /** The entity index in each slot. It is -1 in a vacant one, which a batch that is given to `animate` never has. */
  owners: Int32Array = new Int32Array(FIRST_CAPACITY)
  /** Whether it has been drawn with a material that is not its own, such as a scene's `overrideMaterial`. */
  isOverridden = false
  /** @internal */
  readonly poses: InstancePoses
  /** @internal Whether it is drawn with a material that cannot blend, and so needs its blended poses in each frame. */
  blendsOnCpu = false
  /** @internal Set when poses are to be stored in another way, until the instancer has written every pose anew. */
  needsAllPoses = false
  protected readonly view: View
  readonly #colors = new InstanceBuffer(3, FIRST_CAPACITY)
  /** The value of `#frame` when each instance last moved, or its negative when one was added that has not moved since. It is never uploaded. */
  readonly #movedAt = new InstanceBuffer(1, FIRST_CAPACITY)
  /** All that is kept by slot, but for `owners`. */
  readonly #buffers: InstanceBuffer[]
  readonly #layout = new SlotLayout()
  /** The resting slots whose instances began to move in this frame. */
  readonly #woken: number[] = []
  /** The entities given to `queue` in this frame, and then their slots. */
  #queued: Uint32Array = new Uint32Array(FIRST_CAPACITY)
  #queuedSlots: Uint32Array = new Uint32Array(FIRST_CAPACITY)
  #queuedCount = 0
  /** Those of them that changed in one way. */
  #listedRows: Uint32Array = new Uint32Array(FIRST_CAPACITY)
  #listedSlots: Uint32Array = new Uint32Array(FIRST_CAPACITY)
  readonly #sphere = new Sphere()
  #frame = FRAMES_TO_REST
  #model: Model | undefined
  #modelRadius = 0
  #meshes: BatchMesh[] = []
  #seeThrough: SeeThroughPart[] = []
  #isFetchingCode = false
  /** Whether an instance came, went or moved in this frame. */
  #hasMoved = false
  /** Whether anything else is to be uploaded. */
  #isChanged = false
  readonly #materials: BlendingMaterials
  readonly #map: SlotMap
  readonly #isDense: boolean

  constructor({ view, map, isMirrored, isDense, attributes }: BatchSetup) {
    this.view = view
    this.#map = map
    this.#isDense = isDense
    this.#materials = blendingMaterialsOf(view)
    this.poses = new InstancePoses(FIRST_CAPACITY, isMirrored)
    for (const [name, size] of Object.entries(attributes))
      this.attributes[name] = new InstanceBuffer(size, FIRST_CAPACITY)
    this.#buffers = [...this.poses.buffers, this.#colors, this.#movedAt, ...Object.values(this.attributes)]
  }

  /** What each instance is drawn as. It is `undefined` while that loads. */
  get model(): Model | undefined {
    return this.#model
  }

  /** @internal The meshes that draw it, one for each part of its model. */
  get meshes(): readonly BatchMesh[] {
    return this.#meshes
  }

  /** @internal The `lag` of the poses that were last drawn. */
  get lag(): number {
    return this.#materials.lag
  }

  /** Where an entity index is in the buffers. It changes as instances move, come and go. */
  slotOf(index: number): number {
    return this.#map.slots[index]
  }

  /** Sets one of an entity's further attributes. */
  setAttribute(index: number, name: string, values: ArrayLike<number>): void {
    if (!Object.hasOwn(this.attributes, name)) {
      const message = `This batch has no attribute "${name}". Declare it: new InstancedModel({ attributes: { ${name}: 1 } }).`
      throw new PlaysetError('UNKNOWN_FIELD', message)
    }
    this.write(this.attributes[name], this.slotOf(index), values, 0)
  }

  /** Copies one slot's floats from `values` at `from`. Nothing is uploaded where they are the same as before. */
  write(buffer: InstanceBuffer, slot: number, values: ArrayLike<number>, from: number): void {
    const { array, itemSize } = buffer
    const at = slot * itemSize
    let same = 0
    while (same < itemSize && array[at + same] === values[from + same]) same++
    if (same === itemSize) return
    for (let i = same; i < itemSize; i++) array[at + i] = values[from + i]
    buffer.noteWritten(slot)
    this.#isChanged = true
  }

  /** Sets the colour that an entity's material is multiplied by. */
  setColor(index: number, color: Readonly<Color>): void {
    const slot = this.#map.slots[index]
    color.toArray(this.#colors.array, slot * 3)
    this.#colors.noteWritten(slot)
    // Every entity gets a colour as it comes, also one that takes over the index and the slot of another.
    for (let i = 0; i < this.#seeThrough.length; i++) this.#seeThrough[i].queue.set(index)
    this.#isChanged = true
  }

  /** @internal Instances can come and move before their model has loaded. */
  setModel(model: Model | undefined): void {
    this.#model = model
    this.#rebuildMeshes()
  }

  /** @internal */
  blendOnCpu(): void {
    if (this.blendsOnCpu) return
    this.blendsOnCpu = true
    this.needsAllPoses = true
    this.view.world.wake()
  }

  /** @internal For a shader that has no room for `instanceTurn`. */
  keepMatricesWhole(): void {
    if (!this.poses.mayTurn) return
    this.poses.mayTurn = false
    this.needsAllPoses = true
    this.view.world.wake()
  }

  /** @internal Gives the entity's slot, in which the caller sets its pose. */
  add(index: number): number {
    const slot = this.#append(index)
    this.#movedAt.array[slot] = -this.#frame
    return slot
  }

  /** @internal */
  remove(index: number): void {
    const slot = this.#map.slots[index]
    const layout = this.#layout
    for (let i = 0; i < this.#seeThrough.length; i++) this.#seeThrough[i].queue.delete(index)
    if (slot < layout.sortedEnd && !this.#isDense) {
      this.#vacate(slot)
    } else {
      this.count--
      if (slot !== this.count) this.#copySlot(this.count, slot)
      this.poses.tree.invalidate(this.count)
      layout.sortedEnd = Math.min(layout.sortedEnd, this.count)
    }
    this.#hasMoved = true
  }

  /** @internal Notes that an entity moves, and gives its slot, in which the caller sets its pose. */
  move(index: number): number {
    const slot = this.#map.slots[index]
    const movedAt = this.#movedAt.array
    // Being put in its first place is no move.
    if (movedAt[slot] === -this.#frame || movedAt[slot] === this.#frame) return slot
    if (slot < this.#layout.restingEnd) this.#woken.push(slot)
    movedAt[slot] = this.#frame
    this.#hasMoved = true
    return slot
  }

  /** @internal Has `followPoses` copy in an entity's pose, for which `canShow` has to hold. It may be given once. */
  queue(index: number): void {
    this.#queued[this.#queuedCount++] = index
  }

  /** @internal `changed` says which parts of each queued entity's pose are new. */
  followPoses(ticks: TickPoses, { flags }: IndexSet): void {
    const count = this.#queuedCount
    if (count === 0) return
    const rows = this.#queued
    const slots = this.#queuedSlots
    this.#moveAll(rows, slots, count)
    const kind = flags[rows[0]]
    let isOneKind = true
    for (let i = 1; i < count; i++) if (flags[rows[i]] !== kind) isOneKind = false
    if (isOneKind) {
      this.poses.setParts(kind, slots, rows, count, ticks)
    } else {
      for (const each of KINDS_OF_CHANGE) {
        let listed = 0
        for (let i = 0; i < count; i++) {
          if (flags[rows[i]] !== each) continue
          this.#listedRows[listed] = rows[i]
          this.#listedSlots[listed++] = slots[i]
        }
        this.poses.setParts(each, this.#listedSlots, this.#listedRows, listed, ticks)
      }
    }
    this.#queuedCount = 0
  }

  /** @internal Whether an entity's pose can be blended by this batch's shader. */
  canShow(index: number, ticks: TickPoses): boolean {
    return !this.blendsOnCpu && this.poses.canHold(index, ticks)
  }

  /** @internal Ends the frame's changes. `modelRadius` is how far the model can reach from its origin. */
  flush(modelRadius: number): void {
    if (this.#meshes.some(hasOtherBlending)) this.#followBlending()
    if (this.#woken.length > 0) this.#relocateWoken()
    this.#frame++
    this.poses.count = this.count
    if (this.#hasMoved) this.poses.tree.refit(this.poses)
    this.arrange(this.#hasMoved)
    if (!this.#hasMoved && !this.#isChanged && modelRadius === this.#modelRadius) return
    for (let i = 0; i < this.#seeThrough.length; i++) this.#seeThrough[i].noteChange(this.#hasMoved, modelRadius)
    this.#hasMoved = false
    this.#isChanged = false
    this.#modelRadius = modelRadius
    for (let i = 0; i < this.#buffers.length; i++) this.#buffers[i].flush()
    this.poses.tree.toSphere(modelRadius, this.#sphere)
    for (let i = 0; i < this.#meshes.length; i++) {
      this.#meshes[i].count = this.count
      this.#meshes[i].visible = this.count > this.#layout.vacantCount
    }
  }

  /** @internal Adds the slots that may show in a frustum, which is in the space of the batch's meshes. */
  findVisible(frustum: Frustum, ranges: SlotRanges): void {
    if (!this.poses.tree.findVisible(frustum, this.#modelRadius, ranges)) this.#layout.wasCulled = true
  }

  /** @internal */
  dispose(): void {
    this.setModel(undefined)
  }

  /**
   * Called in each frame to put the instances in order, which by default is by place. `hasMoved` says whether any came,
   * went or moved. Override it to draw solid parts in another order, and give that to `reorder`.
   */
  protected arrange(hasMoved: boolean): void {
    const part = this.#layout.check(this.count, hasMoved, this.poses.tree)
    if (part) this.#sortByPlace(part)
  }

  /** Moves the instances that are now in these slots to the slots from 0 on. Every slot that is not vacant has to be there. */
  protected reorder(slots: ArrayLike<number>): void {
    this.#permute(0, slots)
    this.#layout.noteSorted(0, 0, 0, 0)
  }

  #followBlending(): void {
    if (seeThroughCode.Part) return this.#rebuildMeshes()
    if (this.#isFetchingCode) return
    this.#isFetchingCode = true
    const { world } = this.view
    import('./fetched-see-through.js').then(
      (code) => {
        code.preloadSeeThrough()
        world.wake()
      },
      (cause: unknown) => {
        const message = 'The code that sorts see-through models failed to load. Call preloadSeeThrough() to bundle it.'
        world.report(new PlaysetError('ASSET_FAILED', message, { cause }))
      },
    )
  }

  #sortByPlace(part: 'all' | 'moving'): void {
    const layout = this.#layout
    const { owners, poses } = this
    const start = part === 'all' ? 0 : layout.restingEnd
    const maySettle = part === 'all' && !this.#isDense
    const movedAt = this.#movedAt.array
    const order = new Uint32Array(this.count - start)
    let restingCount = 0
    let movingCount = 0
    const movers = new Uint32Array(order.length)
    for (let slot = start; slot < this.count; slot++) {
      if (owners[slot] < 0) continue
      if (maySettle && this.#frame - movedAt[slot] > FRAMES_TO_REST) order[restingCount++] = slot
      else movers[movingCount++] = owners[slot]
    }
    const restingEnd = start + restingCount
    sortByPlace(order.subarray(0, restingCount), start, poses.matrices.array)
    // While all are in sight, those that move are kept in the order of their entities, in which they are quickest to copy.
    const moving = order.subarray(restingCount, restingCount + movingCount)
    moving.set(
      movers
        .subarray(0, movingCount)
        .toSorted()
        .map((index) => this.slotOf(index)),
    )
    const byPlace = layout.wasCulled
    if (byPlace) sortByPlace(moving, restingEnd, poses.matrices.array)
    this.#permute(start, order.subarray(0, restingCount + movingCount))
    layout.noteSorted(start, restingEnd, this.count, byPlace ? poses.tree.spread(restingEnd, this.count) : 0)
  }

  /** `move` for many, of which most have moved before, and so need only their slot and a new time. */
  #moveAll(indices: Uint32Array, slots: Uint32Array, count: number): void {
    const slotOf = this.#map.slots
    const movedAt = this.#movedAt.array
    const { restingEnd } = this.#layout
    const frame = this.#frame
    let areAllMoving = true
    for (let i = 0; i < count; i++) {
      const slot = slotOf[indices[i]]
      slots[i] = slot
      if (slot >= restingEnd && movedAt[slot] > 0) movedAt[slot] = frame
      else areAllMoving = false
    }
    for (let i = 0; !areAllMoving && i < count; i++) this.move(indices[i])
    this.#hasMoved = true
  }

  /** Moves them to the end, unless they are so many that all slots are going to be sorted. */
  #relocateWoken(): void {
    const woken = this.#woken
    if (this.#layout.allowsVacating(woken.length)) {
      for (const slot of woken) {
        if (this.owners[slot] < 0) continue
        this.#copySlot(slot, this.#append(this.owners[slot]))
        this.#vacate(slot)
      }
    }
    woken.length = 0
  }

  #permute(start: number, slots: ArrayLike<number>): void {
    const owners = this.owners.slice(0, this.count)
    for (let i = 0; i < slots.length; i++) {
      this.owners[start + i] = owners[slots[i]]
      this.#map.slots[owners[slots[i]]] = start + i
    }
    for (const buffer of this.#buffers) buffer.gather(start, slots)
    this.poses.tree.invalidateRange(start, this.count)
    this.count = start + slots.length
    this.poses.count = this.count
    this.poses.tree.refit(this.poses)
    this.#isChanged = true
  }

  #append(index: number): number {
    if (this.count === this.owners.length) {
      this.owners = grown(this.owners, this.count + 1)
      for (const buffer of this.#buffers) buffer.grow(this.owners.length)
      this.#queued = grown(this.#queued, this.owners.length)
      this.#queuedSlots = new Uint32Array(this.owners.length)
      this.#listedRows = new Uint32Array(this.owners.length)
      this.#listedSlots = new Uint32Array(this.owners.length)
      this.poses.tree = new BoundsTree(this.owners.length)
      this.#rebuildMeshes()
    }
    const slot = this.count++
    this.owners[slot] = index
    this.#map.slots[index] = slot
    this.poses.tree.invalidate(slot)
    this.#hasMoved = true
    return slot
  }

  #vacate(slot: number): void {
    this.owners[slot] = -1
    this.poses.clear(slot)
    this.#layout.noteVacant(slot)
  }

  #copySlot(from: number, to: number): void {
    this.owners[to] = this.owners[from]
    this.#map.slots[this.owners[to]] = to
    for (let i = 0; i < this.#buffers.length; i++) this.#buffers[i].copy(from, to)
    this.poses.tree.invalidate(to)
  }

  #rebuildMeshes(): void {
    const { matrices, shifts, turns, earlierTurns, mirror } = this.poses
    const named = {
      ...this.attributes,
      instanceMatrix: matrices,
      instanceShift: shifts,
      instanceTurn: turns,
      instanceEarlierTurn: earlierTurns,
      instanceColor: this.#colors,
    }
    const attributes = Object.fromEntries(Object.entries(named).map(([name, { attribute }]) => [name, attribute]))
    const views = new AttributeViews(attributes)
    const old = this.#meshes
    // The new meshes come first, so that the vertices which they share with the old ones stay on the GPU.
    this.#meshes = (this.#model?.parts ?? []).map((part) => {
      const mesh = new BatchMesh(this, part, views, this.#materials)
      mesh.boundingSphere = this.#sphere
      mesh.matrixWorld.makeScale(mirror, 1, 1)
      this.view.root.add(mesh)
      return mesh
    })
    for (const part of this.#seeThrough) part.dispose()
    for (const mesh of old) mesh.dispose()
    const { Part } = seeThroughCode
    const seeThrough = this.#meshes.filter((mesh) => mesh.part.material.transparent)
    this.#seeThrough = Part ? seeThrough.map((mesh) => new Part(this.view, this, mesh, named)) : []
    this.#isChanged = true
  }
}
