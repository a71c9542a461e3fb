import { SPACE, WIDE, classOf } from '../layout/characters.js'
import { COLORED, fittedResolution, Font, Glyph, marginAt, MAX_PICTURE_SIDE, SHAPE, type GlyphPicture } from './font.js'

/** In pixels. Browsers may round advances to whole pixels, which at this size does no harm. */
const MEASURED_SIZE = 1000
/** In ems. It leaves room for the marks of other scripts, which come from fonts that are taller than the first. */
const MIN_LINE_HEIGHT = 1.25
const GENERIC_FAMILY =
  /^(serif|sans-serif|monospace|cursive|fantasy|system-ui|math|emoji|fangsong|ui-[a-z-]+|-apple-system)$/i

/** The canvas that measures and paints page fonts. It remembers its font, since setting one is slow. */
export class TextCanvas {
  readonly #context: CanvasRenderingContext2D
  #font = ''

  /** `undefined` where there is none, as in Node. jsdom has canvas elements, but they cannot paint. */
  static create(): TextCanvas | undefined {
    return typeof document === 'undefined' || typeof OffscreenCanvas === 'undefined' ? undefined : new TextCanvas()
  }

  private constructor() {
    const canvas = document.createElement('canvas')
    canvas.width = MAX_PICTURE_SIDE
    canvas.height = MAX_PICTURE_SIDE
    // The language decides between the Chinese and Japanese forms of a character.
    canvas.lang = document.documentElement.lang
    this.#context = canvas.getContext('2d', { willReadFrequently: true })!
    this.#context.fillStyle = '#fff'
    this.#context.direction = 'ltr'
    this.#context.textRendering = 'geometricPrecision'
  }

  withFont(font: string): CanvasRenderingContext2D {
    if (font !== this.#font) this.#context.font = font
    this.#font = font
    return this.#context
  }
}

/** A list of families as CSS. Each name is quoted, since CSS ignores a whole font with a bare `Press Start 2P` in it. */
function cssFamilies(families: string): string {
  const names = (families.match(/"[^"]*"|'[^']*'|[^,\s][^,]*/g) ?? []).map((name) => name.trim())
  const quoted = names.map((name) =>
    GENERIC_FAMILY.test(name) ? name : JSON.stringify(name.replace(/^["']|["']$/g, '')),
  )
  return [...quoted, 'sans-serif'].join(', ')
}

/** A font of the page or the system, shaped and painted by the browser. With no canvas it has typical widths and no pictures. */
export class PageFont extends Font {
  readonly lineHeight: number
  readonly ascent: number
  readonly #style: string
  readonly #families: string

  constructor(
    private readonly canvas: TextCanvas | undefined,
    families: string,
    weight: number,
    italic: boolean,
  ) {
    super()
    this.#style = `${italic ? 'italic ' : ''}${weight}`
    this.#families = cssFamilies(families)
    const metrics = this.#measure('x', MEASURED_SIZE)
    const ascent = metrics ? metrics.fontBoundingBoxAscent / MEASURED_SIZE : 0.9
    const descent = metrics ? metrics.fontBoundingBoxDescent / MEASURED_SIZE : 0.2
    this.lineHeight = Math.max(MIN_LINE_HEIGHT, ascent + descent)
    this.ascent = (this.lineHeight + ascent - descent) / 2
  }

  createGlyph(piece: string): Glyph {
    const isBlank = /^[\s\p{Default_Ignorable_Code_Point}]+$/u.test(piece)
    const metrics = this.#measure(piece, MEASURED_SIZE)
    const advance = metrics ? metrics.width / MEASURED_SIZE : typicalAdvance(piece)
    if (isBlank) return new Glyph(piece, advance, undefined)
    const ems = metrics ? Math.max(inkWidth(metrics), inkHeight(metrics)) / MEASURED_SIZE : 0
    return new Glyph(piece, advance, (pixelsPerEm) => this.#paint(piece, fittedResolution(pixelsPerEm, ems)))
  }

  /** Only alphabets are kerned. Other pieces might join or change when they are measured side by side. */
  protected measureKerning(first: Glyph, second: Glyph): number {
    const pair = first.text + second.text
    const metrics = /^[ -\u05ff\u2010-\u2027]{2}$/.test(pair) && this.#measure(pair, MEASURED_SIZE)
    return metrics ? metrics.width / MEASURED_SIZE - first.advance - second.advance : 0
  }

  #contextAt(pixelsPerEm: number): CanvasRenderingContext2D | undefined {
    return this.canvas?.withFont(`${this.#style} ${pixelsPerEm}px ${this.#families}`)
  }

  #measure(text: string, pixelsPerEm: number): TextMetrics | undefined {
    return this.#contextAt(pixelsPerEm)?.measureText(text)
  }

  #paint(piece: string, pixelsPerEm: number): GlyphPicture | undefined {
    const context = this.#contextAt(pixelsPerEm)
    if (!context) return undefined
    const metrics = context.measureText(piece)
    const margin = marginAt(pixelsPerEm)
    const penX = margin + Math.ceil(metrics.actualBoundingBoxLeft)
    const penY = margin + Math.ceil(metrics.actualBoundingBoxAscent)
    const width = Math.min(MAX_PICTURE_SIDE, penX + Math.ceil(metrics.actualBoundingBoxRight) + margin)
    const height = Math.min(MAX_PICTURE_SIDE, penY + Math.ceil(metrics.actualBoundingBoxDescent) + margin)
    context.clearRect(0, 0, width, height)
    context.fillText(piece, penX, penY)
    const rgba = context.getImageData(0, 0, width, height).data
    const kind = hasColor(rgba) ? COLORED : SHAPE
    return { kind, width, height, rgba, pixelsPerEm, left: -penX / pixelsPerEm, top: penY / pixelsPerEm }
  }
}

const inkWidth = (metrics: TextMetrics): number => metrics.actualBoundingBoxLeft + metrics.actualBoundingBoxRight
const inkHeight = (metrics: TextMetrics): number => metrics.actualBoundingBoxAscent + metrics.actualBoundingBoxDescent

/** Glyphs are painted in white, so any other colour is the font's own. */
function hasColor(rgba: Uint8ClampedArray): boolean {
  for (let at = 0; at < rgba.length; at += 4) {
    if (rgba[at + 3] > 127 && Math.min(rgba[at], rgba[at + 1], rgba[at + 2]) < 240) return true
  }
  return false
}

function typicalAdvance(piece: string): number {
  const flags = classOf(piece)
  if (flags & WIDE) return 1
  const letters = piece.match(/[^\p{M}\p{Default_Ignorable_Code_Point}]/gu)?.length ?? 0
  return letters * (flags & SPACE ? 0.25 : 0.5)
}
