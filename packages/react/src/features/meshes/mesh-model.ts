import { Mesh } from 'three'
import type { Asset, Shared } from '#core'
import { InstancedModel, type Model, type View } from '../../engine.js'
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

/** A model from a file, which shows once that has loaded. */
export class FileModel extends InstancedModel {
  readonly #file: Asset<ModelSource>
  #shared: Shared<Model> | undefined

  constructor(
    private readonly view: View,
    src: string,
    private readonly onLoad: (source: ModelSource) => void,
  ) {
    super()
    this.#file = view.world.load(modelAsset, src)
  }

  /** What the model is made of, at rest. It is empty until the file has loaded. */
  get meshes(): readonly Mesh[] {
    return (
      this.#file.value?.meshes ??
      (this.model?.parts ?? []).map(({ geometry, material }) => new Mesh(geometry, material))
    )
  }

  override update(): void {
    const source = this.#file.value
    if (source && !this.#shared) {
      this.onLoad(source)
      this.#shared = this.view.gpu.acquire(source, () => source.build())
      this.setModel(this.#shared.value)
    }
  }

  override dispose(): void {
    super.dispose()
    this.#shared?.release()
    this.#file.release()
  }
}
