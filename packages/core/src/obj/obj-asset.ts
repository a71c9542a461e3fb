import type { AssetType } from '../assets/asset-cache.js'
import type { LoadedObj } from './load-obj.js'

/** The meshes of an OBJ file with their materials. The parser is fetched with the first model. */
export const objAsset: AssetType<LoadedObj['meshes']> = {
  name: 'model',
  async load(url, { read, report }) {
    const [bytes, { loadObj }] = await Promise.all([read(url), import('./load-obj.js')])
    const { meshes, problems } = await loadObj(url, async (file) => (file === url ? bytes : read(file)))
    problems.forEach(report)
    return meshes
  },
}
