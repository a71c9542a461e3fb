// Materials in the older specular-glossiness model, which three.js's loader no longer reads. One is the same as a material
// that is no metal, and whose index of refraction is so high that its specular colour alone says how much it reflects.
// Loaded only with a game's first file that has them.

import { NoColorSpace, Texture, type MeshStandardMaterialParameters } from 'three'
import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import type { Image } from '../../../engine.js'

const NAME = 'KHR_materials_pbrSpecularGlossiness'
const FULLY_REFLECTING_IOR = 1000

interface SpecularGlossiness {
  readonly diffuseFactor?: readonly number[]
  readonly diffuseTexture?: object
  readonly specularFactor?: readonly number[]
  readonly glossinessFactor?: number
  /** Its colour is the specular one, and its alpha the glossiness. */
  readonly specularGlossinessTexture?: { readonly index: number }
}

interface MaterialJson {
  pbrMetallicRoughness?: object
  extensions?: { readonly [NAME]?: SpecularGlossiness } & Record<string, object>
}

/**
 * Rewrites the parser's own copy of those materials. One that also has metal and roughness keeps those, unless the file
 * `isRequiring` the extension. The images that it makes are added to `images`.
 */
export function createSpecularGlossinessPlugin(
  parser: GLTFParser,
  isRequiring: boolean,
  images: Image[],
): GLTFLoaderPlugin {
  const converted = new Map<number, SpecularGlossiness>()
  for (const [index, material] of ((parser.json.materials ?? []) as MaterialJson[]).entries()) {
    const given = material.extensions?.[NAME]
    if (!given || (material.pbrMetallicRoughness && !isRequiring)) continue
    converted.set(index, given)
    const { diffuseFactor, diffuseTexture, specularFactor, glossinessFactor = 1, specularGlossinessTexture } = given
    material.pbrMetallicRoughness = {
      baseColorFactor: diffuseFactor,
      baseColorTexture: diffuseTexture,
      metallicFactor: 0,
      roughnessFactor: 1 - glossinessFactor,
    }
    Object.assign(material.extensions!, {
      KHR_materials_ior: { ior: FULLY_REFLECTING_IOR },
      KHR_materials_specular: { specularColorFactor: specularFactor, specularColorTexture: specularGlossinessTexture },
    })
  }

  async function extendMaterialParams(index: number, parameters: MeshStandardMaterialParameters): Promise<void> {
    const { specularGlossinessTexture, glossinessFactor = 1 } = converted.get(index) ?? {}
    const texture = specularGlossinessTexture && (await parser.assignTexture({}, 'map', specularGlossinessTexture))
    if (typeof ImageBitmap === 'undefined' || !(texture?.image instanceof ImageBitmap)) return
    const bitmap = roughnessOf(texture.image, glossinessFactor)
    images.push({ bitmap })
    const { source } = new Texture(bitmap)
    parameters.roughnessMap = Object.assign(texture.clone(), { source, colorSpace: NoColorSpace, needsUpdate: true })
    parameters.roughness = 1
  }
  return { name: NAME, extendMaterialParams }
}

/** An opaque image whose green is the roughness. */
function roughnessOf(image: ImageBitmap, glossiness: number): ImageBitmap {
  const canvas = new OffscreenCanvas(image.width, image.height)
  const context = canvas.getContext('2d', { willReadFrequently: true })!
  context.drawImage(image, 0, 0)
  const pixels = context.getImageData(0, 0, image.width, image.height)
  const { data } = pixels
  for (let i = 0; i < data.length; i += 4) {
    data[i + 1] = 255 - data[i + 3] * glossiness
    data[i + 3] = 255
  }
  context.putImageData(pixels, 0, 0)
  return canvas.transferToImageBitmap()
}
