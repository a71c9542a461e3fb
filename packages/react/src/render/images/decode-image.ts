import { fileError } from '#core'
import { checkImageSize, imageFormatOf, readImageSize, type ImageFormat } from '#core/formats.js'
import type { Pixels } from './decode-tga.js'
import type { Image } from './image-asset.js'

export async function decodeImage(bytes: Uint8Array, file: string): Promise<Image> {
  const format = imageFormatOf(bytes)
  if (!format) {
    throw fileError('IMAGE_UNREADABLE', { file }, 'this is not an image. Save it as PNG, JPEG, BMP, TGA or PCX.')
  }
  const size = readImageSize(bytes)
  if (size) checkImageSize(size.width, size.height, file)
  const pixels = await decodeForBrowser(bytes, format, file)
  if (typeof createImageBitmap === 'undefined') {
    const { headlessImage } = await import('./headless-image.js')
    const known = pixels ?? size
    return { bitmap: undefined, ...(known && { headless: headlessImage(bytes, format, known, pixels) }) }
  }

  const source = pixels
    ? new ImageData(new Uint8ClampedArray(pixels.rgba.buffer), pixels.width, pixels.height)
    : new Blob([bytes as Uint8Array<ArrayBuffer>])
  try {
    return { bitmap: await createImageBitmap(source, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }) }
  } catch (cause) {
    const problem = `the browser could not decode this ${format} file. Copy or save it again.`
    throw fileError('IMAGE_UNREADABLE', { file }, problem, { cause })
  }
}

/** Decodes the formats that browsers do not know. */
async function decodeForBrowser(bytes: Uint8Array, format: ImageFormat, file: string): Promise<Pixels | undefined> {
  if (format === 'PCX') return (await import('./pcx-parser.js')).parsePcx(bytes, { file })
  if (format === 'TGA') return (await import('./decode-tga.js')).decodeTga(bytes, file)
  if (format !== 'KTX2') return undefined
  const level = await (await import('./ktx2/transcode-ktx2.js')).ktx2Pixels(bytes, file)
  return level && { rgba: level.data, width: level.width, height: level.height }
}
