import { BASE, FINE, GlyphTable, type Level } from './atlas/glyph-table.js'
import { FontSet } from './fonts/font-set.js'
import type { Font, Glyph } from './fonts/font.js'
import type { TextLayout } from './layout/text-layout.js'

/** Up to this many fonts and glyphs are remembered, used or not, while the atlases have room. */
const SPARE_GLYPHS = 2048
/** By level: after a picture has found no room, no other is painted for this many calls of `update`. */
const PAUSES = [60, 600]

/** A text, as far as it keeps fonts and glyphs alive. */
export interface GlyphUse {
  readonly font: Font | undefined
  readonly layout: TextLayout
  /** Whether it is so large on screen that it wants fine pictures. */
  readonly isLarge: boolean
}

/** The texts of one view. */
export interface GlyphUser {
  readonly rows: readonly (GlyphUse | undefined)[]
  /** Called when the page's fonts have changed, which may be while the view rests. */
  wake(): void
}

/**
 * The fonts and glyphs of all the views on one renderer. Changing a text counts no references. Instead, when an atlas is
 * full or many glyphs have been made, the texts are searched and whatever they do not use is dropped.
 */
export class GlyphCache {
  readonly users = new Set<GlyphUser>()
  readonly fonts = new FontSet(() => this.users.forEach((user) => user.wake()))
  readonly table = new GlyphTable((level, height) => this.#makeRoom(level, height))
  #sizeLimit = SPARE_GLYPHS
  /** By level, what is left of its pause. */
  readonly #pauses = [0, 0]
  /** Whether some glyph in use may have no picture, for want of room. */
  #isShort = false

  /** Whether glyphs are left out, because more are in use than the atlases hold. */
  get isFull(): boolean {
    return this.#pauses[BASE] > 0
  }

  /** Call it in each frame, once the texts are laid out. `hasChanged` says whether any was. */
  update(hasChanged: boolean): void {
    for (let level = BASE; level <= FINE; level++) if (this.#pauses[level] > 0) this.#pauses[level]--
    if (hasChanged && this.fonts.size > this.#sizeLimit) this.#collect(true, 0)
    if (!this.#isShort || this.isFull) return
    this.#isShort = false
    for (const { rows } of this.users) for (const row of rows) if (row) this.prepare(row.layout)
  }

  /** Gives each glyph of a layout its row and its picture. The layout must be among those of the `users`. */
  prepare({ glyphs, count }: TextLayout): void {
    for (let i = 0; i < count; i++) {
      if (this.table.has(glyphs[i], BASE)) continue
      this.table.add(glyphs[i])
      if (!this.isFull) this.#paint(glyphs[i], BASE)
      this.#isShort ||= this.isFull
    }
  }

  /** Paints a layout's fine pictures until about `budget` pixels are painted, and gives what is left of that. */
  refine({ glyphs, count }: TextLayout, budget: number): number {
    for (let i = 0; i < count && budget > 0 && this.#pauses[FINE] === 0 && !this.#isShort; i++) {
      if (!this.table.has(glyphs[i], FINE)) budget -= this.#paint(glyphs[i], FINE)
    }
    return budget
  }

  dispose(): void {
    this.fonts.dispose()
    this.table.dispose()
  }

  #paint(glyph: Glyph, level: Level): number {
    const pixels = this.table.paint(glyph, level)
    if (!this.table.has(glyph, level)) this.#pauses[level] = PAUSES[level]
    return pixels
  }

  /** Fine pictures give way to a glyph that has none. */
  #makeRoom(level: Level, height: number): void {
    this.#collect(level === FINE || !(this.table.distances.isAtLimit || this.table.colors.isAtLimit), height)
  }

  #collect(keepsFine: boolean, nextHeight: number): void {
    const fonts = new Set<Font>()
    const used = new Set<Glyph>()
    const large = new Set<Glyph>()
    for (const { rows } of this.users) {
      for (const row of rows) {
        if (!row?.font) continue
        fonts.add(row.font)
        for (let i = 0; i < row.layout.count; i++) {
          used.add(row.layout.glyphs[i])
          if (row.isLarge && keepsFine) large.add(row.layout.glyphs[i])
        }
      }
    }
    this.fonts.keepOnly(fonts, used)
    if (!this.table.keepOnly(used, large, nextHeight)) this.#isShort = true
    this.#sizeLimit = SPARE_GLYPHS + 2 * this.fonts.size
  }
}
