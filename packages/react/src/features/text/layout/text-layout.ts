import type { Text, Values } from '#core'
import type { Font, Glyph } from '../fonts/font.js'
import { hasRightToLeft } from './characters.js'
import { Directions } from './directions.js'
import { Lines } from './lines.js'
import { Pieces } from './pieces.js'

/** The fields of a `Text` that decide where its glyphs go, with lengths in ems. */
export interface LayoutSettings {
  /** Infinite for no wrapping. */
  maxWidth: number
  /** 0 for the font's own. */
  lineHeight: number
  letterSpacing: number
  anchorX: number
  anchorY: number
  align: Values<typeof Text.schema>['align']
}

/** Shared by all layouts, so that a text of plain characters is laid out with no allocation. */
const pieces = /* @__PURE__ */ new Pieces()
const lines = /* @__PURE__ */ new Lines()

/** Where the glyphs of one text are, in ems from its anchor, with Y up. */
export class TextLayout {
  /** The glyphs that have ink, up to `count`, line by line and from left to right. */
  readonly glyphs: Glyph[] = []
  /** For each of those, the x and y of the pen on the baseline. */
  readonly places: number[] = []
  count = 0
  /** The box round its lines. */
  left = 0
  bottom = 0
  width = 0
  height = 0

  set(text: string, font: Font, settings: Readonly<LayoutSettings>): void {
    pieces.read(text, font)
    const directions = !pieces.isPlain && hasRightToLeft(text) ? new Directions(pieces, font) : undefined
    lines.wrap(pieces, font, settings.maxWidth, settings.letterSpacing)
    const lineHeight = settings.lineHeight || font.lineHeight
    this.count = 0
    this.width = lines.widest
    this.height = lines.count * lineHeight
    this.left = -settings.anchorX * this.width
    this.bottom = -settings.anchorY * this.height
    const firstBaseline = this.bottom + this.height - font.ascent - (lineHeight - font.lineHeight) / 2
    for (let line = 0; line < lines.count; line++) {
      const share = indentShare(settings, directions?.isRightToLeft(lines.starts[line]) ?? false)
      const x = snap(this.left + (this.width - lines.widths[line]) * share, font.pixelsPerEm)
      const y = snap(firstBaseline - line * lineHeight, font.pixelsPerEm)
      this.#placeLine(lines.starts[line], lines.ends[line], x, y, directions)
    }
  }

  #placeLine(start: number, end: number, x: number, y: number, directions: Directions | undefined): void {
    const order = directions?.orderOf(start, end)
    let previous = -1
    for (let n = 0; n < end - start; n++) {
      const piece = order ? order[n] : start + n
      const glyph = pieces.glyphs[piece]
      // A gap belongs to the later of two pieces in reading order.
      if (n > 0) x += lines.gaps[Math.max(piece, previous)]
      previous = piece
      if (glyph.hasInk) {
        this.places[this.count * 2] = x
        this.places[this.count * 2 + 1] = y
        this.glyphs[this.count++] = glyph
      }
      x += glyph.advance
    }
  }
}

/** How much of a line's spare room goes to its left. */
function indentShare({ align, anchorX }: Readonly<LayoutSettings>, isRightToLeft: boolean): number {
  if (align === 'auto') return Math.max(0, Math.min(1, Math.round(anchorX * 2) / 2))
  if (align === 'center') return 0.5
  return Number(align === 'right' || align === (isRightToLeft ? 'start' : 'end'))
}

/** Keeps a bitmap font on whole pixels. Exact halves are common, and the nudge settles them all the same way. */
function snap(ems: number, pixelsPerEm: number): number {
  return pixelsPerEm > 0 ? Math.round(ems * pixelsPerEm + 1e-6) / pixelsPerEm : ems
}
