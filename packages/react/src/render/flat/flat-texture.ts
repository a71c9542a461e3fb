import { NoColorSpace, type Texture } from 'three'
import type { Shared } from '#core'
import { textureOf, type Image } from '../images/image-asset.js'
import type { View } from '../view/view.js'

/** An image on the GPU with the file's own numbers, for `FlatMaterial`. */
export function claimFlatTexture(view: View, image: Image): Shared<Texture> {
  // Keyed by the bitmap, as the image itself stands for the texture that lit materials use.
  return view.gpu.acquire(image.bitmap ?? {}, () =>
    Object.assign(textureOf(image), { colorSpace: NoColorSpace, anisotropy: 1 }),
  )
}

/** The longest side of a texture on this view's device: 2,048 pixels at least, and 4,096 on many phones. */
export function largestTextureOf({ renderer }: View): number {
  // A renderer that draws nothing has no limit.
  return renderer.capabilities?.maxTextureSize ?? Infinity
}

/** Why an image cannot be drawn, worded to follow its name. three would shrink it, and every texel would be misplaced. */
export function sizeProblemOf(view: View, { width, height }: ImageBitmap): string | undefined {
  const limit = largestTextureOf(view)
  return Math.max(width, height) > limit
    ? `is over this device's limit of ${limit} pixels a side. Split it.`
    : undefined
}
