import type { BitmapGlyph } from '#core/formats.js'

type Region = BitmapGlyph['region']

/** One image of a bitmap font, read back so that its glyphs can be copied into the atlas. */
export class FontPage {
  /** Whether it has partly clear pixels. A font without any is pixel art. */
  readonly isSoft: boolean
  readonly #isGrey: boolean
  readonly #image: ImageData

  constructor(bitmap: ImageBitmap) {
    const { width, height } = bitmap
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
    context.drawImage(bitmap, 0, 0)
    this.#image = context.getImageData(0, 0, width, height)
    const { data } = this.#image
    this.#isGrey = isGrey(data)
    // BMFont's default export has 8 bits a pixel: white letters on black, with no alpha.
    if (this.#isGrey && !hasAlpha(data, 0, 254)) {
      for (let at = 0; at < data.length; at += 4) {
        data[at + 3] = data[at]
        data.fill(255, at, at + 3)
      }
    }
    this.isSoft = hasAlpha(data, 1, 254)
  }

  /** A region's pixels with a clear margin round them. */
  copy({ x, y, width, height }: Region, margin: number): Uint8ClampedArray {
    const image = this.#image
    const stride = width + 2 * margin
    const rgba = new Uint8ClampedArray(stride * (height + 2 * margin) * 4)
    const inside = Math.min(width, image.width - x)
    for (let row = 0; row < height; row++) {
      const from = ((y + row) * image.width + x) * 4
      rgba.set(image.data.subarray(from, from + inside * 4), ((row + margin) * stride + margin) * 4)
    }
    return rgba
  }

  /**
   * The shape that a region of distances stands for, `scale` times as large, with a clear margin round it. The distance is
   * the median of three channels, or the alpha in a grey image.
   */
  trace(region: Region, range: number, scale: number, margin: number): Uint8ClampedArray {
    const width = Math.ceil(region.width * scale)
    const height = Math.ceil(region.height * scale)
    const stride = width + 2 * margin
    const rgba = new Uint8ClampedArray(stride * (height + 2 * margin) * 4)
    for (let row = 0; row < height; row++) {
      const y = region.y + Math.max(0, Math.min(region.height - 1, (row + 0.5) / scale - 0.5))
      for (let column = 0; column < width; column++) {
        const x = region.x + Math.max(0, Math.min(region.width - 1, (column + 0.5) / scale - 0.5))
        const value = this.#isGrey ? this.#blend(x, y, 3) : this.#median(x, y)
        rgba[((row + margin) * stride + column + margin) * 4 + 3] = (value - 127.5) * range * scale + 127.5
      }
    }
    return rgba
  }

  #median(x: number, y: number): number {
    const red = this.#blend(x, y, 0)
    const green = this.#blend(x, y, 1)
    return Math.max(Math.min(red, green), Math.min(Math.max(red, green), this.#blend(x, y, 2)))
  }

  /** One channel between four pixels. */
  #blend(x: number, y: number, channel: number): number {
    const { data, width } = this.#image
    const left = Math.floor(x)
    const top = Math.floor(y)
    const at = (top * width + left) * 4 + channel
    const right = x > left ? 4 : 0
    const below = y > top ? width * 4 : 0
    const upper = data[at] + (data[at + right] - data[at]) * (x - left)
    const lower = data[at + below] + (data[at + below + right] - data[at + below]) * (x - left)
    return upper + (lower - upper) * (y - top)
  }
}

function isGrey(rgba: Uint8ClampedArray): boolean {
  for (let at = 0; at < rgba.length; at += 4) if (rgba[at] !== rgba[at + 1] || rgba[at] !== rgba[at + 2]) return false
  return true
}

function hasAlpha(rgba: Uint8ClampedArray, min: number, max: number): boolean {
  for (let at = 3; at < rgba.length; at += 4) if (rgba[at] >= min && rgba[at] <= max) return true
  return false
}
