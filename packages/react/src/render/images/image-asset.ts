import { SRGBColorSpace, Texture } from 'three'
import type { AssetType } from '#core'

/** What is known of an image in Node. Its lengths are in pixels. */
export interface HeadlessImage {
  readonly width: number
  readonly height: number
  /** From 0 to 255, at a place measured from the top left. */
  alphaAt(x: number, y: number): number
}

/** A decoded image, top row first. Where nothing can draw, as in Node, the file is only checked. */
export interface Image {
  readonly bitmap: ImageBitmap | undefined
  /** Stands in for the bitmap where nothing can draw, so that a test can point at a sprite. */
  readonly headless?: HeadlessImage
  /** Only a camera's picture has this. Its `bitmap` then has just a size, and its textures cannot be cloned. */
  readonly createTexture?: () => Texture
}

/** A PCX, TGA, KTX2, PNG, JPEG, BMP, GIF, WebP or AVIF image, whatever its name. */
export const imageAsset: AssetType<Image> = {
  name: 'image',
  async load(url, { read }) {
    const [bytes, { decodeImage }] = await Promise.all([read(url), import('./decode-image.js')])
    return decodeImage(bytes, url)
  },
  dispose: (image) => image.bitmap?.close(),
}

/** An image's size in pixels, also in Node. It is `undefined` there if the file's header does not give it. */
export function sizeOfImage(image: Image | undefined): { readonly width: number; readonly height: number } | undefined {
  return image?.bitmap ?? image?.headless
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

/**
 * Makes a texture of a KTX2 file that stays compressed on the GPU, where `imageAsset` would unpack it. Its v runs down the
 * image. Where nothing can draw, as in Node, the file is only checked. `file` names it in errors.
 */
export async function decodeCompressedTexture(bytes: Uint8Array, file: string): Promise<Texture | undefined> {
  return (await import('./ktx2/transcode-ktx2.js')).ktx2Texture(bytes, file)
}
