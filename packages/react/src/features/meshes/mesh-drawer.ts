import type { Box3 } from 'three'
import { MeshRenderer, type Changes, type ComponentStore, type Entity } from '#core'
import { Instancer, type Drawer, type PickRay, type View } from '../../engine.js'
import { FileModel, ShapeModel } from './mesh-model.js'
import type { ModelSource, UnbatchedModels } from './model-asset.js'
import { SHAPES, type Shape } from './shapes.js'

/** Draws every `MeshRenderer`, batched by shape or model. */
export class MeshDrawer implements Drawer {
  readonly #store: ComponentStore<typeof MeshRenderer.schema>
  readonly #changes: Changes
  /** Its keys are URLs and shapes. */
  readonly #instancer: Instancer<string | Shape>
  /** Set once a model has loaded that a batch may be unable to draw. */
  #unbatched: UnbatchedModels | undefined

  constructor(view: View) {
    this.#store = view.world.store(MeshRenderer)
    this.#changes = view.world.changes(MeshRenderer)
    const onLoad = (source: ModelSource): void => {
      this.#unbatched = source.attach?.(view) ?? this.#unbatched
    }
    this.#instancer = new Instancer<string | Shape>(view, {
      create: (key) => (typeof key === 'string' ? new FileModel(view, key, onLoad) : new ShapeModel(view, key)),
      colorAt: (index) => view.colors.parse(this.#store.columns.color[index]),
    })
  }

  draw(): void {
    const store = this.#store
    const { src, shape, visible } = store.columns
    const { items, size } = this.#changes.take()
    for (let i = 0; i < size; i++) {
      const index = items[i]
      const key = store.has(index) ? src[index] || SHAPES[shape[index]] : undefined
      this.#instancer.set(index, key, visible[index] !== 0 && !this.#unbatched?.drawsEntityAt(index))
    }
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
    this.#instancer.dispose()
  }
}
