import { mayBeGltf, type LoadContext } from '#core'
import type { ModelSource } from '../mesh/model-asset.js'

/** Tells glTF from OBJ, and fetches the code for whichever it is. */
export async function loadModel(url: string, bytes: Uint8Array, context: LoadContext): Promise<ModelSource> {
  if (mayBeGltf(url)) {
    const { isGltf, loadGltfModel } = await import('./gltf-source.js')
    if (isGltf(url, bytes)) return loadGltfModel(url, bytes, context)
  }
  const { loadObjModel } = await import('../mesh/obj-model.js')
  return loadObjModel(url, { ...context, read: async (file) => (file === url ? bytes : context.read(file)) })
}
