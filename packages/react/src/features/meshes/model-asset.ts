import { defineAsset, mayBeGltf } from '#core'
import type { Model, View } from '../../engine.js'

/** What draws the models that no batch can, such as those with a skeleton. */
export interface LoneModels {
  /** Whether it, and no batch, draws the `MeshRenderer` at an entity index. */
  isDrawnAlone(index: number): boolean
}

/** A model file in memory, from which each renderer builds its own GPU resources. */
export interface ModelSource {
  build(): Model
  /** Called by each view that draws it, before `build`. */
  attach?(view: View): LoneModels
  dispose(): void
}

/** A glTF or OBJ model with its textures, as `MeshRenderer` loads it. Each parser is fetched with its first file. */
export const modelAsset = /* @__PURE__ */ defineAsset<ModelSource>({
  name: 'model',
  async load(url, context) {
    const [bytes, gltf] = await Promise.all([
      context.read(url),
      mayBeGltf(url) ? import('./gltf/gltf-source.js') : undefined,
    ])
    if (gltf?.isGltf(url, bytes)) return gltf.loadGltfModel(url, bytes, context)
    const { loadObjModel } = await import('./obj-model.js')
    return loadObjModel(url, { ...context, read: async (file) => (file === url ? bytes : context.read(file)) })
  },
  dispose: (source) => source.dispose(),
})
