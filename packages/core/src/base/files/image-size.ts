import { fileError } from './file-error.js'

/** In pixels: the longest side of a texture that most GPUs accept. */
const MAX_SIDE = 16_384
/** An image of this many pixels takes 256 MB once decoded. */
const MAX_PIXELS = 8192 * 8192

/** Throws if an image is too large to decode. Call it with the size in the file's header, before allocating pixels. */
export function checkImageSize(width: number, height: number, file: string | undefined): void {
  if (Math.max(width, height) <= MAX_SIDE && width * height <= MAX_PIXELS) return
  const problem = `the image is ${width} by ${height} pixels, which is over the limit of ${MAX_SIDE} a side and ${MAX_PIXELS} in all. Scale the image down.`
  throw fileError('IMAGE_TOO_LARGE', { file }, problem)
}

/** The extensions of the image files that Playset reads, for a field's `url` hint. */
export const IMAGE_EXTENSIONS: readonly string[] = [
  'png',
  'jpg',
  'jpeg',
  'webp',
  'avif',
  'gif',
  'bmp',
  'tga',
  'pcx',
  'ktx2',
]
