import { Mesh } from 'three'
import type { Asset, Shared } from '#core'
import { InstancedModel, Model, type View } from '../../engine.js'
import type { PieceKey } from './drawn-pieces.js'
import { modelAsset, type ModelSource } from './model-asset.js'
import { shapeModel, type Shape } from './shapes.js'

/** A built-in shape. It stays when its last entity goes, so that the next entity with it compiles no shader. */
export class ShapeModel extends InstancedModel {
  readonly #shared: Shared<Model>

  constructor(view: View, shape: Shape) {
    super({ keep: true })
    this.#shared = view.gpu.acquire(shape, () => shapeModel(shape))
    this.setModel(this.#shared.value)
  }

  override dispose(): void {
    super.dispose()
    this.#shared.release()
  }
}

const srcOf = (key: string | PieceKey): string => (typeof key === 'string' ? key : key.src)

/** A model from a file, or a piece of one, which shows once that has loaded. */
export class FileModel extends InstancedModel {
  readonly #file: Asset<ModelSource>
  #shared: Shared<Model> | undefined

  constructor(
    private readonly view: View,
    private readonly key: string | PieceKey,
    private readonly onLoad: (src: string, source: ModelSource) => void,
  ) {
    super()
    this.#file = view.world.load(modelAsset, srcOf(key))
  }

  /** What the model is made of, at rest. It is empty until the file has loaded. */
  get meshes(): readonly Mesh[] {
    return (
      (typeof this.key === 'string' ? this.#file.value?.meshes : undefined) ??
      (this.model?.parts ?? []).map(({ geometry, material }) => new Mesh(geometry, material))
    )
  }

  override update(): void {
    const source = this.#file.value
    if (source && !this.#shared) {
      const { key, view } = this
      this.onLoad(srcOf(key), source)
      this.#shared =
        typeof key === 'string'
          ? view.gpu.acquire(source, () => source.build())
          : view.gpu.acquire(key, () => (key.selection && source.pieces?.build(key.selection, view)) ?? new Model([]))
      this.setModel(this.#shared.value)
    }
  }

  override dispose(): void {
    super.dispose()
    this.#shared?.release()
    this.#file.release()
  }
}
