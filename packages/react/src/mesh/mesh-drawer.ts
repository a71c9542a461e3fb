import { addReader, Assets, MeshRenderer, removeReader, type IndexSet, type Lease, type Store } from '#core'
import type { Object3D } from 'three'
import { Batch, type SlotMap } from '../batching/batch.js'
import { Instancer } from '../batching/instancer.js'
import { Look } from '../batching/look.js'
import type { Drawer } from '../view/drawer.js'
import type { Claim } from '../view/gpu-cache.js'
import type { View } from '../view/view.js'
import { modelAsset, type ModelSource } from './model-asset.js'
import type { Model } from './model.js'
import { shapeModel, type Shape } from './shapes.js'

class MeshLook extends Look {
  lease: Lease<ModelSource> | undefined
  #claim: Claim<Model> | undefined

  createBatch(root: Object3D, map: SlotMap, isMirrored: boolean): Batch {
    return new Batch(root, map, isMirrored)
  }

  show(claim: Claim<Model>): void {
    this.#claim = claim
    this.setModel(claim.resource)
  }

  override dispose(): void {
    super.dispose()
    this.#claim?.release()
    this.lease?.release()
  }
}

/** Draws every `MeshRenderer`, batched by shape or model. */
export class MeshDrawer implements Drawer {
  readonly #store: Store
  readonly #changed: IndexSet
  readonly #instancer: Instancer
  /** Shapes stay when their last user goes, so that the next bullet compiles no shader. Models are freed. */
  readonly #shapes = new Map<string, MeshLook>()
  readonly #models = new Map<string, MeshLook>()

  constructor(private readonly view: View) {
    const { registry, entities } = view.world
    this.#store = registry.store(MeshRenderer)
    this.#changed = addReader(this.#store.changes)
    for (let index = 0; index < entities.at.length; index++) if (this.#store.has(index)) this.#changed.add(index)
    this.#instancer = new Instancer(view, (index, batch) =>
      batch.setColor(index, view.colors.parse(this.#read('color', index) as string)),
    )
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
    this.#models.forEach(this.#updateModel)
  }

  dispose(): void {
    removeReader(this.#store.changes, this.#changed)
    for (const look of [...this.#shapes.values(), ...this.#models.values()]) look.dispose()
  }

  readonly #updateModel = (look: MeshLook, src: string): void => {
    if (look.users === 0) {
      this.#models.delete(src)
      return look.dispose()
    }
    if (!look.model && look.lease?.value) this.#build(look, look.lease.value)
    look.flush()
  }

  #build(look: MeshLook, source: ModelSource): void {
    source.attach?.(this.view)
    look.show(this.view.gpu.claim(source, () => source.build()))
  }

  #read(field: keyof (typeof MeshRenderer)['schema'], index: number): unknown {
    return this.#store.table.column(field)[index]
  }

  #lookOf(index: number): MeshLook {
    const src = this.#read('src', index) as string
    const shape = this.#read('shape', index) as Shape
    return (src ? this.#models.get(src) : this.#shapes.get(shape)) ?? this.#addLook(src, shape)
  }

  #addLook(src: string, shape: Shape): MeshLook {
    const { world, gpu } = this.view
    const look = new MeshLook()
    if (src) {
      look.lease = world.service(Assets).acquire(modelAsset, src)
      this.#models.set(src, look)
    } else {
      look.show(gpu.claim(`shape ${shape}`, () => shapeModel(shape)))
      this.#shapes.set(shape, look)
    }
    return look
  }
}

function flush(look: Look): void {
  look.flush()
}
