import { defineAsset, extensionOf, fileError } from '../../engine.js'
import type { ImageSize, SpriteSheet } from '../../formats.js'

/** All that the simulation ever knows of a sprite's `src`: a parsed sheet, or the size of an image. */
export type SpriteFile = SpriteSheet | ImageSize

/**
 * A sheet's parser is fetched with the first one, beside the file. An image's size is read from its header, so it is the
 * same where nothing can decode it.
 */
export const spriteFileAsset = /* @__PURE__ */ defineAsset<SpriteFile>({
  name: 'sprite sheet',
  spare: 64,
  async load(url, { read }) {
    if (isSheetUrl(url)) {
      const [bytes, { parseSpriteSheet }] = await Promise.all([read(url), import('./sheet-parser.js')])
      return parseSpriteSheet(bytes, { file: url })
    }
    const [bytes, { readImageSize }] = await Promise.all([read(url), import('./image-size-reader.js')])
    const size = readImageSize(bytes)
    if (size) return size
    const problem = 'this is not an image, so its frames cannot be counted. Save it as PNG, JPEG, BMP, TGA or PCX.'
    throw fileError('IMAGE_UNREADABLE', { file: url }, problem)
  },
})

export function asSheet(file: SpriteFile | undefined): SpriteSheet | undefined {
  return file && 'frames' in file ? file : undefined
}

/** Whether a sprite's `src` names a sheet and not an image. Bundlers inline small files as data URLs. */
export function isSheetUrl(src: string): boolean {
  if (src.startsWith('data:')) return /^data:(application|text)\/(json|xml)/.test(src)
  const extension = extensionOf(src)
  return extension === 'json' || extension === 'xml'
}
