import { grown } from '#core'
import type { Font, Glyph } from '../fonts/font.js'
import { isPlain, joins } from './characters.js'

/** A longer run of joined letters is cut, so that its picture stays of a size that the atlas can hold sharply. */
const MAX_JOINED = 24

/** In `Pieces.flags`: a dictionary has a word start here. */
export const STARTS_WORD = 1
/** It is a mark on the piece before, and stays with that. */
export const IS_MARK = 2

let segmenters: { readonly graphemes: Intl.Segmenter; readonly words: Intl.Segmenter } | undefined

/**
 * A text as the pieces that are drawn whole, in reading order. Most are one character with its marks. A word whose letters
 * join is one piece, since a browser shapes text but does not tell which glyphs it chose.
 */
export class Pieces {
  count = 0
  readonly glyphs: Glyph[] = []
  flags: Uint8Array = new Uint8Array(0)
  /** Whether the text was `isPlain`. */
  isPlain = true

  read(text: string, font: Font): void {
    this.count = 0
    this.isPlain = isPlain(text)
    if (this.isPlain) for (let i = 0; i < text.length; i++) this.#add(font.glyphOf(text[i]), 0)
    else this.#readGraphemes(tidy(text), font)
  }

  #readGraphemes(text: string, font: Font): void {
    segmenters ??= { graphemes: new Intl.Segmenter(), words: new Intl.Segmenter(undefined, { granularity: 'word' }) }
    const wordStarts = new Set(Array.from(segmenters.words.segment(text), ({ index }) => index))
    const joined: string[] = []
    let joinedFlags = 0
    const endJoined = (): void => {
      if (joined.length > 0) this.#add(font.glyphOf(joined.splice(0).join('')), joinedFlags)
    }
    for (const { segment, index } of segmenters.graphemes.segment(text)) {
      const flags = wordStarts.has(index) ? STARTS_WORD : 0
      const isJoined = joins(segment)
      if (!isJoined || flags !== 0 || joined.length === MAX_JOINED) endJoined()
      if (joined.length === 0) joinedFlags = flags
      if (isJoined) joined.push(segment)
      else font.partsOf(segment).forEach((part, i) => this.#add(font.glyphOf(part), i === 0 ? flags : IS_MARK))
    }
    endJoined()
  }

  #add(glyph: Glyph, flags: number): void {
    if (this.count === this.flags.length) this.flags = grown(this.flags, this.count + 1)
    this.flags[this.count] = flags
    this.glyphs[this.count++] = glyph
  }
}

/** A text with its letters composed, one kind of line end, and no other control characters. */
function tidy(text: string): string {
  return text
    .normalize()
    .replace(/\r\n?|[\u0085\u2028\u2029]/g, '\n')
    .replaceAll('\t', '    ')
    .replace(/(?!\n)\p{Cc}/gu, '')
}
