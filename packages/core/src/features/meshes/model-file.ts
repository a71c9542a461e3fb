import { bytesAsset, defineAsset } from '../../engine.js'
import type { GltfData } from '../../formats.js'

/** A model's file, as the simulation, colliders and views all share it. */
export interface ModelFile {
  /** The file itself. */
  readonly bytes: Uint8Array
  /** The parsed file with its buffers, or `undefined` for a model that is not glTF. */
  readonly gltf: GltfData | undefined
}

/** Fetches and parses a model once, for all the assets that build on it with `LoadContext.load`. */
export const modelFileAsset = /* @__PURE__ */ defineAsset<ModelFile>({
  name: 'model',
  async load(url, { load }) {
    // As assets, the buffers and images that several models name are fetched once too.
    const read = (file: string): Promise<Uint8Array> => load(bytesAsset, file)
    const [bytes, parser] = await Promise.all([read(url), mayBeGltf(url) ? import('./gltf-parser.js') : undefined])
    const gltf = parser?.isGltf(url, bytes) ? new parser.GltfData(parser.parseGltf(bytes, url), read) : undefined
    return { bytes, gltf }
  },
})

/** Whether a `src` could be a glTF file. A URL need not have an extension, so only OBJ is ruled out. */
export function mayBeGltf(src: string): boolean {
  return src !== '' && !/\.obj($|[?#])/i.test(src)
}
