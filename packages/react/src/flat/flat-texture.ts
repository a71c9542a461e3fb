import { NoColorSpace, type Texture } from 'three'
import { textureOf, type Image } from '../assets/image-asset.js'
import type { Claim } from '../view/gpu-cache.js'
import type { View } from '../view/view.js'

/** An image on the GPU with the file's own numbers, for `FlatMaterial`. */
export function claimFlatTexture(view: View, image: Image): Claim<Texture> {
  // Keyed by the bitmap, as the image itself stands for the texture that lit materials use.
  return view.gpu.claim(image.bitmap ?? {}, () =>
    Object.assign(textureOf(image), { colorSpace: NoColorSpace, anisotropy: 1 }),
  )
}
