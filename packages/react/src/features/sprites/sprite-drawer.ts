import { Vector3, type Box3 } from 'three'
import { grown, IndexSet, ONLY_POSITION, Sprite, type Changes, type Entity } from '#core'
import { flatOrderOf, type Drawer, type FlatGroup, type FlatOrder, type PickRay, type View } from '../../engine.js'
import { DrawOrder } from './draw-order.js'
import { FrameWriter } from './frame-writer.js'
import type { SpriteAtlas } from './sprite-atlas.js'
import { SpriteBatches } from './sprite-batches.js'
import { MOTION_SIZE, SHIFT } from './sprite-layout.js'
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
    this.#needsMore = grown(this.#needsMore, length)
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
    const needsMore = this.#needsMore
    const { flags } = this.view.poses.changed
    const count = this.#writePositions()
    for (let i = 0; i < count; i++) {
      const index = needsMore[i]
      if (this.#batches.slots[index] >= 0 && flags[index] === ONLY_POSITION) this.#unranked.add(index)
      else if (isDrawable[index] !== 0) this.#place(index)
    }
  }

  /**
   * Writes the positions and shifts of the sprites that only moved. Lists in `#needsMore` those that need more, and gives
   * their number. It runs for every moving sprite in every tick, and so makes no calls.
   */
  #writePositions(): number {
    const { changed, ticks } = this.view.poses
    const { positions, shifts } = ticks
    const { sortsByY } = this.#rows
    const { slots, buffers } = this.#batches
    const { array } = buffers.motion
    const { towardsCamera } = this.#flatOrder
    const needsMore = this.#needsMore
    const isHeadOn = towardsCamera.x === 0 && towardsCamera.y === 0
    let first = slots.length
    let last = -1
    let count = 0
    const { items, size, flags } = changed
    for (let i = 0; i < size; i++) {
      const index = items[i]
      const slot = slots[index]
      if (slot < 0 || flags[index] !== ONLY_POSITION) {
        needsMore[count++] = index
        continue
      }
      const from = index * 3
      const at = slot * MOTION_SIZE
      const z = Math.fround(positions[from + 2])
      const dz = shifts[from + 2]
      const keepsDepth = isHeadOn && dz === 0 && z === array[at + 2]
      if (!keepsDepth || sortsByY[index] !== 0) needsMore[count++] = index
      array[at] = positions[from]
      array[at + 1] = positions[from + 1]
      array[at + 2] = z
      array[at + SHIFT] = shifts[from]
      array[at + SHIFT + 1] = shifts[from + 1]
      array[at + SHIFT + 2] = dz
      if (slot < first) first = slot
      if (slot > last) last = slot
    }
    buffers.motion.noteWrittenRange(first, last + 1)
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
