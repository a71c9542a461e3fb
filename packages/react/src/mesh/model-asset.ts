import type { AssetType } from '#core'
import type { View } from '../view/view.js'
import type { Model } from './model.js'

/** A model file in memory, from which each renderer builds its own GPU resources. */
export interface ModelSource {
  build(): Model
  /** Called by each view that draws it, before `build`. */
  attach?(view: View): void
  dispose(): void
}

/** The code for a model format is fetched with the first model, beside the file. */
export const modelAsset: AssetType<ModelSource> = {
  name: 'model',
  async load(url, context) {
    const [bytes, { loadModel }] = await Promise.all([context.read(url), import('../gltf/load-model.js')])
    return loadModel(url, bytes, context)
  },
  dispose: (source) => source.dispose(),
}
