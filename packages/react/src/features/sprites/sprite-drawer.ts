import { Vector3, type Box3 } from 'three'
import { grown, MATRIX_SIZE, ONLY_POSITION, Sprite, type Changes, type Entity } from '#core'
import { flatOrderOf, type Drawer, type FlatGroup, type FlatOrder, type PickRay, type View } from '../../engine.js'
import { DrawOrder } from './draw-order.js'
import { FrameWriter } from './frame-writer.js'
import type { SpriteAtlas } from './sprite-atlas.js'
import { SpriteBatches } from './sprite-batches.js'
import { MOTION_SIZE } from './sprite-layout.js'
import { addSpriteBounds, pickSprites } from './sprite-picking.js'
import { SpriteRows } from './sprite-rows.js'

/** The rank of a sprite with `sortY`: the highest up is painted first. `|| 0` turns NaN and -0 into 0. */
const rankOf = (y: number): number => Math.fround(0 - y) || 0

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
  /** A list of the entities whose move in this frame needs more than `#writePositions` does. */
  #needsMore: Uint32Array = new Uint32Array(0)
  #hasNewAtlas = false
  #mustArrange = false

  constructor(private readonly view: View) {
    this.#rows = new SpriteRows(view)
    this.#batches = new SpriteBatches(view, this.#rows)
    this.#frames = new FrameWriter(view.world, this.#rows)
    this.#flatOrder = flatOrderOf(view)
    this.#changes = view.world.changes(Sprite)
  }

  draw(): void {
    const { length } = this.view.world.entities.at
    this.#rows.makeRoom(length)
    this.#order.makeRoom(length)
    this.#batches.makeRoom(length)
    this.#frames.makeRoom(length)
    this.#needsMore = grown(this.#needsMore, length)
    this.#flatOrder.update()
    this.#takeChanges()
    this.#takeLoadedAtlases()
    this.#followPoses()
    if (this.#sortedAlong.equals(this.#flatOrder.towardsCamera)) return
    this.#sortedAlong.copy(this.#flatOrder.towardsCamera)
    const { sorted, count } = this.#order
    for (let slot = 0; slot < count; slot++) this.#rank(sorted[slot])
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
    this.#rank(index)
    if (batches.slots[index] >= 0) batches.write(index, batches.slots[index])
    else this.#frames.forget(index)
  }

  /** Works out the keys that a sprite is sorted by. */
  #rank(index: number): void {
    const m = this.view.poses.matrices
    const order = this.#order
    const from = index * MATRIX_SIZE + 9
    // `|| 0` turns NaN and -0, whose bits would sort elsewhere, into 0.
    const depth = this.#flatOrder.depthOf(m[from], m[from + 1], m[from + 2]) || 0
    const rank = this.#rows.sortsByY[index] === 0 ? -Infinity : rankOf(m[from + 1])
    if (depth === order.depths[index] && rank === order.ranks[index]) return
    order.depths[index] = depth
    order.ranks[index] = rank
    order.isStale = true
  }

  #followPoses(): void {
    const { isDrawable } = this.#rows
    const needsMore = this.#needsMore
    const { flags } = this.view.poses.moved
    const count = this.#writePositions()
    for (let i = 0; i < count; i++) {
      const index = needsMore[i]
      if (this.#batches.slots[index] >= 0 && flags[index] === ONLY_POSITION) this.#rank(index)
      else if (isDrawable[index] !== 0) this.#place(index)
    }
  }

  /**
   * Writes the positions of the sprites that only moved. Lists in `#needsMore` those that need more, and gives their
   * number. It runs for every moving sprite in every frame, and so makes no calls.
   */
  #writePositions(): number {
    const { moved, matrices } = this.view.poses
    const { sortsByY } = this.#rows
    const { slots, buffers } = this.#batches
    const { array } = buffers.motion
    const { towardsCamera } = this.#flatOrder
    const { ranks } = this.#order
    const needsMore = this.#needsMore
    const isHeadOn = towardsCamera.x === 0 && towardsCamera.y === 0
    let first = slots.length
    let last = -1
    let count = 0
    let hasNewRank = false
    const { items, size, flags } = moved
    for (let i = 0; i < size; i++) {
      const index = items[i]
      const slot = slots[index]
      const from = index * MATRIX_SIZE + 9
      const at = slot * MOTION_SIZE
      if (slot < 0 || flags[index] !== ONLY_POSITION) {
        needsMore[count++] = index
        continue
      }
      const z = Math.fround(matrices[from + 2])
      if (!isHeadOn || z !== array[at + 2]) needsMore[count++] = index
      array[at] = matrices[from]
      array[at + 1] = matrices[from + 1]
      array[at + 2] = z
      if (slot < first) first = slot
      if (slot > last) last = slot
      if (sortsByY[index] === 0) continue
      const rank = rankOf(matrices[from + 1])
      hasNewRank ||= rank !== ranks[index]
      ranks[index] = rank
    }
    buffers.motion.noteWrittenRange(first, last + 1)
    this.#order.isStale ||= hasNewRank
    return count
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
