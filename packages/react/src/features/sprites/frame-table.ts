import { DataTexture, FloatType, RGBAFormat } from 'three'
import type { SpriteArt } from './sprite-art.js'

/** Frames per line of the texture. */
export const TABLE_WIDTH = 256
export const TEXELS_PER_FRAME = 3

/**
 * Every frame that a view's sprites can show, for the vertex shader, so that a sprite changes frame by one number. A
 * frame is its region; its size and pivot; and the bottom left of its trimmed pixels and whether it is rotated. Y is up.
 */
export class FrameTable {
  readonly uniform: { value: DataTexture | null } = { value: null }

  /** Starts afresh, and gives each art its `firstRow`. */
  fill(arts: readonly SpriteArt[]): void {
    const lines = Math.max(1, Math.ceil(arts.reduce((sum, { frames }) => sum + frames.length, 0) / TABLE_WIDTH))
    const data = new Float32Array(lines * TABLE_WIDTH * TEXELS_PER_FRAME * 4)
    let row = 0
    for (const art of arts) {
      art.firstRow = row
      for (const { region, width, height, pivot, offset, rotated } of art.frames) {
        const at = row++ * TEXELS_PER_FRAME * 4
        data.set([region.x, region.y, region.width, region.height], at)
        data.set([width, height, pivot.x, 1 - pivot.y], at + 4)
        data.set([offset.x, height - offset.y - (rotated ? region.width : region.height), Number(rotated)], at + 8)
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
