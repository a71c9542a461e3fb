import { SRGBColorSpace, Texture } from 'three'
import type { AssetType } from '#core'

/** A decoded image, top row first. Where nothing can draw, as in Node, the file is only checked. */
export interface Image {
  readonly bitmap: ImageBitmap | undefined
  /** Only a camera's picture has this. Its `bitmap` then has just a size, and its textures cannot be cloned. */
  readonly createTexture?: () => Texture
}

/** A PCX, TGA, PNG, JPEG, BMP, GIF, WebP or AVIF image, whatever its name. */
export const imageAsset: AssetType<Image> = {
  name: 'image',
  async load(url, { read }) {
    const [bytes, { decodeImage }] = await Promise.all([read(url), import('./decode-image.js')])
    return { bitmap: await decodeImage(bytes, url) }
  },
  dispose: (image) => image.bitmap?.close(),
}

/** A colour texture whose v runs down the image. */
export function textureOf(image: Image): Texture {
  if (image.createTexture) return image.createTexture()
  const texture = new Texture(image.bitmap)
  texture.colorSpace = SRGBColorSpace
  texture.flipY = false
  texture.anisotropy = 4
  texture.needsUpdate = true
  return texture
}
