import { RepeatWrapping, Vector3, type Material, type Texture } from 'three'
import type { Asset, Shared } from '#core'
import { md2Asset } from '#core/features/md2/index.js'
import type { Md2Model } from '#core/formats.js'
import {
  createShadowMaterials,
  imageAsset,
  InstancedModel,
  Model,
  textureOf,
  type Image,
  type View,
} from '../../engine.js'
import { Keyframes } from './keyframes.js'
import { listedSkinAsset, listedSkinKey } from './listed-skin.js'
import { MD2_ATTRIBUTES, Md2Material } from './md2-material.js'

/** Shown while a skin loads, and where there is none. */
const NEUTRAL_COLOR = '#b4b4b4'

/** One MD2 model in one skin. */
export class SkinnedModel extends InstancedModel {
  readonly #file: Asset<Md2Model>
  #skin: Asset<Image | null> | undefined
  #keyframes: Shared<Keyframes> | undefined
  #texture: Shared<Texture> | undefined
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
    super({ attributes: MD2_ATTRIBUTES })
    this.#file = view.world.load(md2Asset, src)
    if (skin) this.#skin = view.world.load(imageAsset, skin)
    this.#showLoaded()
  }

  get isSkinLoading(): boolean {
    return this.#skin?.isSettled === false
  }

  /** The lowest point of the first frame, in file units. */
  get ground(): number {
    return this.#keyframes?.value.ground ?? 0
  }

  /** `undefined` until the model has loaded. */
  get keyframes(): Keyframes | undefined {
    return this.#keyframes?.value
  }

  /** Widens the culling bounds for a character with this origin, in the first three numbers, and scale. */
  allowFor(fit: Float32Array): void {
    const scale = Math.abs(fit[3]) || 0
    this.#maxScale = Math.max(this.#maxScale, scale)
    this.#maxShift = Math.max(this.#maxShift, Math.hypot(fit[0], fit[1], fit[2]) * scale)
  }

  /** Starts to show the model, and then its skin, once each has loaded. */
  #showLoaded(): void {
    if (!this.#keyframes && this.#file.value) this.#showModel(this.#file.value)
    if (this.model && !this.#texture && this.#skin?.value) this.#showSkin(this.#skin.value)
  }

  override update(): void {
    this.#showLoaded()
    this.radius = this.#reach * this.#maxScale + this.#maxShift
  }

  override dispose(): void {
    super.dispose()
    for (const material of this.#materials) material.dispose()
    for (const held of [this.#texture, this.#keyframes, this.#skin, this.#file]) held?.release()
  }

  #showModel(model: Md2Model): void {
    this.#keyframes = this.view.gpu.acquire(model, () => new Keyframes(model))
    const { bounds } = this.#keyframes.value
    this.#reach = new Vector3().copy(bounds.min).negate().max(bounds.max).length()
    if (model.triangleCount === 0) return
    this.#skin ??= this.view.world.load(listedSkinAsset, listedSkinKey(this.src, model))
    this.#show({ color: NEUTRAL_COLOR })
  }

  #showSkin(image: Image): void {
    this.#texture = this.view.gpu.acquire(image, () =>
      Object.assign(textureOf(image), { wrapS: RepeatWrapping, wrapT: RepeatWrapping }),
    )
    this.#show({ map: this.#texture.value })
  }

  /** A new model each time, which is how its restyled variants learn of the skin. */
  #show(surface: { color: string } | { map: Texture }): void {
    const keyframes = this.#keyframes!.value
    const material = new Md2Material(keyframes)
    material.setValues(surface)
    const meshProps = createShadowMaterials(material)
    this.#materials.push(material, ...Object.values(meshProps))
    this.setModel(new Model([{ geometry: keyframes.geometry, material, meshProps }]))
  }
}
