import { defineAsset } from '#core'
import { imageAsset, type Image } from '../../engine.js'
import type { HdrImage } from './decode-hdr.js'

export interface Panorama extends Image {
  /** In place of the bitmap, for a Radiance file. */
  readonly hdr?: HdrImage
}

/** A Radiance file starts with "#?". */
const isRadiance = (bytes: Uint8Array): boolean => bytes[0] === 0x23 && bytes[1] === 0x3f

/** A Radiance file or any other image, told apart by its content. */
export const panoramaAsset = /* @__PURE__ */ defineAsset<Panorama>({
  name: 'sky',
  async load(url, context) {
    const bytes = await context.read(url)
    if (!isRadiance(bytes)) return imageAsset.load(url, { ...context, read: async () => bytes })
    const { decodeHdr } = await import('./decode-hdr.js')
    return { bitmap: undefined, hdr: decodeHdr(bytes, url) }
  },
  dispose: (panorama) => imageAsset.dispose?.(panorama),
})
