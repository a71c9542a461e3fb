import type { Box3 } from 'three'
import { Vector3 } from 'three'
import { grown, MATRIX_SIZE, ONLY_POSITION, type Changes, type Entity } from '#core'
import type { Drawer, PickRay, View } from '../../engine.js'
import { painterOf, type PaintedGroup, type Painter } from '../../render/flat/painter.js'
import { DrawOrder } from './draw-order.js'
import { FrameWriter } from './frame-writer.js'
import { addSpriteBounds, pickSprites } from './pick-sprites.js'
import type { SpriteArt } from './sprite-art.js'
import { SpriteBatches } from './sprite-batches.js'
import { SPOT_SIZE } from './sprite-layout.js'
import { SpriteRows } from './sprite-rows.js'
import { Sprite } from './sprite.js'

/** The highest is painted first. */
const rankOf = (y: number): number => Math.fround(0 - y) || 0

const rising = (a: number, b: number): number => a - b

/** Draws every `Sprite`, in the one order and in as few draw calls as that allows. */
export class SpriteDrawer implements Drawer {
  readonly rows: SpriteRows
  readonly #order = new DrawOrder()
  readonly batches: SpriteBatches
  readonly #frames: FrameWriter
  readonly #painter: Painter
  readonly #changes: Changes
  /** The camera's direction when the depths were worked out. */
  readonly #back = new Vector3()
  /** The depth of each of the painter's layers, and the same in rising order. */
  readonly #layerDepths: number[] = []
  #barriers: readonly number[] = []
  #layersSeen = 0
  /** The sprites whose move in this frame was more than a slide on their plane. */
  #unplain: Uint32Array = new Uint32Array(0)
  #hasNewArt = false
  #mustArrange = false

  constructor(private readonly view: View) {
    this.rows = new SpriteRows(view)
    this.batches = new SpriteBatches(view, this.rows)
    this.#frames = new FrameWriter(view.world, this.rows)
    this.#painter = painterOf(view)
    this.#changes = view.world.changes(Sprite)
  }

  draw(): void {
    const { length } = this.view.world.entities.at
    this.rows.makeRoom(length)
    this.#order.makeRoom(length)
    this.batches.makeRoom(length)
    this.#frames.makeRoom(length)
    this.#unplain = grown(this.#unplain, length)
    this.#painter.aim()
    this.#takeChanges()
    this.#takeLoadedArt()
    this.#followPoses()
    if (this.#back.equals(this.#painter.back)) return
    this.#back.copy(this.#painter.back)
    for (let slot = 0, { sorted, count } = this.#order; slot < count; slot++) this.#rank(sorted[slot])
  }

  /** Only now have the layers that sprites go between taken their places. */
  finish(): void {
    const order = this.#order
    const batches = this.batches
    this.#findBarriers()
    this.#mustArrange ||= order.isStale
    if (order.isStale) order.sort()
    if (order.count > batches.buffers.capacity) this.#frames.forgetAll()
    if (this.#mustArrange) batches.arrange(order, this.#barriers)
    this.#mustArrange = false
    this.#frames.write(batches)
    batches.flush()
  }

  pick(ray: PickRay): void {
    pickSprites(ray, this, this.view.world)
  }

  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    addSpriteBounds(box, this, this.view, includes)
  }

  dispose(): void {
    this.#changes.dispose()
    this.batches.dispose()
    this.rows.cache.dispose()
  }

  #takeChanges(): void {
    const changed = this.#changes.take()
    for (let i = 0; i < changed.size; i++) this.#update(changed.items[i])

    this.rows.sweep()
  }

  #takeLoadedArt(): void {
    const { cache, arts, isDrawable } = this.rows
    cache.forEach(this.#pollArt)
    if (!this.#hasNewArt) return
    this.#hasNewArt = false
    this.#frames.forgetAll()
    const all: SpriteArt[] = []
    cache.forEach((art) => all.push(art))
    this.batches.table.fill(all)
    for (let index = 0; index < arts.length; index++) if (arts[index] && isDrawable[index] === 0) this.#update(index)
  }

  readonly #pollArt = (art: SpriteArt): void => {
    if (art.takeLoaded() && art.texture) this.#hasNewArt = true
  }

  #update(index: number): void {
    const { arts } = this.rows
    const before = arts[index]
    this.rows.update(index)
    this.#frames.forget(index)
    if (arts[index] !== before) this.#mustArrange = true
    this.#place(index)
  }

  /** Brings a sprite into the order or out of it, and writes it if it has a slot. */
  #place(index: number): void {
    const { poses, world } = this.view
    const batches = this.batches
    const isDrawn = this.rows.isDrawable[index] !== 0 && !poses.isHidden(index)
    this.#order.setMember(index, isDrawn ? world.entities.at[index] : 0)
    if (!isDrawn) return batches.vacate(index)
    this.#rank(index)
    if (batches.slots[index] >= 0) batches.write(index, batches.slots[index])
    else this.#frames.forget(index)
  }

  #rank(index: number): void {
    const m = this.view.poses.matrices
    const order = this.#order
    const from = index * MATRIX_SIZE + 9
    // `|| 0` turns NaN and -0, whose bits would sort elsewhere, into 0.
    const depth = this.#painter.depthOf(m[from], m[from + 1], m[from + 2]) || 0
    const rank = this.rows.sortsByY[index] === 0 ? -Infinity : rankOf(m[from + 1])
    if (depth === order.depths[index] && rank === order.ranks[index]) return
    order.depths[index] = depth
    order.ranks[index] = rank
    order.isStale = true
  }

  #followPoses(): void {
    const { isDrawable } = this.rows
    const unplain = this.#unplain
    const { flags } = this.view.poses.moved
    for (let i = 0, count = this.#slide(); i < count; i++) {
      const index = unplain[i]
      if (this.batches.slots[index] >= 0 && flags[index] === ONLY_POSITION) this.#rank(index)
      else if (isDrawable[index] !== 0) this.#place(index)
    }
  }

  /**
   * Writes the positions of the sprites that only moved. Lists in `#unplain` those that need more, and gives their
   * number. It runs for every moving sprite in every frame, and so makes no calls.
   */
  #slide(): number {
    const { moved, matrices } = this.view.poses
    const { sortsByY } = this.rows
    const { slots, buffers } = this.batches
    const { array } = buffers.spots
    const { back } = this.#painter
    const { ranks } = this.#order
    const unplain = this.#unplain
    const isHeadOn = back.x === 0 && back.y === 0
    let first = slots.length
    let last = -1
    let count = 0
    let hasNewRank = false
    for (let i = 0, { items, size, flags } = moved; i < size; i++) {
      const index = items[i]
      const slot = slots[index]
      const from = index * MATRIX_SIZE + 9
      const at = slot * SPOT_SIZE
      if (slot < 0 || flags[index] !== ONLY_POSITION) {
        unplain[count++] = index
        continue
      }
      const z = Math.fround(matrices[from + 2])
      if (!isHeadOn || z !== array[at + 2]) unplain[count++] = index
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
    if (last >= 0) buffers.spots.noteWritten(first, last)
    this.#order.isStale ||= hasNewRank
    return count
  }

  #findBarriers(): void {
    const depths = this.#layerDepths
    this.#layersSeen = 0
    this.#painter.layers.forEach(this.#noteLayer)
    if (depths.length === this.#layersSeen && this.#barriers.length === depths.length && !this.#mustArrange) return
    depths.length = this.#layersSeen
    if (depths.length + this.#barriers.length === 0) return
    this.#barriers = depths.toSorted(rising)
    this.#mustArrange = true
  }

  readonly #noteLayer = ({ depth }: PaintedGroup): void => {
    if (this.#layerDepths[this.#layersSeen] !== depth) this.#mustArrange = true
    this.#layerDepths[this.#layersSeen++] = depth
  }
}
