import { classOf } from '../layout/characters.js'

/** In ems. It is the clear margin round each glyph's picture. */
export const MAX_OUTLINE = 0.25

/** The longest side of a glyph's picture, in pixels. */
export const MAX_PICTURE_SIDE = 1024

/** How a picture is drawn: as a shape in the text's colour, in its own colours, or as a bitmap font's pixels. */
export const SHAPE = 1
export const COLORED = 2
export const SOFT_BITMAP = 3
export const HARD_BITMAP = 4

/** A glyph as pixels, with a margin for its outline. */
export interface GlyphPicture {
  readonly kind: typeof SHAPE | typeof COLORED | typeof SOFT_BITMAP | typeof HARD_BITMAP
  readonly width: number
  readonly height: number
  /** Top row first, and not multiplied by alpha. */
  readonly rgba: Uint8ClampedArray
  readonly pixelsPerEm: number
  /** Its top left corner, in ems from the pen on the baseline, with Y up. */
  readonly left: number
  readonly top: number
}

/** Paints a glyph as near to a resolution as it can. Gives nothing where there is no canvas, or no finer picture. */
export type Painter = (pixelsPerEm: number, isFiner: boolean) => GlyphPicture | undefined

/** A piece of text in one font, which is drawn as one picture. */
export class Glyph {
  /** As `classOf` gives it. */
  readonly class: number
  readonly hasInk: boolean
  /** Its row in the `GlyphTable`, or -1. */
  row = -1
  /** The box round its ink, in ems from the pen, once it has a row. */
  readonly ink = { left: 0, bottom: 0, right: 0, top: 0 }
  /** The kerning towards the glyphs that have followed it, in ems. */
  readonly kernings = new Map<Glyph, number>()

  constructor(
    readonly text: string,
    /** How far it moves the pen, in ems. */
    readonly advance: number,
    /** `undefined` for a glyph with no ink. */
    readonly paint: Painter | undefined,
  ) {
    this.class = classOf(text)
    this.hasInk = paint !== undefined
  }
}

const MAX_KERNINGS = 256

/** A source of glyphs, which makes each once. Lengths are in ems. */
export abstract class Font {
  /** From one line to the next, and from the top of a line to its baseline. */
  abstract readonly lineHeight: number
  abstract readonly ascent: number
  /** The grid that lines are kept on, or 0. */
  readonly pixelsPerEm: number = 0
  readonly #glyphs = new Map<string, Glyph>()

  /** How many glyphs it remembers. */
  get size(): number {
    return this.#glyphs.size
  }

  glyphOf(piece: string): Glyph {
    let glyph = this.#glyphs.get(piece)
    if (!glyph) {
      glyph = this.createGlyph(piece)
      this.#glyphs.set(piece, glyph)
    }
    return glyph
  }

  /** The pieces that a character with its marks is drawn as. */
  partsOf(grapheme: string): readonly string[] {
    return [grapheme]
  }

  kerning(first: Glyph, second: Glyph): number {
    let amount = first.kernings.get(second)
    if (amount === undefined) {
      amount = this.measureKerning(first, second)
      if (first.kernings.size === MAX_KERNINGS) first.kernings.clear()
      first.kernings.set(second, amount)
    }
    return amount
  }

  /** Forgets all other glyphs. */
  keepOnly(used: ReadonlySet<Glyph>): void {
    for (const [piece, glyph] of this.#glyphs) {
      if (used.has(glyph)) glyph.kernings.clear()
      else this.#glyphs.delete(piece)
    }
  }

  abstract createGlyph(piece: string): Glyph
  protected abstract measureKerning(first: Glyph, second: Glyph): number
}

/** The margin of a picture in pixels: room for the widest outline, and for its soft edge. */
export const marginAt = (pixelsPerEm: number): number => Math.ceil(MAX_OUTLINE * pixelsPerEm) + 2

/** A resolution, lowered if ink of this length in ems would not fit into a picture. */
export function fittedResolution(pixelsPerEm: number, ems: number): number {
  return Math.min(pixelsPerEm, (MAX_PICTURE_SIDE - 16) / (ems + 2 * MAX_OUTLINE))
}
