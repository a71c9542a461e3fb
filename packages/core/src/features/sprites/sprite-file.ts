import { defineAsset, fileError } from '../../engine.js'
import type { ImageSize, SpriteSheet } from '../../formats.js'
import { isSheetUrl, sheetAsset } from './sheet-asset.js'

/** All that the simulation ever knows of a sprite's `src`: a parsed sheet, or the size of an image. */
export type SpriteFile = SpriteSheet | ImageSize

/** An image's size is read from its header, so it is the same where nothing can decode it. */
export const spriteFileAsset = /* @__PURE__ */ defineAsset<SpriteFile>({
  name: 'sprite sheet',
  spare: 64,
  async load(url, context) {
    if (isSheetUrl(url)) return sheetAsset.load(url, context)
    const [bytes, { readImageSize }] = await Promise.all([context.read(url), import('./image-size-reader.js')])
    const size = readImageSize(bytes)
    if (size) return size
    const problem = 'this is not an image, so its frames cannot be counted. Save it as PNG, JPEG, BMP, TGA or PCX.'
    throw fileError('IMAGE_UNREADABLE', { file: url }, problem)
  },
})

export function asSheet(file: SpriteFile | undefined): SpriteSheet | undefined {
  return file && 'frames' in file ? file : undefined
}
