import {
  NearestFilter,
  NearestMipmapLinearFilter,
  NoColorSpace,
  RepeatWrapping,
  type Material,
  type MeshStandardMaterial,
  type Texture,
} from 'three'
import { SharedCache, type Shared } from '#core'
import {
  createShadowMaterials,
  isDeformingMaterial,
  textureOf,
  type Image,
  type ShadowMaterials,
} from '../../engine.js'
import { MAP_NAMES, type MapName } from './map-sets.js'
import { adaptCustomMaterial, createCustomShadows, needsAdapting } from './custom-material.js'
import { ShaderRetainer } from './shader-retainer.js'
import type { Style } from './style.js'
import { buildMaterial, isPlainPhong, type MaterialUse } from './styled-material.js'

/** A material in the cache. Disposing of it also releases its textures. */
interface CachedMaterial {
  readonly material: Material
  readonly dispose: () => void
}

/** The styled materials and textures of one renderer. Each is made once, and freed after its last user. */
export class MaterialCache {
  readonly #materials = new SharedCache<CachedMaterial>()
  readonly #textures = new SharedCache<Texture>()
  readonly #imageIds = new WeakMap<Image, number>()
  #lastImageId = 0
  /** A texture for each image, which is never drawn. Its clones share one copy of the image on the GPU. */
  readonly #templates = new WeakMap<Image, Texture>()
  readonly #shaders = new ShaderRetainer()

  /** A number that stands for an image in keys, or 0 for none. */
  idOf(image: Image | undefined): number {
    if (!image) return 0
    if (!this.#imageIds.has(image)) {
      this.#lastImageId++
      this.#imageIds.set(image, this.#lastImageId)
    }
    return this.#imageIds.get(image)!
  }

  /** The material for a style. What the style does not set is taken from `own`, which is the model's material. */
  acquire(style: Style, own: Material, use: MaterialUse): Shared<Material> {
    const { custom } = style
    const material = custom?.material
    if (!material) {
      return this.#acquireMaterial([style.key, identityOf(own, style), use], () => this.#build(style, own, use))
    }
    const isBatched = use.values === undefined
    if (custom.isBare && !(isBatched && needsAdapting(material, own))) return { value: material, release() {} }
    const model = custom.keepsTextures ? identityOf(own, style) : isDeformingMaterial(own) && own.uuid
    return this.#acquireMaterial([style.key, model, use.values], () => {
      const textured = custom.keepsTextures ? this.#build(style, own, use) : undefined
      const adapted = adaptCustomMaterial(custom, { own, textured: textured?.material, values: use.values })
      const { dispose } = this.#track(adapted, `${material.uuid} ${shaderKeyOf(adapted)}`)
      return {
        material: adapted,
        dispose() {
          dispose()
          textured?.dispose()
        },
      }
    })
  }

  /**
   * Makes the materials that cast the shadow of `surface`, where three.js's own would not do. three.js compiles a shadow
   * material for the cut-out of the first surface that uses it, so each surface needs its own.
   */
  createShadows(
    { custom }: Style,
    own: Material,
    surface: Material,
    { values }: MaterialUse = {},
  ): Shared<ShadowMaterials> | undefined {
    let shadows: ShadowMaterials
    if (custom?.hasCode) shadows = createCustomShadows(custom, own, values)
    else if (isDeformingMaterial(own)) shadows = createShadowMaterials(own)
    else return undefined
    const tracked = Object.values(shadows).map((shadow) =>
      this.#track(shadow, `${shadow.type} ${shaderKeyOf(surface)}`),
    )
    return { value: shadows, release: () => tracked.forEach(({ dispose }) => dispose()) }
  }

  /** Disposes of a material, but retains its shader if it is one of this cache's or a copy of one. */
  disposeMaterial(material: Material): void {
    this.#shaders.retire(material)
  }

  dispose(): void {
    this.#shaders.dispose()
  }

  #acquireMaterial(keyParts: readonly unknown[], create: () => CachedMaterial): Shared<Material> {
    const shared = this.#materials.acquire(JSON.stringify(keyParts), create)
    return { value: shared.value.material, release: () => shared.release() }
  }

  #build(style: Style, own: Material, use: MaterialUse): CachedMaterial {
    const material = buildMaterial(style, own, use)
    const properties = material as unknown as Record<string, Texture | null>
    const textures: Shared<Texture>[] = []
    for (const [name, value] of Object.entries(properties)) {
      const texture = this.#acquireStyleMap(name, style, own) ?? this.#acquireModelMap(name, value, style)
      if (!texture) continue
      properties[name] = texture.value
      textures.push(texture)
    }
    return this.#track(material, shaderKeyOf(material), textures)
  }

  /** The texture for a property of a material, if the style has an image for it. */
  #acquireStyleMap(name: string, style: Style, own: Material): Shared<Texture> | undefined {
    const image = MAP_NAMES.includes(name as MapName) ? style.images[name as MapName] : undefined
    if (!image) return undefined
    const isColor = name === 'map' || name === 'emissiveMap'
    // Images are uploaded top row first, so they are flipped for geometry whose v runs up.
    const isFlipped = isPlainPhong(own)
    return this.#acquireTexture(`${this.idOf(image)} ${isColor} ${isFlipped}`, style, () => {
      const texture = image.createTexture?.() ?? this.#templateOf(image).clone()
      setRepeatWrapping(texture)
      if (!isColor) texture.colorSpace = NoColorSpace
      if (isFlipped) {
        texture.repeat.y = -1
        texture.offset.y = 1
      }
      return texture
    })
  }

  #templateOf(image: Image): Texture {
    if (!this.#templates.has(image)) this.#templates.set(image, textureOf(image))
    return this.#templates.get(image)!
  }

  /** A copy of one of the model's own textures, if the style repeats or filters it differently. */
  #acquireModelMap(name: string, value: Texture | null, style: Style): Shared<Texture> | undefined {
    if (name === 'envMap' || !value?.isTexture || (style.smooth && !isRepeated(style))) return undefined
    return this.#acquireTexture(value.uuid, style, () => value.clone())
  }

  #acquireTexture(name: string, style: Style, create: () => Texture): Shared<Texture> {
    const { repeat, smooth } = style
    return this.#textures.acquire(`${name} ${repeat.x} ${repeat.y} ${smooth}`, () => {
      const texture = create()
      texture.repeat.set(texture.repeat.x * repeat.x, texture.repeat.y * repeat.y)
      if (isRepeated(style)) setRepeatWrapping(texture)
      if (!smooth) {
        texture.magFilter = NearestFilter
        texture.minFilter = NearestMipmapLinearFilter
        texture.anisotropy = 1
      }
      return texture
    })
  }

  #track(material: Material, shaderKey: string, textures: readonly Shared<Texture>[] = []): CachedMaterial {
    this.#shaders.track(material, shaderKey)
    const dispose = (): void => {
      for (const texture of textures) texture.release()
      this.disposeMaterial(material)
    }
    return { material, dispose }
  }
}

function setRepeatWrapping(texture: Texture): void {
  texture.wrapS = RepeatWrapping
  texture.wrapT = RepeatWrapping
}

function isRepeated({ repeat }: Style): boolean {
  return repeat.x !== 1 || repeat.y !== 1
}

/** What stands for a model's material in keys. Each shape has a material of its own, but equal ones count as one. */
function identityOf(own: Material, style: Style): unknown {
  if (!isPlainPhong(own) || own.map) return own.uuid
  return [own.color.toArray(), own.opacity, own.vertexColors, style.side === 'auto' && own.side]
}

/** A key that is roughly the same for the materials that three.js gives one shader. */
function shaderKeyOf(material: Material): string {
  const { type, side, vertexColors, alphaTest } = material
  const maps = MAP_NAMES.map((name) => Boolean((material as MeshStandardMaterial)[name]))
  return [type, material.customProgramCacheKey(), side, vertexColors, alphaTest > 0, maps].join()
}
