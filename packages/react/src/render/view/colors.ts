import { Color } from 'three'

const MAX_REMEMBERED = 4096

/** Parses CSS colours into three's linear working space, each once. */
export class Colors {
  readonly #parsed = new Map<string, Color>()

  /** Shared, so copy it rather than change it. three warns of a colour that it does not know, which is then white. */
  parse(css: string): Readonly<Color> {
    let color = this.#parsed.get(css)
    if (color) return color
    // A game that animates a colour makes new strings for ever.
    if (this.#parsed.size >= MAX_REMEMBERED) this.#parsed.clear()
    color = new Color().setStyle(css)
    this.#parsed.set(css, color)
    return color
  }
}
