import { convertIndexedToRgb, decode } from 'fast-png'
import type { ImageFormat } from '#core/formats.js'
import type { Pixels } from './decode-tga.js'
import type { HeadlessImage } from './image-asset.js'

/** An image where no browser decodes it. Only PNG, PCX and TGA files are read for their alpha; others count as solid. */
export function headlessImage(
  bytes: Uint8Array,
  format: ImageFormat,
  { width, height }: Pick<Pixels, 'width' | 'height'>,
  pixels: Pixels | undefined,
): HeadlessImage {
  let alphaOf: ((pixel: number) => number) | undefined = pixels && ((pixel) => pixels.rgba[pixel * 4 + 3])
  return {
    width,
    height,
    alphaAt(x, y) {
      alphaOf ??= format === 'PNG' ? readPngAlpha(bytes) : () => 255
      return alphaOf(Math.floor(y) * width + Math.floor(x))
    },
  }
}

function readPngAlpha(bytes: Uint8Array): (pixel: number) => number {
  const png = decode(bytes)
  const data = png.palette ? convertIndexedToRgb(png) : png.data
  const channels = png.palette?.[0].length ?? png.channels
  if (channels % 2 === 1) return () => 255
  return (pixel) => data[(pixel + 1) * channels - 1] >> (png.depth === 16 ? 8 : 0)
}
