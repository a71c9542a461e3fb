import type { Mesh } from 'three'
import {
  defineAsset,
  excerpt,
  fileError,
  listNames,
  loadError,
  modelFileAsset,
  type AssetType,
  type LoadContext,
} from '#core'
import type { GltfFile, GltfSelection } from '#core/formats.js'
import { mayBeGltf } from '#core/features/meshes/model-file.js'
import type { Model, View } from '../../engine.js'
import { splitVariantUrl } from './variant-url.js'

/** An error lists at most this many names. */
const MAX_LISTED = 100

/** Draws the models whose nodes move, such as those with a skeleton. */
export interface PosedModels {
  /** Whether it draws the `MeshRenderer` at an entity index, which the batches of still models must then leave out. */
  drawsEntityAt(index: number): boolean
}

/** The pieces of a glTF model that a `MeshRenderer` can take with `node` and `omit`. */
export interface ModelPieces {
  /** The parsed file. */
  readonly file: GltfFile
  /** Text that is equal for pieces that look the same, which share a batch. */
  keyOf(selection: GltfSelection): string
  /** Makes what a batch draws for a piece at rest. The caller disposes of the result. */
  build(selection: GltfSelection, view: View): Model
}

/** A model file in memory, from which each renderer builds its own GPU resources. */
export interface ModelSource {
  /** Makes the geometries and materials that batches draw. The caller disposes of the result. */
  build(): Model
  /** For a model whose nodes can move. Each view that draws it calls this before `build`. */
  attach?(view: View): PosedModels
  /** For such a model: its meshes at rest, to which a level of detail can be fitted. */
  readonly meshes?: readonly Mesh[]
  /** For a model that has nodes. */
  readonly pieces?: ModelPieces
  /** For a glTF model: the names of its material variants. */
  readonly variants?: readonly string[]
  /** For a glTF model: the same with a variant's materials, to be known by `url`. An unknown name changes none. */
  withVariant?(name: string, url: string, context: LoadContext): Promise<ModelSource>
  /** Frees its decoded images. */
  dispose(): void
}

/** A glTF or OBJ model with its textures, as `MeshRenderer` loads it. Each parser is fetched with its first file. */
export const modelAsset: AssetType<ModelSource> = /* @__PURE__ */ defineAsset<ModelSource>({
  name: 'model',
  async load(url, context): Promise<ModelSource> {
    const { src, variant } = splitVariantUrl(url)
    if (variant !== '') {
      const model = await context.load(modelAsset, src).catch((thrown: unknown) => {
        throw loadError('model', src, thrown)
      })
      checkVariant(src, variant, model.variants ?? [], context)
      return model.withVariant?.(variant, url, context) ?? { build: () => model.build(), dispose() {} }
    }
    const [{ bytes, gltf }, reader] = await Promise.all([
      context.load(modelFileAsset, url),
      mayBeGltf(url) ? import('./gltf/gltf-source.js') : undefined,
    ])
    if (gltf) return reader!.loadGltfModel(gltf, context)
    const { loadObjModel } = await import('./obj-model.js')
    // The OBJ file itself has been read already.
    const read = async (file: string): Promise<Uint8Array> => (file === url ? bytes : context.read(file))
    return loadObjModel(url, { ...context, read })
  },
  dispose: (source) => source.dispose(),
})

function checkVariant(file: string, name: string, names: readonly string[], { report }: LoadContext): void {
  if (names.includes(name)) return
  const fix =
    names.length > 0 ? `Use one of: ${listNames(names, MAX_LISTED)}.` : 'Export it as glTF, with its material variants.'
  report(fileError('UNKNOWN_VARIANT', { file }, `it has no variant ${excerpt(name)}. ${fix}`))
}
