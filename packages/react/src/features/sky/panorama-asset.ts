import type { AssetType } from '#core'
import type { Image } from '../../engine.js'
import type { HdrImage } from './decode-hdr.js'

export interface Panorama extends Image {
  /** In place of the bitmap, for a Radiance file. */
  readonly hdr?: HdrImage
}

/** A Radiance file, which starts with "#?", or any image, whatever its name. */
export const panoramaAsset: AssetType<Panorama> = {
  name: 'sky',
  async load(url, { read }) {
    const bytes = await read(url)
    if (bytes[0] === 0x23 && bytes[1] === 0x3f) {
      return { bitmap: undefined, hdr: (await import('./decode-hdr.js')).decodeHdr(bytes, url) }
    }
    return { bitmap: await (await import('../../render/images/decode-image.js')).decodeImage(bytes, url) }
  },
  dispose: (panorama) => panorama.bitmap?.close(),
}
