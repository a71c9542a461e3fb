import type { Box3, Material } from 'three'
import { Text, type Changes, type Entity, type Shared } from '#core'
import { FlatBatch, type Drawer, type PickRay, type View } from '../../engine.js'
import { BASE, RESOLUTIONS } from './atlas/glyph-table.js'
import { GlyphCache } from './glyph-cache.js'
import { ScreenSize } from './screen-size.js'
import { createTextMaterial, QUAD_ATTRIBUTES } from './text-material.js'
import { TextQuads } from './text-quads.js'
import { TextRows } from './text-rows.js'

/** On one entity, a text is in front of its sprite and its shape. */
const ORDER = 2
/** In device pixels per em. A text counts as large from the first until it falls below the second. */
const LARGE = RESOLUTIONS[BASE] * 1.35
const STILL_LARGE = RESOLUTIONS[BASE] * 1.15
/** How many pixels of fine pictures a frame paints, which is two or three letters. */
const REFINING_BUDGET = 100_000

/** Draws every `Text`, whatever its font, with one material. */
export class TextDrawer implements Drawer {
  /** Whether fine pictures are still to be painted. */
  isBusy = false
  readonly #glyphs: Shared<GlyphCache>
  readonly #rows: TextRows
  readonly #batch: FlatBatch
  readonly #material: Material
  readonly #quads: TextQuads
  readonly #screen: ScreenSize
  readonly #changes: Changes

  constructor(private readonly view: View) {
    this.#glyphs = view.gpu.acquire(GlyphCache, () => new GlyphCache())
    const { fonts, table, users } = this.#glyphs.value
    this.#rows = new TextRows(view, fonts)
    users.add(this.#rows)
    this.#batch = new FlatBatch(view, { order: ORDER, attributes: QUAD_ATTRIBUTES })
    this.#material = createTextMaterial(this.#batch, table)
    this.#quads = new TextQuads(this.#batch, this.#material, this.#rows.store, view.colors)
    this.#screen = new ScreenSize(view)
    this.#changes = view.world.changes(Text)
  }

  draw(): void {
    const changed = this.#changes.take()
    this.#rows.addStale(changed)
    for (let i = 0; i < changed.size; i++) this.#update(changed.items[i])
    this.#glyphs.value.update(changed.size > 0)
    if (this.#screen.update() || changed.size > 0 || this.view.poses.hasAnyMoved || this.isBusy) this.#refineLarge()
    this.#batch.update()
  }

  finish(): void {
    this.#batch.finish()
  }

  pick(ray: PickRay): void {
    this.#batch.pick(ray)
  }

  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    this.#batch.bounds(box, includes)
  }

  dispose(): void {
    this.#changes.dispose()
    this.#batch.dispose()
    this.#material.dispose()
    this.#rows.dispose()
    this.#glyphs.value.users.delete(this.#rows)
    this.#glyphs.release()
  }

  #update(index: number): void {
    const glyphs = this.#glyphs.value
    const row = this.#rows.update(index)
    if (!row) return this.#batch.delete(index)
    glyphs.prepare(row.layout)
    this.#quads.write(index, row)
    if (!glyphs.isFull) return
    const problem =
      'may lack characters, since more different ones are in use than fit the atlas, which holds about 5,000.'
    this.#rows.report('atlas', index, `${problem} Show fewer at a time, or use fewer fonts and weights.`)
  }

  /** Finds the texts that are large on screen, and has some of their fine pictures painted. */
  #refineLarge(): void {
    const { rows } = this.#rows
    const { indices } = this.view.world.query(Text)
    let budget = REFINING_BUDGET
    for (let i = 0; i < indices.length; i++) {
      const index = indices[i]
      const row = rows[index]
      if (!row) continue
      if (this.#screen.exceeds(index, row, row.isLarge ? STILL_LARGE : LARGE) !== row.isLarge) {
        row.isLarge = !row.isLarge
        this.#quads.write(index, row)
      }
      if (row.isLarge) budget = this.#glyphs.value.refine(row.layout, budget)
    }
    this.isBusy = budget <= 0
  }
}
