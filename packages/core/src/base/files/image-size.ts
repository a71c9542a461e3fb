import { fileError } from './file-error.js'

/** The largest texture that most GPUs take. */
const MAX_SIDE = 16_384
/** 256 MB once decoded. */
const MAX_PIXELS = 8192 * 8192

/** Throws if an image is too large to decode. Call it with the header's figures, before allocating. */
export function checkImageSize(width: number, height: number, file: string | undefined): void {
  if (Math.max(width, height) <= MAX_SIDE && width * height <= MAX_PIXELS) return
  const problem = `${width} by ${height} pixels is over the limit of ${MAX_SIDE} a side and ${MAX_PIXELS} in all. Scale the image down.`
  throw fileError('IMAGE_TOO_LARGE', { file }, problem)
}

/** The extensions of the image files that Playset reads, for a field's `url` hint. */
export const IMAGE_EXTENSIONS: readonly string[] = ['png', 'jpg', 'jpeg', 'webp', 'avif', 'gif', 'bmp', 'tga', 'pcx']
