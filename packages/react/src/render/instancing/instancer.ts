import { Color, type Box3 } from 'three'
import { determinant, grown, IndexSet, ONLY_POSITION, SharedCache, type Entity, type Shared } from '#core'
import type { PickRay } from '../picking/pick-ray.js'
import { PoseTable, TURNED } from '../view/pose-table.js'
import type { View } from '../view/view.js'
import type { Batch, SlotMap } from './batch.js'
import { addInstanceBounds, pickInstances, type Deformation, type DrawnInstances } from './drawn-instances.js'
import type { InstancedModel } from './instanced-model.js'
import { ModelBatches, type SharedBatchSetup } from './model-batches.js'

const WHITE = /* @__PURE__ */ new Color()

/** How an `Instancer` makes its models and fills in its instances. */
export interface InstancerOptions<Key, Kind extends InstancedModel> {
  /** Makes the model of a key, for the first entity that has it. */
  create(key: Key): Kind
  /** What an entity's material is multiplied by. Default: white. */
  colorAt?(index: number): Readonly<Color>
  /** The index of the entity whose `Material` applies to an entity. Default: itself. When that one's changes, call `set`. */
  styleOwnerAt?(index: number): number
  /** Writes an instance's further attributes, with `batch.setAttribute`. Called again after each `set`. */
  describe?(index: number, batch: Batch, model: Kind): void
  /** Called for each batch in each frame, to write attributes that change all the time. */
  animate?(batch: Batch, model: Kind): void
  /** For a model whose vertex shader moves its vertices: the same on the CPU, for picking and bounds. */
  readonly deformation?: Deformation<Kind>
}

/** What an entity is drawn as. */
interface Instance<Key, Kind extends InstancedModel> {
  readonly key: Key
  readonly base: Shared<ModelBatches<Kind>>
  /** `''` where no `Material` restyles it. */
  styleKey: string
  styled: Shared<ModelBatches> | undefined
  isVisible: boolean
}

/**
 * Draws thousands of entities in a call for each model. It follows their poses, leaves out what is hidden or
 * out of sight, applies their `Material`, and frees a model after its last entity. Indices are entity indices.
 */
export class Instancer<Key = string, Kind extends InstancedModel = InstancedModel> {
  readonly #models = new SharedCache<ModelBatches<Kind>>({ spare: Infinity })
  readonly #map: SlotMap = { slots: new Int32Array(0) }
  readonly #setup: SharedBatchSetup
  // By entity index. The batches are apart, since the loop over moved entities needs nothing else.
  readonly #instances: (Instance<Key, Kind> | undefined)[] = []
  readonly #batches: (Batch | undefined)[] = []
  /** Released when the frame ends, so that a model which one entity leaves and another takes is not made anew. */
  readonly #outgoing: Shared<ModelBatches>[] = []
  /** The unstyled model whose batches `#updateBatches` is going through. */
  #updating: Kind | undefined
  /** The moving entities that no shader can blend, whose poses are written in each frame. */
  readonly #blendedOnCpu: IndexSet
  /** Holds the blended pose of one of them. */
  readonly #blended = new PoseTable()

  constructor(
    private readonly view: View,
    private readonly options: InstancerOptions<Key, Kind>,
  ) {
    this.#blendedOnCpu = new IndexSet(view.world.capacity)
    this.#blended.makeRoom(1)
    const styleOwnerAt = (index: number): number => options.styleOwnerAt?.(index) ?? index
    this.#setup = { view, map: this.#map, isDense: options.animate !== undefined, styleOwnerAt }
  }

  /** Says what an entity is drawn as now, and has it described again. With no key it is no longer drawn. */
  set(index: number, key: Key | undefined, isVisible: boolean = true): void {
    while (this.#instances.length <= index) {
      this.#instances.push(undefined)
      this.#batches.push(undefined)
    }
    this.#map.slots = grown(this.#map.slots, index + 1)

    let instance = this.#instances[index]
    if (instance && instance.key !== key) {
      if (instance.styled) this.#outgoing.push(instance.styled)
      this.#outgoing.push(instance.base)
      instance = undefined
    }
    if (key !== undefined) instance ??= { key, base: this.#acquire(key), styleKey: '', styled: undefined, isVisible }
    if (instance) instance.isVisible = isVisible
    this.#instances[index] = instance
    this.#refresh(index)
  }

  /** The key that an entity was last `set` to. */
  keyAt(index: number): Key | undefined {
    return this.#instances[index]?.key
  }

  /** The model that an entity was last `set` to. */
  modelAt(index: number): Kind | undefined {
    return this.#instances[index]?.base.value.source
  }

  /** Makes a key's model now and keeps it until it is released, as to load it ahead of its first entity. */
  acquire(key: Key): Shared<Kind> {
    const shared = this.#acquire(key)
    return { value: shared.value.source, release: () => shared.release() }
  }

  /** Call it in each `draw`, after any `set`. */
  update(): void {
    const restyled = this.view.styler?.changed
    for (let i = 0; restyled && i < restyled.size; i++) {
      if (this.#instances[restyled.items[i]]) this.#refresh(restyled.items[i])
    }
    this.#followPoses()
    for (let i = 0; i < this.#outgoing.length; i++) this.#outgoing[i].release()
    this.#outgoing.length = 0
    this.#models.forEach(this.#updateModel)
  }

  /** For a drawer's `pick`: tests the triangles of each instance that the ray comes near. */
  pick(ray: PickRay): void {
    this.#forEachMesh((drawn) => pickInstances(ray, this.view.world, drawn))
  }

  /** For a drawer's `bounds`. */
  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    const { at } = this.view.world.entities
    this.#forEachMesh((drawn) => {
      const { owners, count } = drawn.batch
      for (let slot = 0; slot < count; slot++)
        if (owners[slot] >= 0 && includes(at[owners[slot]])) addInstanceBounds(box, drawn, slot)
    })
  }

  dispose(): void {
    this.#models.dispose()
  }

  #acquire(key: Key): Shared<ModelBatches<Kind>> {
    return this.#models.acquire(key, () => this.#batchesOf(this.options.create(key)))
  }

  #batchesOf<Source extends InstancedModel>(source: Source): ModelBatches<Source> {
    return new ModelBatches(this.#setup, source)
  }

  /** Has each batch copy in the poses that changed since the last frame, and moves entities that now belong in another. */
  #followPoses(): void {
    const { changed, ticks, hidden } = this.view.poses
    const batches = this.#batches
    this.#blendOnCpu()
    for (let i = 0, { items, size, flags } = changed; i < size; i++) {
      const index = items[i]
      if (index >= batches.length) continue
      const batch = hidden[index] === 0 ? batches[index] : undefined
      if (batch && (flags[index] <= (ONLY_POSITION | TURNED) ? !batch.blendsOnCpu : batch.canShow(index, ticks))) {
        batch.queue(index)
      } else if (this.#instances[index]) {
        const before = batches[index]
        if (this.#place(index) === before && before) this.#writePose(index, before, before.move(index))
      }
    }
  }

  #blendOnCpu(): void {
    const { poses } = this.view
    const { items, size, flags } = this.#blendedOnCpu
    let kept = 0
    for (let i = 0; i < size; i++) {
      const index = items[i]
      const batch = this.#batches[index]
      // One that has changed is about to be written anyway, and comes back if it has to.
      if (!batch || poses.changed.has(index)) {
        flags[index] = 0
        continue
      }
      items[kept++] = index
      if (poses.hasMoved(index)) this.#writePose(index, batch, batch.move(index))
    }
    this.#blendedOnCpu.size = kept
  }

  #writePose(index: number, batch: Batch, slot: number): void {
    const { poses } = this.view
    if (batch.canShow(index, poses.ticks)) return batch.poses.set(slot, index, poses.ticks)
    this.#blended.setMatrix(0, poses.matrixAt(index))
    batch.poses.set(slot, 0, this.#blended)
    if (poses.ticks.isMoving(index)) this.#blendedOnCpu.add(index)
  }

  readonly #updateModel = (model: ModelBatches<Kind>): void => {
    this.#updating = model.source
    this.#updateBatches(model)
    model.variants.forEach(this.#updateBatches)
  }

  readonly #updateBatches = (model: ModelBatches): void => {
    if (model.upright) this.#updateBatch(model.upright)
    if (model.mirrored) this.#updateBatch(model.mirrored)
    model.update()
  }

  #updateBatch(batch: Batch): void {
    const { ticks, changed } = this.view.poses
    batch.followPoses(ticks, changed)
    if (batch.needsAllPoses) {
      batch.needsAllPoses = false
      for (let slot = 0; slot < batch.count; slot++) {
        const index = batch.owners[slot]
        if (index >= 0 && (ticks.isMoving(index) || batch.poses.isTurning.array[slot] !== 0))
          this.#writePose(index, batch, batch.move(index))
      }
    }
    this.options.animate?.(batch, this.#updating!)
  }

  /** Follows the entity's `Material`, puts it in the right batch, and describes it. */
  #refresh(index: number): void {
    const instance = this.#instances[index]
    const { styler } = this.view
    const styleOwner = this.#setup.styleOwnerAt(index)
    const styleKey = instance && styler ? styler.batchKeyAt(styleOwner) : ''
    if (instance && styleKey !== instance.styleKey) {
      const base = instance.base.value
      if (instance.styled) this.#outgoing.push(instance.styled)
      instance.styleKey = styleKey
      const restyle = (): ModelBatches => this.#batchesOf(styler!.restyle(base.source, styleOwner))
      instance.styled = styleKey ? base.variants.acquire(styleKey, restyle) : undefined
    }
    const batch = this.#batches[index]
    if (this.#place(index) === batch && batch) this.#describe(index, batch)
  }

  /** Moves an entity to the batch that its model, its visibility and its pose call for, and gives that. */
  #place(index: number): Batch | undefined {
    const { poses } = this.view
    const instance = this.#instances[index]
    const isDrawn = instance?.isVisible && !poses.isHidden(index)
    const batch = isDrawn ? this.#batchFor(index, (instance.styled ?? instance.base).value) : undefined
    if (batch === this.#batches[index]) return batch
    this.#batches[index]?.remove(index)
    this.#batches[index] = batch
    if (!batch) return undefined
    this.#writePose(index, batch, batch.add(index))
    this.#describe(index, batch)
    return batch
  }

  #describe(index: number, batch: Batch): void {
    const { options } = this
    batch.setColor(index, options.colorAt?.(index) ?? WHITE)
    options.describe?.(index, batch, this.modelAt(index)!)
  }

  #batchFor(index: number, model: ModelBatches): Batch {
    const { ticks } = this.view.poses
    ticks.complete(index)
    return model.batch(determinant(ticks.axes, index * 9) < 0)
  }

  #forEachMesh(visit: (drawn: DrawnInstances) => void): void {
    const { deformation } = this.options
    const { layers } = this.view.camera
    this.#models.forEach((base) => {
      const visitBatches = ({ upright, mirrored }: ModelBatches): void => {
        for (const batch of [upright, mirrored]) {
          if (!batch) continue
          const posed: DrawnInstances['posed'] = deformation && {
            reach: (slot) => deformation.reach(base.source, batch, slot),
            vertices: (slot, part) => deformation.vertices(base.source, batch, slot, part),
          }
          for (const mesh of batch.meshes) if (mesh.visible && mesh.layers.test(layers)) visit({ batch, mesh, posed })
        }
      }
      visitBatches(base)
      base.variants.forEach(visitBatches)
    })
  }
}
