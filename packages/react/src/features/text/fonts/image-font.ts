import type { BitmapGlyph } from '#core/formats.js'
import { joins } from '../layout/characters.js'
import type { LoadedFont } from './bitmap-font-asset.js'
import { fittedResolution, Font, Glyph, HARD_BITMAP, marginAt, SHAPE, SOFT_BITMAP, type GlyphPicture } from './font.js'

const pairOf = (first: number, second: number): number => first * 2 ** 21 + second

/** A bitmap font. What it lacks, and words whose letters join, come from a page font. */
export class ImageFont extends Font {
  readonly lineHeight: number
  readonly ascent: number
  override readonly pixelsPerEm: number
  readonly #kernings: ReadonlyMap<number, number>

  constructor(
    private readonly loaded: LoadedFont,
    private readonly fallback: Font,
  ) {
    super()
    const { size, lineHeight, base, kernings } = loaded.font
    this.pixelsPerEm = size
    this.lineHeight = lineHeight / size
    this.ascent = base / size
    this.#kernings = new Map(kernings.map(({ first, second, amount }) => [pairOf(first, second), amount / size]))
  }

  override partsOf(grapheme: string): readonly string[] {
    const parts = Array.from(grapheme.replace(/(?<=.)[\ufe0e\ufe0f]/u, ''))
    return parts.every((part) => this.#codeOf(part) >= 0) ? parts : [grapheme]
  }

  createGlyph(piece: string): Glyph {
    const glyph = this.loaded.font.glyphs.get(this.#codeOf(piece))
    if (!glyph) return this.#borrow(piece)
    const hasInk = glyph.region.width * glyph.region.height > 0 && /\S/.test(piece)
    const paint = (pixelsPerEm: number, isFiner: boolean): GlyphPicture | undefined =>
      this.#paint(glyph, pixelsPerEm, isFiner)
    return new Glyph(piece, glyph.advance / this.pixelsPerEm, hasInk ? paint : undefined)
  }

  protected measureKerning(first: Glyph, second: Glyph): number {
    const codes = [this.#codeOf(first.text), this.#codeOf(second.text)]
    return codes.includes(-1) ? 0 : (this.#kernings.get(pairOf(codes[0], codes[1])) ?? 0)
  }

  /** The code point that the font has for a piece, or -1. Many fonts have only capitals, which then stand in. */
  #codeOf(piece: string): number {
    if (joins(piece)) return -1
    const { glyphs } = this.loaded.font
    const found = [piece, piece.toUpperCase(), piece.toLowerCase()].find(
      (text) => /^.$/su.test(text) && glyphs.has(text.codePointAt(0)!),
    )
    return found?.codePointAt(0) ?? -1
  }

  /** Its advance is rounded, so that the rest of the line stays on whole pixels. */
  #borrow(piece: string): Glyph {
    const { advance, paint } = this.fallback.createGlyph(piece)
    return new Glyph(piece, Math.round(advance * this.pixelsPerEm) / this.pixelsPerEm, paint)
  }

  #paint(glyph: BitmapGlyph, wanted: number, isFiner: boolean): GlyphPicture | undefined {
    const { size, base, distanceRange } = this.loaded.font
    const page = this.loaded.pages[glyph.page]
    const isField = distanceRange > 0
    if (!page || (isFiner && !isField)) return undefined
    const [x, y, width, height] = [glyph.region.x, glyph.region.y, glyph.region.width, glyph.region.height].map(
      Math.round,
    )
    const region = { x, y, width, height }
    const pixelsPerEm = isField ? fittedResolution(wanted, Math.max(width, height) / size) : size
    const scale = pixelsPerEm / size
    const margin = marginAt(pixelsPerEm)
    const bitmapKind = page.isSoft ? SOFT_BITMAP : HARD_BITMAP
    return {
      kind: isField ? SHAPE : bitmapKind,
      width: Math.ceil(width * scale) + 2 * margin,
      height: Math.ceil(height * scale) + 2 * margin,
      rgba: isField ? page.trace(region, distanceRange, scale, margin) : page.copy(region, margin),
      pixelsPerEm,
      left: glyph.offset.x / size - margin / pixelsPerEm,
      top: (base - glyph.offset.y) / size + margin / pixelsPerEm,
    }
  }
}
