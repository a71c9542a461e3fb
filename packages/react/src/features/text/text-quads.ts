import type { Material } from 'three'
import type { Colors, FlatBatch, FlatItem } from '../../engine.js'
import { CRISP, IS_OUTLINE, QUAD_SIZE, SMOOTH, WANTS_FINE } from './text-material.js'
import type { TextRow, TextRows } from './text-rows.js'

const MAX_REMEMBERED_COLORS = 1024

/** Writes texts into a `FlatBatch`: a quad for each glyph, and before those one for each glyph's outline. */
export class TextQuads {
  readonly #packedColors = new Map<string, number>()

  constructor(
    private readonly batch: FlatBatch,
    private readonly material: Material,
    private readonly store: TextRows['store'],
    private readonly colors: Colors,
  ) {}

  write(index: number, row: TextRow): void {
    const { columns } = this.store
    const { count } = row.layout
    const opacity = Math.max(0, Math.min(1, columns.opacity[index])) || 0
    if (count === 0 || opacity === 0) return this.batch.delete(index)
    const outlines = row.outline > 0 ? count : 0
    const item = this.batch.set(index, outlines + count, this.material)
    const smooth = columns.smooth[index]
    const flags = (row.isLarge ? WANTS_FINE : 0) | (smooth === true ? SMOOTH : 0) | (smooth === false ? CRISP : 0)
    if (outlines > 0)
      writeGlyphs(item.floats, 0, row, this.#pack(columns.outlineColor[index]), opacity, flags | IS_OUTLINE)
    writeGlyphs(item.floats, outlines, row, this.#pack(columns.color[index]), opacity, flags)
    item.sortY = columns.sortY[index] !== 0
    item.billboard = columns.billboard[index]
    writeBox(item, row)
  }

  /** A colour as one number, in sRGB. */
  #pack(css: string): number {
    let packed = this.#packedColors.get(css)
    if (packed === undefined) {
      const hex = this.colors.parse(css).getHex()
      packed = (hex >> 16) | (hex & 0xff00) | ((hex & 0xff) << 16)
      if (this.#packedColors.size === MAX_REMEMBERED_COLORS) this.#packedColors.clear()
      this.#packedColors.set(css, packed)
    }
    return packed
  }
}

function writeGlyphs(
  floats: Float32Array,
  first: number,
  row: TextRow,
  color: number,
  opacity: number,
  flags: number,
): void {
  const { size, outline } = row
  const { glyphs, places, count } = row.layout
  for (let i = 0, at = first * QUAD_SIZE; i < count; i++, at += QUAD_SIZE) {
    floats[at] = places[i * 2] * size
    floats[at + 1] = places[i * 2 + 1] * size
    floats[at + 2] = size
    floats[at + 3] = glyphs[i].row
    floats[at + 4] = color
    floats[at + 5] = opacity
    floats[at + 6] = outline
    floats[at + 7] = flags
  }
}

/** The box of the lines, and round whatever ink and outline reach beyond those. */
function writeBox({ box }: FlatItem, { layout, size, outline }: TextRow): void {
  const { glyphs, places, count } = layout
  let { left, bottom } = layout
  let right = left + layout.width
  let top = bottom + layout.height
  for (let i = 0; i < count; i++) {
    const { ink } = glyphs[i]
    left = Math.min(left, places[i * 2] + ink.left - outline)
    right = Math.max(right, places[i * 2] + ink.right + outline)
    bottom = Math.min(bottom, places[i * 2 + 1] + ink.bottom - outline)
    top = Math.max(top, places[i * 2 + 1] + ink.top + outline)
  }
  box.min.set(left * size, bottom * size, 0)
  box.max.set(right * size, top * size, 0)
}
