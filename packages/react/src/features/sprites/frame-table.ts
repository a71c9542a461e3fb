import { DataTexture, FloatType, RGBAFormat } from 'three'
import type { SpriteAtlas } from './sprite-atlas.js'

/** Rows in each line of the texture. */
export const TABLE_WIDTH = 256
export const TEXELS_PER_FRAME = 4

/**
 * A texture with every frame that a view's sprites can show, so that a sprite changes frame by one number: its row. A row
 * has four texels, with Y up in the second and third:
 *
 * 1. its region of the image;
 * 2. its untrimmed width and height, and its pivot;
 * 3. the bottom left of its trimmed pixels, and whether the image holds it rotated;
 * 4. its left, top, right and bottom borders.
 */
export class FrameTable {
  readonly uniform: { value: DataTexture | null } = { value: null }

  /** Builds the table anew, and gives each atlas its `firstRow`. */
  fill(atlases: readonly SpriteAtlas[]): void {
    const lines = Math.max(1, Math.ceil(atlases.reduce((sum, { frames }) => sum + frames.length, 0) / TABLE_WIDTH))
    const data = new Float32Array(lines * TABLE_WIDTH * TEXELS_PER_FRAME * 4)
    let row = 0
    for (const atlas of atlases) {
      atlas.firstRow = row
      for (const { region, width, height, pivot, offset, rotated, borders } of atlas.frames) {
        const at = row++ * TEXELS_PER_FRAME * 4
        data.set([region.x, region.y, region.width, region.height], at)
        data.set([width, height, pivot.x, 1 - pivot.y], at + 4)
        data.set([offset.x, height - offset.y - (rotated ? region.width : region.height), Number(rotated)], at + 8)
        if (borders) data.set([borders.left, borders.top, borders.right, borders.bottom], at + 12)
      }
    }
    this.dispose()
    this.uniform.value = new DataTexture(data, TABLE_WIDTH * TEXELS_PER_FRAME, lines, RGBAFormat, FloatType)
    this.uniform.value.needsUpdate = true
  }

  dispose(): void {
    this.uniform.value?.dispose()
  }
}
