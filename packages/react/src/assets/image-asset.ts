import { PlaysetError, rejectStandIn, type AssetType } from '#core'
import { SRGBColorSpace, Texture } from 'three'

/** A decoded image, top row first. Where nothing can draw, as in Node, the file is read but not decoded. */
export interface Image {
  readonly bitmap: ImageBitmap | undefined
}

export const imageAsset: AssetType<Image> = {
  name: 'image',
  async load(url, { read }) {
    const bytes = await read(url)
    rejectStandIn(bytes, url)
    if (typeof createImageBitmap === 'undefined') return { bitmap: undefined }
    try {
      const blob = new Blob([bytes as Uint8Array<ArrayBuffer>])
      return { bitmap: await createImageBitmap(blob, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }) }
    } catch (cause) {
      const message = `${url} is not an image that can be decoded. Save it as PNG or JPEG.`
      throw new PlaysetError('IMAGE_UNREADABLE', message, { url, cause })
    }
  },
  dispose: (image) => image.bitmap?.close(),
}

/** A colour texture whose v runs down the image. */
export function textureOf(image: Image): Texture {
  const texture = new Texture(image.bitmap)
  texture.colorSpace = SRGBColorSpace
  texture.flipY = false
  texture.anisotropy = 4
  texture.needsUpdate = true
  return texture
}
