import { DataUtils } from 'three'
import type { HdrImage } from './decode-hdr.js'

/** Averages an image down until no side is over `limit`. three does that for bitmaps, but not for data. */
export function shrunkToFit(image: HdrImage, limit: number): HdrImage {
  const step = Math.ceil(Math.max(image.width, image.height) / limit)
  if (step === 1) return image
  const width = Math.ceil(image.width / step)
  const height = Math.ceil(image.height / step)
  const halves = new Uint16Array(width * height * 4)
  for (let at = 0; at < halves.length; at++) {
    const left = ((at >> 2) % width) * step
    const top = Math.floor((at >> 2) / width) * step
    const right = Math.min(left + step, image.width)
    const bottom = Math.min(top + step, image.height)
    let sum = 0
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++)
        sum += DataUtils.fromHalfFloat(image.halves[(y * image.width + x) * 4 + (at & 3)])
    }
    halves[at] = DataUtils.toHalfFloat(sum / ((right - left) * (bottom - top)))
  }
  return { width, height, halves }
}
