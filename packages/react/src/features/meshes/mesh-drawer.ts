import type { Box3 } from 'three'
import { MeshRenderer, type Changes, type ComponentStore, type Entity, type Shared } from '#core'
import { Instancer, type Drawer, type InstancedModel, type PickRay, type View } from '../../engine.js'
import { drawnModelsOf, type DrawnModels, type ModelKey } from './drawn-models.js'
import { FittedShapeModel } from './fitted-shape.js'
import { FileModel, ShapeModel } from './mesh-model.js'
import type { ModelSource, PosedModels } from './model-asset.js'
import { ModelSwaps } from './model-swaps.js'

export const createMeshDrawer = (view: View): MeshDrawer => new MeshDrawer(view)

/** Draws every `MeshRenderer`, batched by shape or model. */
export class MeshDrawer implements Drawer {
  readonly #store: ComponentStore<typeof MeshRenderer.schema>
  readonly #changes: Changes
  readonly #models: DrawnModels
  readonly #instancer: Instancer<ModelKey>
  readonly #swaps: ModelSwaps
  /** Set once a model has loaded whose nodes may move. */
  #posed: PosedModels | undefined
  #hasNewKeys = false

  constructor(view: View) {
    this.#store = view.world.store(MeshRenderer)
    this.#changes = view.world.changes(MeshRenderer)
    this.#models = drawnModelsOf(view)
    const onLoad = (src: string, source: ModelSource): void => {
      if (this.#models.addSource(src, source)) this.#hasNewKeys = true
      this.#posed = source.attach?.(view) ?? this.#posed
    }
    this.#instancer = new Instancer<ModelKey>(view, {
      create: (key) => {
        if (typeof key === 'function') return new ShapeModel(view, key)
        if (typeof key === 'string' || 'src' in key) return new FileModel(view, key, onLoad)
        return new FittedShapeModel(key.shape, this.acquire(key.original) as Shared<FileModel>)
      },
      colorAt: (index) => view.colors.parse(this.#store.columns.color[index]),
    })
    this.#swaps = new ModelSwaps(view.world, this.#models, (index) =>
      this.#instancer.modelAt(index)?.model ? this.#instancer.keyAt(index) : undefined,
    )
  }

  /** Loads a model, and keeps it until it is released. */
  acquire(key: ModelKey): Shared<InstancedModel> {
    return this.#instancer.acquire(key)
  }

  followPoses(): void {
    this.#swaps.update()
  }

  draw(): void {
    this.#drawChanges()
    // The pieces of a file that has just loaded show in this frame too.
    if (this.#hasNewKeys) this.#drawChanges()
    this.#swaps.releaseFinished()
  }

  #drawChanges(): void {
    this.#hasNewKeys = false
    const { visible } = this.#store.columns
    const { changed } = this.#models
    changed.addAll(this.#changes.take())
    for (let i = 0; i < changed.size; i++) {
      const index = changed.items[i]
      const isShown = visible[index] !== 0 && !this.#posed?.drawsEntityAt(index)
      this.#instancer.set(index, this.#models.keyAt(index), isShown)
    }
    changed.clear()
    this.#instancer.update()
  }

  pick(ray: PickRay): void {
    this.#instancer.pick(ray)
  }

  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    this.#instancer.bounds(box, includes)
  }

  dispose(): void {
    this.#changes.dispose()
    this.#swaps.dispose()
    this.#instancer.dispose()
  }
}
