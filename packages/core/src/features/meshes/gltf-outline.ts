import { defineAsset } from '../../engine.js'
import type { GltfClip } from '../../formats.js'

/** What the simulation knows of a model. It is empty for one that turns out not to be glTF. */
export interface GltfOutline {
  readonly clips: ReadonlyMap<string, GltfClip>
  readonly partNames: ReadonlySet<string>
}

export const outlineAsset = /* @__PURE__ */ defineAsset<GltfOutline>({
  name: 'model',
  // Outlines are small, so unused ones are kept: a model that is spawned again then delays no tick.
  spare: 64,
  async load(url, { read }) {
    const [bytes, { readOutline }] = await Promise.all([read(url), import('./read-outline.js')])
    return readOutline(url, bytes, read)
  },
})

/** Whether a `src` could be a glTF file. A URL need not have an extension, so only OBJ is ruled out. */
export function mayBeGltf(src: string): boolean {
  return src !== '' && !/\.obj($|[?#])/i.test(src)
}
