import { defineAsset } from '../../engine.js'
import type { Md2Model } from '../../formats.js'

/** A parsed MD2 file. The parser is fetched with the first one, beside the file. */
export const md2Asset = /* @__PURE__ */ defineAsset<Md2Model>({
  name: 'model',
  async load(url, { read }) {
    const [bytes, { parseMd2 }] = await Promise.all([read(url), import('./md2-parser.js')])
    return parseMd2(bytes, { file: url })
  },
})
