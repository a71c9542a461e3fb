import { Assets, md2Asset, type Lease, type Md2Model } from '#core'
import { RepeatWrapping, Vector3, type Material, type Object3D, type Texture } from 'three'
import { imageAsset, textureOf, type Image } from '../assets/image-asset.js'
import { AttributeBatch } from '../batching/attribute-batch.js'
import type { SlotMap } from '../batching/batch.js'
import { Look } from '../batching/look.js'
import { posedShadows } from '../material/posed-material.js'
import { Model } from '../mesh/model.js'
import type { Claim } from '../view/gpu-cache.js'
import type { View } from '../view/view.js'
import { Keyframes } from './keyframes.js'
import { listedSkinAsset, listedSkinKey } from './listed-skin.js'
import { MD2_ATTRIBUTES, Md2Material, type Md2Batch } from './md2-material.js'

/** Shown while a skin loads, and where there is none. */
const NEUTRAL_COLOR = '#b4b4b4'

/** One MD2 model in one skin. */
export class Md2Look extends Look<Md2Batch> {
  /** The characters that stay in another skin until this one has loaded. */
  awaitedBy = 0
  override readonly attributeSizes = MD2_ATTRIBUTES
  override readonly variants = new Set<Look<Md2Batch>>()
  readonly #model: Lease<Md2Model>
  #skin: Lease<Image | null> | undefined
  #keyframes: Claim<Keyframes> | undefined
  #texture: Claim<Texture> | undefined
  readonly #materials: Material[] = []
  /** How far the whole animation reaches from the file's origin. */
  #reach = 0
  // The most that any of its characters has scaled it by, and shifted it by.
  #maxScale = 0
  #maxShift = 0

  constructor(
    private readonly view: View,
    readonly src: string,
    skin: string,
  ) {
    super()
    const assets = view.world.service(Assets)
    this.#model = assets.acquire(md2Asset, src)
    if (skin) this.#skin = assets.acquire(imageAsset, skin)
    this.takeLoaded()
  }

  get isSkinLoading(): boolean {
    return this.#skin?.isSettled === false
  }

  /** The lowest point of the first frame, in file units. */
  get ground(): number {
    return this.#keyframes?.resource.ground ?? 0
  }

  createBatch(root: Object3D, map: SlotMap, isMirrored: boolean): Md2Batch {
    return new AttributeBatch(root, map, isMirrored, MD2_ATTRIBUTES)
  }

  /** Widens the culling bounds for a character whose origin and scale are at `at`. */
  allowFor(fits: Float32Array, at: number): void {
    const scale = Math.abs(fits[at + 3]) || 0
    this.#maxScale = Math.max(this.#maxScale, scale)
    this.#maxShift = Math.max(this.#maxShift, Math.hypot(fits[at], fits[at + 1], fits[at + 2]) * scale)
  }

  /** Starts to show the model, and then its skin, once each has loaded. */
  takeLoaded(): void {
    if (!this.#keyframes && this.#model.value) this.#showModel(this.#model.value)
    if (this.model && !this.#texture && this.#skin?.value) this.#showSkin(this.#skin.value)
  }

  override flush(): void {
    this.radius = this.#reach * this.#maxScale + this.#maxShift
    super.flush()
  }

  override dispose(): void {
    super.dispose()
    for (const material of this.#materials) material.dispose()
    for (const held of [this.#texture, this.#keyframes, this.#skin, this.#model]) held?.release()
  }

  #showModel(model: Md2Model): void {
    this.#keyframes = this.view.gpu.claim(model, () => new Keyframes(model))
    const { bounds } = this.#keyframes.resource
    this.#reach = new Vector3().copy(bounds.min).negate().max(bounds.max).length()
    if (model.triangleCount === 0) return
    this.#skin ??= this.view.world.service(Assets).acquire(listedSkinAsset, listedSkinKey(this.src, model))
    this.#show({ color: NEUTRAL_COLOR })
  }

  #showSkin(image: Image): void {
    this.#texture = this.view.gpu.claim(image, () =>
      Object.assign(textureOf(image), { wrapS: RepeatWrapping, wrapT: RepeatWrapping }),
    )
    this.#show({ map: this.#texture.resource })
  }

  /** A new model each time, which is how the looks that restyle this one learn of the skin. */
  #show(surface: { color: string } | { map: Texture }): void {
    const keyframes = this.#keyframes!.resource
    const material = new Md2Material(keyframes)
    material.setValues(surface)
    const meshProps = posedShadows(material)
    this.#materials.push(material, ...Object.values(meshProps))
    this.setModel(new Model([{ geometry: keyframes.geometry, material, meshProps }]))
  }
}
