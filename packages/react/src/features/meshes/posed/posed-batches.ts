import { grown, MeshRenderer, SharedCache, type ComponentStore, type Entity, type Shared, type Skeleton } from '#core'
import type { Box3 } from 'three'
import { Instancer, type Batch, type Drawer, type PickRay, type View } from '../../../engine.js'
import type { GltfSource } from '../gltf/gltf-source.js'
import { Palette } from './palette.js'
import { PoseStore } from './pose-store.js'
import { posedDeformation, PosedModel, type PosedKey } from './posed-model.js'

/** Some of an entity's meshes that one `Material` applies to. */
export interface MeshGroup {
  /** The index of the entity whose `Material` it is: the model's own, or a part's. */
  readonly styleOwner: number
  /** Their places in the source's `meshes`. */
  readonly meshes: readonly number[]
}

/** The entities that draw one file with one skeleton. */
export class Crowd {
  readonly store: PoseStore
  /** How many there are. */
  size = 0
  readonly #keys = new Map<string, PosedKey>()

  constructor(
    private readonly source: GltfSource,
    posed: Skeleton,
  ) {
    this.store = new PoseStore(new Palette(source.skin, source.outline.skeleton, posed))
  }

  keyOf(meshes: readonly number[]): PosedKey {
    const name = meshes.join()
    if (!this.#keys.has(name)) this.#keys.set(name, { source: this.source, store: this.store, meshes })
    return this.#keys.get(name)!
  }

  dispose(): void {
    this.store.dispose()
  }
}

/** An instancer draws an entity once, so each further `Material` among an entity's parts takes another. */
interface Pass {
  readonly instancer: Instancer<PosedKey, PosedModel>
  /** By the index of the model's entity. */
  readonly styleOwners: Map<number, number>
}

export const createPosedBatches = (view: View): PosedBatches => new PosedBatches(view)

/** Draws posed glTF models in batches, by file, by which of its meshes show, and by `Material`. */
export class PosedBatches implements Drawer {
  /** Set once a batch was drawn with a material that cannot pose it, such as an effect's `overrideMaterial`. */
  isOverridden = false
  /** The address of each entity's pose, three numbers for each index. */
  #addresses: Float32Array = new Float32Array(0)
  readonly #passes: Pass[] = []
  readonly #crowds = new SharedCache<Crowd>()
  readonly #skeletonIds = new WeakMap<Skeleton, number>()
  #lastSkeletonId = 0
  /** Released after the instancers have let go of them. */
  readonly #outgoing: Shared<Crowd>[] = []
  readonly #renderers: ComponentStore<typeof MeshRenderer.schema>

  constructor(private readonly view: View) {
    this.#renderers = view.world.store(MeshRenderer)
  }

  join(source: GltfSource, posed: Skeleton): Shared<Crowd> {
    if (!this.#skeletonIds.has(posed)) this.#skeletonIds.set(posed, ++this.#lastSkeletonId)
    const crowd = this.#crowds.acquire(
      `${source.scene.uuid} ${this.#skeletonIds.get(posed)}`,
      () => new Crowd(source, posed),
    )
    crowd.value.size++
    return crowd
  }

  leave(index: number, crowd: Shared<Crowd>): void {
    this.set(index, crowd.value, [], false)
    crowd.value.size--
    this.#outgoing.push(crowd)
  }

  /** Says which meshes an entity shows. */
  set(index: number, crowd: Crowd, groups: readonly MeshGroup[], isVisible: boolean): void {
    this.#addresses = grown(this.#addresses, (index + 1) * 3)
    while (this.#passes.length < groups.length) this.#passes.push(this.#createPass())
    for (const [i, { instancer, styleOwners }] of this.#passes.entries()) {
      const group = groups.at(i)
      if (group) styleOwners.set(index, group.styleOwner)
      if (group || styleOwners.delete(index)) instancer.set(index, group && crowd.keyOf(group.meshes), isVisible)
    }
  }

  setAddress(index: number, address: Float32Array): void {
    for (let i = 0; i < 3; i++) this.#addresses[index * 3 + i] = address[i]
  }

  draw(): void {
    for (let i = 0; i < this.#passes.length; i++) this.#passes[i].instancer.update()
    while (this.#outgoing.length > 0) this.#outgoing.pop()!.release()
  }

  pick(ray: PickRay): void {
    for (const { instancer } of this.#passes) instancer.pick(ray)
  }

  bounds(box: Box3, includes: (entity: Entity) => boolean): void {
    for (const { instancer } of this.#passes) instancer.bounds(box, includes)
  }

  dispose(): void {
    for (const { instancer } of this.#passes) instancer.dispose()
    this.#crowds.dispose()
  }

  #createPass(): Pass {
    const { view } = this
    const styleOwners = new Map<number, number>()
    const instancer = new Instancer<PosedKey, PosedModel>(view, {
      create: (key) => new PosedModel(view, key),
      colorAt: (index) => view.colors.parse(this.#renderers.columns.color[index]),
      styleOwnerAt: (index) => styleOwners.get(index) ?? index,
      animate: (batch) => this.#writeAddresses(batch),
      deformation: posedDeformation,
    })
    return { instancer, styleOwners }
  }

  #writeAddresses(batch: Batch): void {
    const { owners, count, attributes } = batch
    for (let slot = 0; slot < count; slot++)
      batch.write(attributes.poseAddress, slot, this.#addresses, owners[slot] * 3)
    if (!batch.isOverridden || this.isOverridden) return
    this.isOverridden = true
    this.view.world.wake()
  }
}
