import bidiFactory, { type Bidi, type EmbeddingLevels } from 'bidi-js'
import type { Font } from '../fonts/font.js'
import { hasRightToLeft } from './characters.js'
import type { Pieces } from './pieces.js'

let bidi: Bidi | undefined

/** One code unit with the direction of a piece. bidi-js would take each half of a surrogate pair for a Latin letter. */
function standIn(piece: string): string {
  if (piece.codePointAt(0)! <= 0xffff) return piece[0]
  if (hasRightToLeft(piece)) return '\u05d0'
  return /^\p{L}/u.test(piece) ? 'a' : '*'
}

/** Which way each piece of a text runs, by Unicode's bidirectional algorithm. A paragraph follows its first letter. */
export class Directions {
  readonly #bidi: Bidi
  readonly #standIns: string
  readonly #levels: EmbeddingLevels

  /** Also swaps the brackets that run from right to left for their mirror images. */
  constructor({ glyphs, count }: Pieces, font: Font) {
    // Its types describe an ES module, which TypeScript takes for CommonJS. The default export is the function in both.
    bidi ??= (bidiFactory as unknown as () => Bidi)()
    this.#bidi = bidi
    this.#standIns = Array.from({ length: count }, (_, i) => standIn(glyphs[i].text)).join('')
    this.#levels = bidi.getEmbeddingLevels(this.#standIns)
    for (const [i, mirrored] of bidi.getMirroredCharactersMap(this.#standIns, this.#levels.levels)) {
      glyphs[i] = font.glyphOf(mirrored + glyphs[i].text.slice(1))
    }
  }

  /** Whether the paragraph of a piece runs from right to left. */
  isRightToLeft(piece: number): boolean {
    return this.#levels.paragraphs.find(({ end }) => piece <= end)?.level === 1
  }

  /** The pieces of the line from `start` up to `end`, from left to right. */
  orderOf(start: number, end: number): number[] {
    const order = Array.from({ length: end - start }, (_, i) => start + i)
    if (end === start) return order
    for (const [first, last] of this.#bidi.getReorderSegments(this.#standIns, this.#levels, start, end - 1)) {
      order.splice(first - start, last + 1 - first, ...order.slice(first - start, last + 1 - start).toReversed())
    }
    return order
  }
}
