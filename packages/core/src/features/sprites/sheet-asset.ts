import { defineAsset, extensionOf } from '../../engine.js'
import type { SpriteSheet } from '../../formats.js'

/** A parsed sprite sheet. The parser is fetched with the first one, beside the file. */
export const sheetAsset = /* @__PURE__ */ defineAsset<SpriteSheet>({
  name: 'sprite sheet',
  spare: 64,
  async load(url, { read }) {
    const [bytes, { parseSpriteSheet }] = await Promise.all([read(url), import('./sheet-parser.js')])
    return parseSpriteSheet(bytes, { file: url })
  },
})

/** Whether a sprite's `src` names a sheet and not an image. Bundlers inline small files as data URLs. */
export function isSheetUrl(src: string): boolean {
  if (src.startsWith('data:')) return /^data:(application|text)\/(json|xml)/.test(src)
  const extension = extensionOf(src)
  return extension === 'json' || extension === 'xml'
}
