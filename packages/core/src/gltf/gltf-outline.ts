import type { AssetType } from '../assets/asset-cache.js'
import { gltfClips, type GltfClip } from './gltf-clips.js'
import { GltfData } from './gltf-data.js'
import { nodeNames } from './gltf-json.js'
import { damagedGltf, isGltf, parseGltf } from './parse-gltf.js'

/** What the simulation knows of a model. */
export interface GltfOutline {
  readonly clips: ReadonlyMap<string, GltfClip>
  readonly partNames: ReadonlySet<string>
}

/** Empty for a model that turns out not to be glTF. */
export const outlineAsset: AssetType<GltfOutline | undefined> = {
  name: 'model',
  async load(url, { read }) {
    const bytes = await read(url)
    if (!isGltf(url, bytes)) return { clips: new Map(), partNames: new Set() }
    try {
      const file = parseGltf(bytes, url)
      const partNames = new Set([...nodeNames(file.json).values()].filter(Boolean))
      return { clips: await gltfClips(new GltfData(file, read)), partNames }
    } catch (cause) {
      throw damagedGltf(url, cause)
    }
  },
}

/** For a world that is drawn, whose view meets the same faults and reports them. */
export const quietOutlineAsset: AssetType<GltfOutline | undefined> = {
  name: 'model',
  load: (url, context) => outlineAsset.load(url, context).catch(() => undefined),
}
