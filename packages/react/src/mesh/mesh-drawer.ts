import { addReader, MeshRenderer, removeReader, type IndexSet, type Store } from '#core'
import { Instancer } from '../batching/instancer.js'
import type { Look } from '../batching/look.js'
import type { Drawer } from '../view/drawer.js'
import type { View } from '../view/view.js'
import { MeshLook } from './mesh-look.js'
import type ModelLooks from './model-looks.js'
import { shapeModel, type Shape } from './shapes.js'

/** Draws every `MeshRenderer`, batched by shape or model. */
export class MeshDrawer implements Drawer {
  readonly #store: Store
  readonly #changed: IndexSet
  readonly #instancer: Instancer
  /** They stay when their last user goes, so that the next bullet compiles no shader. */
  readonly #shapes = new Map<string, MeshLook>()
  /** `null` while its code is fetched, which is with the first `src`. */
  #models: ModelLooks | null | undefined

  constructor(private readonly view: View) {
    this.#store = view.world.registry.store(MeshRenderer)
    this.#changed = addReader(this.#store.changes)
    this.#instancer = new Instancer(view, (index, batch) =>
      batch.setColor(index, view.colors.parse(this.#read('color', index) as string)),
    )
    this.#redoAll()
  }

  draw(): void {
    const changed = this.#changed
    this.#store.changes.collect()
    if (this.view.restyler) changed.addAll(this.view.restyler.changed)
    for (let i = 0; i < changed.size; i++) {
      const index = changed.items[i]
      const look = this.#store.has(index) ? this.#lookOf(index) : undefined
      this.#instancer.assign(index, look, this.#read('visible', index) !== 0 && !this.view.isDrawnAlone?.(index))
    }
    changed.clear()
    this.#instancer.followPoses()
    this.#shapes.forEach(flush)
    this.#models?.flush()
  }

  dispose(): void {
    removeReader(this.#store.changes, this.#changed)
    for (const look of this.#shapes.values()) look.dispose()
    this.#models?.dispose()
  }

  #redoAll(): Uint32Array {
    const { indices } = this.view.world.query(MeshRenderer)
    for (const index of indices) this.#changed.add(index)
    return indices
  }

  #read(field: keyof (typeof MeshRenderer)['schema'], index: number): unknown {
    return this.#store.table.column(field)[index]
  }

  #lookOf(index: number): MeshLook | undefined {
    const src = this.#read('src', index) as string
    if (src && this.#models === undefined) {
      this.#models = null
      this.view.whenFetched('models', (Models) => {
        this.#models = new Models(this.view)
        // Their files start to load now, and are drawn from the next frame.
        for (const each of this.#redoAll()) this.#lookOf(each)
      })
    }
    if (src) return this.#models?.lookOf(src)
    const shape = this.#read('shape', index) as Shape
    if (!this.#shapes.has(shape)) {
      this.#shapes.set(shape, new MeshLook().show(this.view.gpu.claim(`shape ${shape}`, () => shapeModel(shape))))
    }
    return this.#shapes.get(shape)
  }
}

function flush(look: Look): void {
  look.flush()
}
