import { NoColorSpace, type Texture } from 'three'
import type { Shared } from '#core'
import { textureOf, type Image } from '../images/image-asset.js'
import type { View } from '../view/view.js'

/** An image as a texture for a `FlatMaterial`, with no colour conversion. It is shared: release it when you are done. */
export function acquireFlatTexture(view: View, image: Image): Shared<Texture> {
  // The key is the bitmap, because the image itself is the key of the sRGB texture that lit materials use.
  return view.gpu.acquire(image.bitmap ?? {}, () => {
    const texture = textureOf(image)
    texture.colorSpace = NoColorSpace
    texture.anisotropy = 1
    return texture
  })
}

/** The longest side of a texture on this view's device: 2,048 pixels at least, and 4,096 on many phones. */
export function maxTextureSizeOf(view: View): number {
  // The stand-in renderer of `renderGame` has no limit.
  return view.renderer.capabilities?.maxTextureSize ?? Infinity
}

/**
 * For an image that is too large for this device, the problem and its fix, worded to follow the image's name. Do not draw
 * such an image: three.js would shrink it, and positions in pixels would then be wrong.
 */
export function textureSizeProblem(view: View, size: Pick<ImageBitmap, 'width' | 'height'>): string | undefined {
  const limit = maxTextureSizeOf(view)
  if (Math.max(size.width, size.height) <= limit) return undefined
  return `is over this device's limit of ${limit} pixels a side. Split it.`
}
