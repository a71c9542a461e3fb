import type { Box3 } from 'three'
import { grown, ONLY_POSITION, Sprite, type Changes, type Entity } from '#core'
import {
  flatLightingOf,
  FlatQueue,
  flatOrderOf,
  type Drawer,
  type FlatLights,
  type PickRay,
  type View,
} from '../../engine.js'
import { FrameWriter } from './frame-writer.js'
import type { SpriteAtlas } from './sprite-atlas.js'
import { SpriteBatches } from './sprite-batches.js'
import { spriteExtent } from './sprite-extent.js'
import { addSpriteBounds, pickSprites } from './sprite-picking.js'
import { SpriteRows } from './sprite-rows.js'

/** Where more than one in this many sprites may have moved, writing them all in turn is faster than seeking them. */
const DENSE = 3

/** Draws every `Sprite`, in the one order and in as few draw calls as that allows. */
export class SpriteDrawer implements Drawer {
  readonly #rows: SpriteRows
  readonly #order: FlatQueue
  readonly #batches: SpriteBatches
  readonly #frames: FrameWriter
  readonly #changes: Changes
  /** A list of the entities that changed in more than their position. */
  #notOnlyMoved: Uint32Array = new Uint32Array(0)
  /** The lights that the sprites were last arranged for. */
  #lights: FlatLights | undefined
  #hasNewAtlas = false
  #mustArrange = false

  constructor(private readonly view: View) {
    this.#rows = new SpriteRows(view)
    this.#batches = new SpriteBatches(view, this.#rows)
    this.#frames = new FrameWriter(view.world, this.#rows)
    this.#order = new FlatQueue(view, { extentOf: (index, box) => spriteExtent(this.#rows, index, box) })
    this.#changes = view.world.changes(Sprite)
  }

  draw(): void {
    const { length } = this.view.world.entities.at
    this.#rows.makeRoom(length)
    this.#batches.makeRoom(length)
    this.#frames.makeRoom(length)
    this.#notOnlyMoved = grown(this.#notOnlyMoved, length)
    flatOrderOf(this.view).update()
    this.#takeChanges()
    this.#takeLoadedAtlases()
    this.#followPoses()
  }

  /** Sprites are arranged here and not in `draw`, because their order depends on what the other drawers do there. */
  finish(): void {
    const order = this.#order
    const batches = this.#batches
    const { lights } = flatLightingOf(this.view)
    if (order.takeChange() || lights !== this.#lights) this.#mustArrange = true
    this.#lights = lights
    // Buffers that grow start empty.
    if (order.count > batches.buffers.capacity) this.#frames.forgetAll()
    if (this.#mustArrange) batches.arrange(order, lights)
    this.#mustArrange = false
    this.#frames.write(batches)
    batches.flush()
  }

  pick(ray: PickRay): void {
    pickSprites(ray, this.#batches, this.#order, this.view.world)
  }

  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    addSpriteBounds(box, this.#batches, this.view, includes)
  }

  dispose(): void {
    this.#changes.dispose()
    this.#order.dispose()
    this.#frames.dispose()
    this.#batches.dispose()
    this.#rows.dispose()
  }

  #takeChanges(): void {
    const changed = this.#changes.take()
    this.#rows.styling.collectChanged(changed)
    this.#rows.extras.beginFrame()
    for (let i = 0; i < changed.size; i++) this.#update(changed.items[i])

    this.#rows.atlasChoice.freeUnused()
  }

  #takeLoadedAtlases(): void {
    const { atlases, isDrawable } = this.#rows
    const { cache } = this.#rows.atlasChoice
    cache.forEach(this.#pollAtlas)
    if (!this.#hasNewAtlas) return
    this.#hasNewAtlas = false
    this.#frames.forgetAll()
    const all: SpriteAtlas[] = []
    cache.forEach((atlas) => all.push(atlas))
    this.#batches.table.fill(all)
    for (let index = 0; index < atlases.length; index++)
      if (atlases[index] && (isDrawable[index] === 0 || atlases[index]!.showsCamera)) this.#update(index)
  }

  readonly #pollAtlas = (atlas: SpriteAtlas): void => {
    if (atlas.takeLoaded() && atlas.texture) this.#hasNewAtlas = true
  }

  #update(index: number): void {
    const { atlases, kinds } = this.#rows
    const before = atlases[index]
    const kindBefore = kinds[index]
    this.#rows.update(index)
    this.#frames.forget(index)
    if (atlases[index] !== before || kinds[index] !== kindBefore) this.#mustArrange = true
    this.#place(index)
  }

  /** Brings a sprite into the order or out of it, and writes it if it has a slot. */
  #place(index: number): void {
    const { poses } = this.view
    const batches = this.#batches
    const isDrawn = this.#rows.isDrawable[index] !== 0 && !poses.isHidden(index)
    if (!isDrawn) {
      this.#order.delete(index)
      batches.clearSlot(index)
      return
    }
    this.#order.set(index, this.#rows.sortsByY[index] !== 0)
    if (batches.slots[index] >= 0) batches.write(index, batches.slots[index])
    else this.#frames.forget(index)
  }

  #followPoses(): void {
    const { isDrawable } = this.#rows
    const others = this.#notOnlyMoved
    const count = this.#listNotOnlyMoved()
    const movedCount = this.view.poses.changed.size - count
    if (movedCount > 0) {
      const keepsZ = movedCount * DENSE > this.#batches.count ? this.#writeMovedRange() : this.#writeEachMoved()
      this.#order.followPoses(keepsZ)
    }
    for (let i = 0; i < count; i++) if (isDrawable[others[i]] !== 0) this.#place(others[i])
  }

  #listNotOnlyMoved(): number {
    const { items, size, flags } = this.view.poses.changed
    const list = this.#notOnlyMoved
    let count = 0
    for (let i = 0; i < size; i++) if (flags[items[i]] !== ONLY_POSITION) list[count++] = items[i]
    return count
  }

  /** Writes all the slots from the first sprite that only moved to the last, and says whether they keep their z. */
  #writeMovedRange(): boolean {
    const { flags } = this.view.poses.changed
    const { owners, count } = this.#batches
    let start = 0
    let end = count
    while (start < end && flags[owners[start]] !== ONLY_POSITION) start++
    while (start < end && flags[owners[end - 1]] !== ONLY_POSITION) end--
    return this.#batches.writeMotion(start, end)
  }

  /** Writes the slots of the sprites that only moved, and says whether they keep their z. */
  #writeEachMoved(): boolean {
    const { items, size, flags } = this.view.poses.changed
    const batches = this.#batches
    let keepsZ = true
    for (let i = 0; i < size; i++) {
      const slot = batches.slots[items[i]]
      if (slot >= 0 && flags[items[i]] === ONLY_POSITION && !batches.writeMotion(slot, slot + 1)) keepsZ = false
    }
    return keepsZ
  }
}
