import { defineAsset } from '../../engine.js'
import { modelFileAsset } from './model-file.js'
import type { ModelClips } from './skeleton/model-clips.js'
import type { Skeleton } from './skeleton/skeleton.js'

/** What the simulation knows of a model. It is empty for one that turns out not to be glTF. */
export interface GltfOutline {
  readonly skeleton: Skeleton
  readonly clips: ModelClips
  /** The names of its material variants. */
  readonly variants: readonly string[]
  /** The skeleton's number for a name that `MeshRenderer.node` takes. */
  findNode(name: string): number | undefined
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
