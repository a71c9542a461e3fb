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
import { isPosed, textureOf, type Image } from '../../engine.js'
import { MAP_NAMES, type MapName } from './map-sets.js'
import { adapted, needsAdapting } from './plugged-material.js'
import { ShaderKeepers } from './shader-keepers.js'
import type { Style } from './style.js'
import { buildMaterial, isPlainPhong, type Use } from './styled-material.js'

/** The styled materials and textures of one renderer: each is made once, and freed after its last user. */
export class MaterialShelf {
  readonly #claims = new SharedCache()
  readonly #ids = new WeakMap<Image, number>()
  #lastId = 0
  /** Never drawn. Their clones share one copy of the image on the GPU. */
  readonly #templates = new WeakMap<Image, Texture>()
  readonly #keepers = new ShaderKeepers()

  /** Tells images apart within keys; 0 for none. */
  idOf(image: Image | undefined): number {
    if (image && !this.#ids.has(image)) this.#ids.set(image, ++this.#lastId)
    return image ? this.#ids.get(image)! : 0
  }

  /** The material for a style, with what that leaves open taken from `own`. */
  claim(style: Style, own: Material, use: Use): Shared<Material> {
    const { plugged } = style
    if (plugged && (use.amounts || !needsAdapting(plugged, own))) return { value: plugged, release() {} }
    const key = JSON.stringify([style.key, plugged ? isPosed(own) && own.uuid : [identityOf(own, style), use]])
    const shared = this.#claims.acquire(key, () => {
      if (!plugged) return this.#build(style, own, use)
      return this.#held(adapted(plugged, own), `${plugged.uuid} ${isPosed(own)}`, [])
    })
    return { value: shared.value.material, release: () => shared.release() }
  }

  /** Takes over the freeing of a material that casts the shadow of `surface`. */
  adopt(shadow: Material, surface: Material): Shared<Material> {
    return { value: shadow, release: this.#held(shadow, `${shadow.type} ${shaderKeyOf(surface)}`, []).dispose }
  }

  dispose(): void {
    this.#keepers.dispose()
  }

  #build(style: Style, own: Material, use: Use): Held {
    const material = buildMaterial(style, own, use)
    const slots = material as unknown as Record<string, Texture | null>
    const textures: Shared<Texture>[] = []
    const isResampled = !style.smooth || style.repeat.x !== 1 || style.repeat.y !== 1
    for (const name of Object.keys(slots)) {
      const image = MAP_NAMES.includes(name as MapName) ? style.images[name as MapName] : undefined
      const ownMap = isResampled && name !== 'envMap' && slots[name]?.isTexture ? slots[name] : undefined
      const isColor = name === 'map' || name === 'emissiveMap'
      const claim = image
        ? this.#claimImage(image, style, isColor, isPlainPhong(own))
        : ownMap && this.#claimTexture(ownMap.uuid, style, () => ownMap.clone())
      if (!claim) continue
      slots[name] = claim.value
      textures.push(claim)
    }
    return this.#held(material, shaderKeyOf(material), textures)
  }

  /** Images are uploaded top row first, so they are turned over for geometry whose v runs up. */
  #claimImage(image: Image, style: Style, isColor: boolean, runsUp: boolean): Shared<Texture> {
    return this.#claimTexture(`${this.idOf(image)} ${isColor} ${runsUp}`, style, () => {
      if (!this.#templates.has(image)) this.#templates.set(image, textureOf(image))
      const texture = this.#templates.get(image)!.clone()
      texture.wrapS = texture.wrapT = RepeatWrapping
      if (!isColor) texture.colorSpace = NoColorSpace
      if (runsUp) [texture.repeat.y, texture.offset.y] = [-1, 1]
      return texture
    })
  }

  #claimTexture(name: string, { repeat, smooth }: Style, create: () => Texture): Shared<Texture> {
    return this.#claims.acquire(`${name} ${repeat.x} ${repeat.y} ${smooth}`, () => {
      const texture = create()
      texture.repeat.set(texture.repeat.x * repeat.x, texture.repeat.y * repeat.y)
      if (repeat.x !== 1 || repeat.y !== 1) texture.wrapS = texture.wrapT = RepeatWrapping
      if (smooth) return texture
      return Object.assign(texture, { magFilter: NearestFilter, minFilter: NearestMipmapLinearFilter, anisotropy: 1 })
    })
  }

  #held(material: Material, shaderKey: string, textures: readonly Shared<Texture>[]): Held {
    this.#keepers.watch(material, shaderKey)
    const dispose = (): void => {
      for (const texture of textures) texture.release()
      material.dispose()
    }
    return { material, dispose }
  }
}

interface Held {
  readonly material: Material
  readonly dispose: () => void
}

/** Shapes each have a material of their own, but those that look alike count as one. */
function identityOf(own: Material, style: Style): unknown {
  if (!isPlainPhong(own) || own.map) return own.uuid
  return [own.color.toArray(), own.opacity, own.vertexColors, style.side === 'auto' && own.side]
}

/** Roughly what makes three compile another shader. */
function shaderKeyOf(material: Material): string {
  const { type, side, vertexColors, alphaTest } = material
  const maps = MAP_NAMES.map((name) => Boolean((material as MeshStandardMaterial)[name]))
  return [type, material.customProgramCacheKey(), side, vertexColors, alphaTest > 0, maps].join()
}
