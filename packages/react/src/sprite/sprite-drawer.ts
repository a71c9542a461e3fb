import { addReader, MATRIX_SIZE, ONLY_POSITION, removeReader, type IndexSet } from '#core'
import { Vector3 } from 'three'
import { painterOf, type PaintedGroup, type Painter } from '../flat/painter.js'
import type { Drawer } from '../view/drawer.js'
import type { View } from '../view/view.js'
import { DrawOrder } from './draw-order.js'
import { writeFrames } from './frame-writer.js'
import type { SpriteArt } from './sprite-art.js'
import { SpriteBatches } from './sprite-batches.js'
import { SPOT_SIZE } from './sprite-layout.js'
import { SpriteRows } from './sprite-rows.js'

const rising = (a: number, b: number): number => a - b

/** Draws every `Sprite`, in the one order and in as few draw calls as that allows. */
export class SpriteDrawer implements Drawer {
  readonly rows: SpriteRows
  readonly #order = new DrawOrder()
  readonly batches: SpriteBatches
  readonly #painter: Painter
  readonly #changed: IndexSet
  /** The camera's direction when the depths were worked out. */
  readonly #back = new Vector3()
  /** The depth of each of the painter's layers, and the same in rising order. */
  readonly #layerDepths: number[] = []
  #barriers: readonly number[] = []
  #layersSeen = 0
  #hasNewArt = false
  #mustArrange = false

  constructor(private readonly view: View) {
    this.rows = new SpriteRows(view)
    this.batches = new SpriteBatches(view, this.rows)
    this.#painter = painterOf(view)
    const { store } = this.rows
    this.#changed = addReader(store.changes)
    for (let index = 0; index < view.world.entities.at.length; index++) if (store.has(index)) this.#changed.add(index)
  }

  draw(): void {
    const { length } = this.view.world.entities.at
    this.rows.makeRoom(length)
    this.#order.makeRoom(length)
    this.batches.makeRoom(length)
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
    if (this.#mustArrange) batches.arrange(order, this.#barriers)
    this.#mustArrange = false
    writeFrames(this.view.world, this.rows, batches.owners, batches.count, batches.buffers.spots)
    batches.flush()
  }

  dispose(): void {
    removeReader(this.rows.store.changes, this.#changed)
    this.batches.dispose()
    this.rows.shelf.dispose()
  }

  #takeChanges(): void {
    const changed = this.#changed
    this.rows.store.changes.collect()
    for (let i = 0; i < changed.size; i++) this.#update(changed.items[i])
    changed.clear()
    this.rows.shelf.sweep()
  }

  #takeLoadedArt(): void {
    const { shelf, arts, isDrawable } = this.rows
    shelf.items.forEach(this.#pollArt)
    if (!this.#hasNewArt) return
    this.#hasNewArt = false
    this.batches.table.fill([...shelf.items.values()])
    for (let index = 0; index < arts.length; index++) if (arts[index] && isDrawable[index] === 0) this.#update(index)
  }

  readonly #pollArt = (art: SpriteArt): void => {
    if (art.takeLoaded() && art.texture) this.#hasNewArt = true
  }

  #update(index: number): void {
    const { arts } = this.rows
    const before = arts[index]
    this.rows.update(index)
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
  }

  #rank(index: number): void {
    const m = this.view.poses.matrices
    const order = this.#order
    const from = index * MATRIX_SIZE + 9
    // `|| 0` turns NaN and -0, whose bits would sort elsewhere, into 0.
    const depth = this.#painter.depthOf(m[from], m[from + 1], m[from + 2]) || 0
    const rank = this.rows.sortsByY[index] === 0 ? -Infinity : Math.fround(0 - m[from + 1]) || 0
    if (depth === order.depths[index] && rank === order.ranks[index]) return
    order.depths[index] = depth
    order.ranks[index] = rank
    order.isStale = true
  }

  /** Runs for every moving sprite in every frame, so a plain move on the plane takes a path of its own. */
  #followPoses(): void {
    const { moved, matrices } = this.view.poses
    const { isDrawable, sortsByY } = this.rows
    const { slots, buffers } = this.batches
    const { array } = buffers.spots
    const { back } = this.#painter
    const isHeadOn = back.x === 0 && back.y === 0
    let first = slots.length
    let last = -1
    for (let i = 0, { items, size, flags } = moved; i < size; i++) {
      const index = items[i]
      const slot = slots[index]
      if (slot < 0 || flags[index] !== ONLY_POSITION) {
        if (isDrawable[index] !== 0) this.#place(index)
        continue
      }
      const from = index * MATRIX_SIZE + 9
      const at = slot * SPOT_SIZE
      const z = Math.fround(matrices[from + 2])
      if (!isHeadOn || z !== array[at + 2] || sortsByY[index] !== 0) this.#rank(index)
      array[at] = matrices[from]
      array[at + 1] = matrices[from + 1]
      array[at + 2] = z
      if (slot < first) first = slot
      if (slot > last) last = slot
    }
    if (last >= 0) buffers.spots.noteWritten(first, last)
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
