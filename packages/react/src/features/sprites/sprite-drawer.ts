import { Vector3, type Box3 } from 'three'
import { grown, IndexSet, ONLY_POSITION, Sprite, type Changes, type Entity } from '#core'
import { flatOrderOf, type Drawer, type FlatGroup, type FlatOrder, type PickRay, type View } from '../../engine.js'
import { DrawOrder } from './draw-order.js'
import { FrameWriter } from './frame-writer.js'
import type { SpriteAtlas } from './sprite-atlas.js'
import { SpriteBatches } from './sprite-batches.js'
import { addSpriteBounds, pickSprites } from './sprite-picking.js'
import { SpriteRows } from './sprite-rows.js'

/** The rank of a sprite with `sortY`: the highest up is painted first. `|| 0` turns NaN and -0 into 0. */
const rankOf = (y: number): number => Math.fround(0 - y) || 0

/** Where more than one in this many sprites may have moved, writing them all in turn is faster than seeking them. */
const DENSE = 3

const rising = (a: number, b: number): number => a - b

/** Draws every `Sprite`, in the one order and in as few draw calls as that allows. */
export class SpriteDrawer implements Drawer {
  readonly #rows: SpriteRows
  readonly #order = new DrawOrder()
  readonly #batches: SpriteBatches
  readonly #frames: FrameWriter
  readonly #flatOrder: FlatOrder
  readonly #changes: Changes
  /** The camera's direction when the depths were worked out. */
  readonly #sortedAlong = new Vector3()
  /** The depth of each layer in the `FlatOrder`, and the same in rising order. */
  readonly #layerDepths: number[] = []
  #sortedLayerDepths: readonly number[] = []
  #layersSeen = 0
  /** A list of the entities that changed in more than their position. */
  #notOnlyMoved: Uint32Array = new Uint32Array(0)
  /** The sprites whose keys in the order have to be worked out. One stays in it while its motion changes them. */
  readonly #unranked: IndexSet
  #hasNewAtlas = false
  #mustArrange = false

  constructor(private readonly view: View) {
    this.#rows = new SpriteRows(view)
    this.#batches = new SpriteBatches(view, this.#rows)
    this.#frames = new FrameWriter(view.world, this.#rows)
    this.#flatOrder = flatOrderOf(view)
    this.#unranked = new IndexSet(view.world.capacity)
    this.#changes = view.world.changes(Sprite)
  }

  draw(): void {
    const { length } = this.view.world.entities.at
    this.#rows.makeRoom(length)
    this.#order.makeRoom(length)
    this.#batches.makeRoom(length)
    this.#frames.makeRoom(length)
    this.#notOnlyMoved = grown(this.#notOnlyMoved, length)
    this.#flatOrder.update()
    this.#takeChanges()
    this.#takeLoadedAtlases()
    this.#followPoses()
    this.#followCamera()
    if (this.#unranked.size > 0) this.#rank()
  }

  /** Sprites are arranged here and not in `draw`, because the other drawers set the depths of their layers there. */
  finish(): void {
    const order = this.#order
    const batches = this.#batches
    this.#followLayers()
    this.#mustArrange ||= order.isStale
    if (order.isStale) order.sort()
    // Buffers that grow start empty.
    if (order.count > batches.buffers.capacity) this.#frames.forgetAll()
    if (this.#mustArrange) batches.arrange(order, this.#sortedLayerDepths)
    this.#mustArrange = false
    this.#frames.write(batches)
    batches.flush()
  }

  pick(ray: PickRay): void {
    pickSprites(ray, this.#batches, this.view.world)
  }

  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    addSpriteBounds(box, this.#batches, this.view, includes)
  }

  dispose(): void {
    this.#changes.dispose()
    this.#frames.dispose()
    this.#batches.dispose()
    this.#rows.cache.dispose()
  }

  #takeChanges(): void {
    const changed = this.#changes.take()
    for (let i = 0; i < changed.size; i++) this.#update(changed.items[i])

    this.#rows.freeUnusedAtlases()
  }

  #takeLoadedAtlases(): void {
    const { cache, atlases, isDrawable } = this.#rows
    cache.forEach(this.#pollAtlas)
    if (!this.#hasNewAtlas) return
    this.#hasNewAtlas = false
    this.#frames.forgetAll()
    const all: SpriteAtlas[] = []
    cache.forEach((atlas) => all.push(atlas))
    this.#batches.table.fill(all)
    for (let index = 0; index < atlases.length; index++)
      if (atlases[index] && isDrawable[index] === 0) this.#update(index)
  }

  readonly #pollAtlas = (atlas: SpriteAtlas): void => {
    if (atlas.takeLoaded() && atlas.texture) this.#hasNewAtlas = true
  }

  #update(index: number): void {
    const { atlases } = this.#rows
    const before = atlases[index]
    this.#rows.update(index)
    this.#frames.forget(index)
    if (atlases[index] !== before) this.#mustArrange = true
    this.#place(index)
  }

  /** Brings a sprite into the order or out of it, and writes it if it has a slot. */
  #place(index: number): void {
    const { poses, world } = this.view
    const batches = this.#batches
    const isDrawn = this.#rows.isDrawable[index] !== 0 && !poses.isHidden(index)
    this.#order.setMember(index, isDrawn ? world.entities.at[index] : 0)
    if (!isDrawn) {
      batches.clearSlot(index)
      return
    }
    this.#unranked.add(index)
    if (batches.slots[index] >= 0) batches.write(index, batches.slots[index])
    else this.#frames.forget(index)
  }

  #followCamera(): void {
    if (this.#sortedAlong.equals(this.#flatOrder.towardsCamera)) return
    this.#sortedAlong.copy(this.#flatOrder.towardsCamera)
    const { sorted, count } = this.#order
    for (let slot = 0; slot < count; slot++) this.#unranked.add(sorted[slot])
  }

  /** Works out the keys of the `#unranked` sprites from where they are drawn in this frame. */
  #rank(): void {
    const { ticks, lag } = this.view.poses
    const { positions, shifts } = ticks
    const { sortsByY, isDrawable } = this.#rows
    const { depths, ranks } = this.#order
    const { items, size, flags } = this.#unranked
    const flatOrder = this.#flatOrder
    let kept = 0
    let hasNewKey = false
    for (let i = 0; i < size; i++) {
      const index = items[i]
      const at = index * 3
      const dx = shifts[at]
      const dy = shifts[at + 1]
      const dz = shifts[at + 2]
      const y = positions[at + 1] + dy * lag
      // `|| 0` turns NaN and -0, whose bits would sort elsewhere, into 0.
      const depth = flatOrder.depthOf(positions[at] + dx * lag, y, positions[at + 2] + dz * lag) || 0
      const rank = sortsByY[index] === 0 ? -Infinity : rankOf(y)
      if (isDrawable[index] !== 0 && (depth !== depths[index] || rank !== ranks[index])) hasNewKey = true
      depths[index] = depth
      ranks[index] = rank
      const keysMove = (sortsByY[index] !== 0 && dy !== 0) || flatOrder.depthOf(dx, dy, dz) !== 0
      if (keysMove && isDrawable[index] !== 0) items[kept++] = index
      else flags[index] = 0
    }
    this.#unranked.size = kept
    this.#order.isStale ||= hasNewKey
  }

  #followPoses(): void {
    const { isDrawable } = this.#rows
    const { slots, count: slotCount } = this.#batches
    const { items, size, flags } = this.view.poses.changed
    const count = this.#listNotOnlyMoved()
    if ((size - count) * DENSE > slotCount) {
      // What moved may be no sprites at all, so the range is trimmed to those that did.
      const { owners } = this.#batches
      let start = 0
      let end = slotCount
      while (start < end && flags[owners[start]] !== ONLY_POSITION) start++
      while (start < end && flags[owners[end - 1]] !== ONLY_POSITION) end--
      this.#writeMotion(start, end)
    } else if (size > count) {
      for (let i = 0; i < size; i++) {
        const slot = slots[items[i]]
        if (slot >= 0 && flags[items[i]] === ONLY_POSITION) this.#writeMotion(slot, slot + 1)
      }
    }
    const others = this.#notOnlyMoved
    for (let i = 0; i < count; i++) if (isDrawable[others[i]] !== 0) this.#place(others[i])
  }

  #listNotOnlyMoved(): number {
    const { items, size, flags } = this.view.poses.changed
    const list = this.#notOnlyMoved
    let count = 0
    for (let i = 0; i < size; i++) if (flags[items[i]] !== ONLY_POSITION) list[count++] = items[i]
    return count
  }

  /** Writes the positions and shifts of the slots from `start` up to `end`, and notes whose keys may have changed. */
  #writeMotion(start: number, end: number): void {
    const { owners } = this.#batches
    const { towardsCamera } = this.#flatOrder
    const keepsZ = this.#batches.writeMotion(start, end)
    const isHeadOn = towardsCamera.x === 0 && towardsCamera.y === 0
    if (keepsZ && isHeadOn && this.#rows.sortingByY === 0) return
    const { sortsByY } = this.#rows
    for (let slot = start; slot < end; slot++) {
      if (!keepsZ || !isHeadOn || sortsByY[owners[slot]] !== 0) this.#unranked.add(owners[slot])
    }
  }

  /** Has the sprites arranged anew if a layer has come, gone or changed its depth. */
  #followLayers(): void {
    const depths = this.#layerDepths
    this.#layersSeen = 0
    this.#flatOrder.layers.forEach(this.#noteLayer)
    if (depths.length === this.#layersSeen && this.#sortedLayerDepths.length === depths.length && !this.#mustArrange)
      return
    depths.length = this.#layersSeen
    if (depths.length + this.#sortedLayerDepths.length === 0) return
    this.#sortedLayerDepths = depths.toSorted(rising)
    this.#mustArrange = true
  }

  readonly #noteLayer = ({ depth }: FlatGroup): void => {
    if (this.#layerDepths[this.#layersSeen] !== depth) this.#mustArrange = true
    this.#layerDepths[this.#layersSeen++] = depth
  }
}
