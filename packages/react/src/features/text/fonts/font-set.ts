import type { LoadedFont } from './bitmap-font-asset.js'
import type { Font, Glyph } from './font.js'
import { ImageFont } from './image-font.js'
import { PageFont, TextCanvas } from './page-font.js'

/** The fonts that texts use, each made once. All are made anew when the page's fonts change. */
export class FontSet {
  /** It goes up whenever the fonts that were given out have become stale. */
  version = 0
  /** By bitmap font, and then by the style of the page font. */
  readonly #fonts = new Map<LoadedFont | undefined, Map<string, Font>>()
  readonly #pageFonts = typeof document === 'undefined' ? undefined : (document.fonts as FontFaceSet | undefined)
  #faceCount = this.#pageFonts?.size
  #canvas = TextCanvas.create()

  constructor(private readonly onChange: () => void) {
    this.#pageFonts?.addEventListener('loadingdone', this.#startOver)
  }

  /** How many fonts and glyphs it remembers. */
  get size(): number {
    let size = 0
    for (const styles of this.#fonts.values()) for (const font of styles.values()) size += 1 + font.size
    return size
  }

  get(families: string, weight: number, italic: boolean, bitmap: LoadedFont | undefined): Font {
    const styles = this.#fonts.get(bitmap) ?? new Map<string, Font>()
    this.#fonts.set(bitmap, styles)
    const key = `${italic} ${weight} ${families}`
    let font = styles.get(key)
    if (!font) {
      font = new PageFont(this.#canvas, families, weight, italic)
      if (bitmap) font = new ImageFont(bitmap, font)
      styles.set(key, font)
    }
    return font
  }

  /** Notices a style sheet that has brought a `@font-face`, or a loaded `FontFace` that was added. Neither has an event. */
  poll(): void {
    if (this.#pageFonts?.size !== this.#faceCount) this.#startOver()
  }

  keepOnly(fonts: ReadonlySet<Font>, glyphs: ReadonlySet<Glyph>): void {
    for (const [bitmap, styles] of this.#fonts) {
      for (const [key, font] of styles) {
        if (fonts.has(font)) font.keepOnly(glyphs)
        else styles.delete(key)
      }
      if (styles.size === 0) this.#fonts.delete(bitmap)
    }
  }

  dispose(): void {
    this.#pageFonts?.removeEventListener('loadingdone', this.#startOver)
  }

  /** The canvas is new too, since a canvas may keep the faces that it chose when its font was set. */
  readonly #startOver = (): void => {
    this.#faceCount = this.#pageFonts?.size
    this.#canvas = TextCanvas.create()
    this.#fonts.clear()
    this.version++
    this.onChange()
  }
}
