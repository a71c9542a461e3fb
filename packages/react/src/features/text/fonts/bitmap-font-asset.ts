import { defineAsset, fileError, type LoadContext } from '#core'
import type { BitmapFont } from '#core/formats.js'
import { findImage, withLowerCaseName } from '../../../engine.js'
import { MAX_PICTURE_SIDE, marginAt } from './font.js'
import { FontPage } from './font-page.js'

/** The pixels of all of a font's images, which is 256 MB of memory. */
const MAX_PIXELS = 2 ** 26

/** A bitmap font with its images. Where nothing can draw, as in Node, those are only checked. */
export interface LoadedFont {
  readonly font: BitmapFont
  readonly pages: readonly (FontPage | undefined)[]
}

const fontFileAsset = /* @__PURE__ */ defineAsset<BitmapFont>({
  name: 'bitmap font',
  async load(url, { read }) {
    const [bytes, parser] = await Promise.all([read(url), import('#core/features/text/font-parser.js')])
    return parser.parseBitmapFont(bytes, { file: url })
  },
})

/** Its URL is that of the font. A line break and the URL of the first image may follow. */
export const bitmapFontAsset = /* @__PURE__ */ defineAsset<LoadedFont>({
  name: 'bitmap font',
  async load(key, context) {
    const [url, firstImage] = key.split('\n')
    const font = await context.load(fontFileAsset, url)
    const places = font.pages.map((paths, page) => (page === 0 && firstImage ? [firstImage] : paths))
    const loads = await Promise.allSettled(places.map((paths) => loadImage(url, paths, context)))
    const bitmaps = loads.map((load) => (load.status === 'fulfilled' ? load.value : undefined))
    try {
      for (const load of loads) if (load.status === 'rejected') throw load.reason
      checkSizes(url, font, bitmaps)
      return { font, pages: bitmaps.map((bitmap) => bitmap && new FontPage(bitmap)) }
    } finally {
      for (const bitmap of bitmaps) bitmap?.close()
    }
  },
})

async function loadImage(
  file: string,
  paths: readonly string[],
  context: LoadContext,
): Promise<ImageBitmap | undefined> {
  const { image, damage } = await findImage([...paths, ...paths.map(withLowerCaseName)], context)
  if (image) return image.bitmap
  const problem = `the font's image is not at ${paths.join(' or ').slice(0, 400) || 'any known path'}.`
  throw damage ?? fileError('ASSET_FAILED', { file }, `${problem} Put it there, or give the Text an "image".`)
}

function checkSizes(file: string, font: BitmapFont, bitmaps: readonly (ImageBitmap | undefined)[]): void {
  if (bitmaps.reduce((sum, bitmap) => sum + (bitmap ? bitmap.width * bitmap.height : 0), 0) > MAX_PIXELS) {
    const problem = `the font's images have over ${MAX_PIXELS} pixels in all. Export fewer characters, or a smaller size.`
    throw fileError('FILE_TOO_LARGE', { file }, problem)
  }
  const longest = MAX_PICTURE_SIDE - 2 * marginAt(font.size)
  for (const [code, { page, region }] of font.glyphs) {
    if (region.width * region.height === 0) continue
    if (Math.max(region.width, region.height) > longest) {
      const problem = `character ${code} and half the font's size come to over ${MAX_PICTURE_SIDE} pixels. Export a smaller size.`
      throw fileError('FONT_BAD_VALUE', { file }, problem)
    }
    const { width = Infinity, height = Infinity } = bitmaps[page] ?? {}
    // Some exporters let the padding of a character hang over the edge.
    if (region.x + region.width / 2 > width || region.y + region.height / 2 > height) {
      const problem = `character ${code} is outside its image, which is ${width} by ${height} pixels. Export the font and the image together.`
      throw fileError('FONT_BAD_VALUE', { file }, problem)
    }
  }
}
