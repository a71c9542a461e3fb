import { grown } from '#core'
import type { Font } from '../fonts/font.js'
import { canBreakBetween, SPACE } from './characters.js'
import { IS_MARK, STARTS_WORD, type Pieces } from './pieces.js'

/** In ems. A line that fits exactly must not wrap through rounding. */
const TOLERANCE = 1e-6

/** The pieces of a text, broken into lines. Lengths are in ems. */
export class Lines {
  count = 0
  /** For each line: its first piece, the piece after its last, and its width. */
  readonly starts: number[] = []
  readonly ends: number[] = []
  readonly widths: number[] = []
  widest = 0
  /** For each piece, the kerning and spacing between it and the one before. */
  gaps: Float64Array = new Float64Array(0)

  /** Fills each line with as many words as fit. `maxWidth` may be infinite. */
  wrap(pieces: Pieces, font: Font, maxWidth: number, letterSpacing: number): void {
    const { glyphs, flags, count } = pieces
    this.count = 0
    this.widest = 0
    this.#measureGaps(pieces, font, letterSpacing)
    let start = 0
    let lastBreak = 0
    let hasInk = false
    let width = 0
    for (let i = 0; i < count; i++) {
      const glyph = glyphs[i]
      let next = -1
      if (glyph.text === '\n') {
        this.#add(pieces, start, i, width > maxWidth)
        next = i + 1
      } else if (maxWidth < Infinity) {
        const canSplit = hasInk && !(flags[i] & IS_MARK)
        if (canSplit && canBreakBetween(glyphs[i - 1].class, glyph.class, (flags[i] & STARTS_WORD) !== 0)) lastBreak = i
        width += glyph.advance + (i > start ? this.gaps[i] : 0)
        if (glyph.class & SPACE) continue
        hasInk = true
        if (!canSplit || width <= maxWidth + TOLERANCE) continue
        next = lastBreak > start ? lastBreak : i
        this.#add(pieces, start, next, true)
      }
      if (next < 0) continue
      start = next
      hasInk = false
      width = 0
      i = next - 1
    }
    this.#add(pieces, start, count, width > maxWidth)
  }

  #measureGaps({ glyphs, flags, count }: Pieces, font: Font, letterSpacing: number): void {
    this.gaps = grown(this.gaps, count)
    for (let i = 1; i < count; i++) {
      this.gaps[i] = flags[i] & IS_MARK ? 0 : font.kerning(glyphs[i - 1], glyphs[i]) + letterSpacing
    }
  }

  /** Spaces at the end of a full line are left out, so that they do not shift its alignment. */
  #add({ glyphs }: Pieces, start: number, end: number, isFull: boolean): void {
    if (isFull) while (end > start && glyphs[end - 1].class & SPACE) end--
    let width = 0
    for (let i = start; i < end; i++) width += glyphs[i].advance + (i > start ? this.gaps[i] : 0)
    this.starts[this.count] = start
    this.ends[this.count] = end
    this.widths[this.count++] = width
    if (width > this.widest) this.widest = width
  }
}
