import { DataTexture, FloatType, RGBAFormat, type IUniform } from 'three'
import { grown } from '#core'
import { marginAt, type Glyph, type GlyphPicture } from '../fonts/font.js'
import { Atlas, type Region } from './atlas.js'
import { imagesOf, type GlyphImages } from './glyph-images.js'

/** The pixels per em of the picture that every glyph has, and of the one that it gets while it is large on screen. */
export const RESOLUTIONS = [48, 192] as const
export const BASE = 0
export const FINE = 1
export type Level = typeof BASE | typeof FINE

/** Pictures in each line of the texture. */
export const TABLE_WIDTH = 128
export const TEXELS_PER_PICTURE = 3
const PICTURE_SIZE = TEXELS_PER_PICTURE * 4
const LINE_SIZE = TABLE_WIDTH * PICTURE_SIZE

interface Stored {
  readonly picture: Omit<GlyphPicture, 'rgba'>
  readonly distances: Region
  readonly colors: Region | undefined
}

interface Row {
  readonly glyph: Glyph
  /** By level. `null` says that the glyph has no such picture. */
  readonly pictures: (Stored | null | undefined)[]
}

/**
 * The pictures of glyphs, and a texture that says where each is. A quad names only its glyph's row, so pictures can be
 * moved, dropped and refined without touching any text. A row has a picture for each level, and a picture three texels:
 *
 * 1. its top left in ems from the pen, its pixels per em, and its kind, which is 0 if it is not there;
 * 2. its x, y and layer among the distances, and its width;
 * 3. the same among the colours, and its height.
 */
export class GlyphTable {
  readonly uniform: IUniform<DataTexture | null> = { value: null }
  readonly distances = new Atlas('distances')
  readonly colors = new Atlas('colors')
  readonly #rows: (Row | undefined)[] = []
  readonly #freeRows: number[] = []
  #data: Float32Array = new Float32Array(0)

  /** `onFull` may call `keepOnly` to make room for a picture of that height. */
  constructor(private readonly onFull: (level: Level, height: number) => void) {}

  /** Whether `paint` has nothing more to do for a glyph. */
  has(glyph: Glyph, level: Level): boolean {
    return glyph.row >= 0 && this.#rows[glyph.row]!.pictures[level] !== undefined
  }

  /** Gives a glyph a row if it has none. It shows nothing until it is painted. */
  add(glyph: Glyph): void {
    if (glyph.row >= 0) return
    glyph.row = this.#freeRows.pop() ?? this.#rows.length
    this.#rows[glyph.row] = { glyph, pictures: [undefined, undefined] }
    this.#writeRow(glyph.row)
  }

  /** Paints a glyph that has a row, and stores the picture if there is room. Gives the number of pixels painted. */
  paint(glyph: Glyph, level: Level): number {
    const { pictures } = this.#rows[glyph.row]!
    const picture = glyph.paint!(RESOLUTIONS[level], level === FINE)
    if (!picture) {
      pictures[level] = null
      return 0
    }
    if (level === BASE) noteInk(glyph, picture)
    const images = imagesOf(picture)
    let stored = this.#store(picture, images)
    if (!stored) {
      this.onFull(level, picture.height)
      stored = this.#store(picture, images)
    }
    pictures[level] = stored
    this.#writeRow(glyph.row)
    return picture.width * picture.height
  }

  /**
   * Frees the rows of glyphs that are not `used`, and the fine pictures of those that are not `large`. Says whether all
   * the rest are still there, which in a full atlas they may not be.
   */
  keepOnly(used: ReadonlySet<Glyph>, large: ReadonlySet<Glyph>, nextHeight: number): boolean {
    const rows = this.#rows
    for (const [number, row] of rows.entries()) {
      if (!row) continue
      if (!large.has(row.glyph)) row.pictures[FINE] = undefined
      if (used.has(row.glyph)) continue
      row.glyph.row = -1
      rows[number] = undefined
      this.#freeRows.push(number)
    }
    const kept = rows.flatMap((row) => row?.pictures ?? [])
    const distances = kept.flatMap((stored) => stored?.distances ?? [])
    const colors = kept.flatMap((stored) => stored?.colors ?? [])
    this.distances.repack(distances, nextHeight)
    this.colors.repack(colors, nextHeight)
    for (const [number, row] of rows.entries()) {
      row?.pictures.forEach((stored, level) => {
        if (stored?.distances.layer === -1 || stored?.colors?.layer === -1) row.pictures[level] = undefined
      })
      if (row) this.#writeRow(number)
    }
    return [...distances, ...colors].every(({ layer }) => layer >= 0)
  }

  dispose(): void {
    this.uniform.value?.dispose()
    this.distances.dispose()
    this.colors.dispose()
  }

  #store({ rgba: _rgba, ...picture }: GlyphPicture, images: GlyphImages): Stored | undefined {
    const { width, height } = picture
    const colors = images.colors && this.colors.add(images.colors, width, height)
    if (images.colors && !colors) return undefined
    const distances = this.distances.add(images.distances, width, height)
    return distances && { picture, distances, colors }
  }

  #writeRow(number: number): void {
    const start = number * RESOLUTIONS.length * PICTURE_SIZE
    if (start >= this.#data.length) this.#grow()
    for (const [level, stored] of this.#rows[number]!.pictures.entries()) {
      const at = start + level * PICTURE_SIZE
      this.#data.fill(0, at, at + PICTURE_SIZE)
      if (!stored) continue
      const { picture, distances, colors = distances } = stored
      this.#data.set([picture.left, picture.top, picture.pixelsPerEm, picture.kind], at)
      this.#data.set([distances.x, distances.y, distances.layer, picture.width], at + 4)
      this.#data.set([colors.x, colors.y, colors.layer, picture.height], at + 8)
    }
    this.uniform.value!.needsUpdate = true
  }

  #grow(): void {
    this.#data = grown(this.#data, this.#data.length + LINE_SIZE)
    const lines = this.#data.length / LINE_SIZE
    this.uniform.value?.dispose()
    this.uniform.value = new DataTexture(this.#data, TABLE_WIDTH * TEXELS_PER_PICTURE, lines, RGBAFormat, FloatType)
  }
}

function noteInk({ ink }: Glyph, { left, top, width, height, pixelsPerEm }: GlyphPicture): void {
  const margin = marginAt(pixelsPerEm)
  ink.left = left + margin / pixelsPerEm
  ink.right = left + (width - margin) / pixelsPerEm
  ink.top = top - margin / pixelsPerEm
  ink.bottom = top - (height - margin) / pixelsPerEm
}
