import { Color, DataUtils, SRGBColorSpace } from 'three'
import type { HdrImage } from './decode-hdr.js'

const SAMPLES = 32

/** The mean of the rows just above the middle of some images. */
export function horizonOfBitmaps(bitmaps: readonly ImageBitmap[]): Color {
  const context = new OffscreenCanvas(SAMPLES, bitmaps.length).getContext('2d', { willReadFrequently: true })!
  bitmaps.forEach((bitmap, i) => context.drawImage(bitmap, 0, rowAbove(bitmap), bitmap.width, 1, 0, i, SAMPLES, 1))
  const { data } = context.getImageData(0, 0, SAMPLES, bitmaps.length)
  return mean(data.length / 4, (at, out) =>
    out.setRGB(data[at] / 255, data[at + 1] / 255, data[at + 2] / 255, SRGBColorSpace),
  )
}

export function horizonOfHdr(image: HdrImage): Color {
  const row = image.halves.subarray(rowAbove(image) * image.width * 4)
  // Capped, or a setting sun would outweigh the rest.
  const channel = (at: number): number => Math.min(DataUtils.fromHalfFloat(row[at]), 2)
  return mean(image.width, (at, out) => out.setRGB(channel(at), channel(at + 1), channel(at + 2)))
}

/** The row just above the horizon. */
function rowAbove({ height }: { height: number }): number {
  return Math.floor(height * 0.49)
}

function mean(pixels: number, read: (at: number, out: Color) => Color): Color {
  const sum = new Color(0)
  const pixel = new Color()
  for (let i = 0; i < pixels; i++) sum.add(read(i * 4, pixel))
  return sum.multiplyScalar(1 / pixels)
}
