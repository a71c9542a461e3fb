import { defineAsset } from '../../engine.js'
import type { GltfClip } from '../../formats.js'
import { modelFileAsset } from './model-file.js'

/** What the simulation knows of a model. It is empty for one that turns out not to be glTF. */
export interface GltfOutline {
  readonly clips: ReadonlyMap<string, GltfClip>
  readonly partNames: ReadonlySet<string>
}

export const outlineAsset = /* @__PURE__ */ defineAsset<GltfOutline>({
  name: 'model',
  // Unused outlines are kept, with their files: a model that is spawned again then delays no tick.
  spare: 64,
  async load(url, { load }) {
    const [{ gltf }, { readOutline }] = await Promise.all([load(modelFileAsset, url), import('./read-outline.js')])
    return readOutline(gltf)
  },
})
