import type { AssetType } from '../assets/asset-cache.js'
import type { Md2Model } from './parse-md2.js'

/** A parsed MD2 file. The parser is fetched with the first one, beside the file. */
export const md2Asset: AssetType<Md2Model> = {
  name: 'model',
  async load(url, { read }) {
    const [bytes, { parseMd2 }] = await Promise.all([read(url), import('./parse-md2.js')])
    return parseMd2(bytes, { file: url })
  },
}
