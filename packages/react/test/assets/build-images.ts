type Rows = number[][][]

const uint16 = (value: number) => [value & 255, (value >> 8) & 255]
const uint32 = (value: number) => [...uint16(value), ...uint16(value >> 16)]

/** Each pixel as a square of 16, so that filtering leaves its middle exact. */
export const enlarged = (rows: Rows): Rows =>
  rows.flatMap((row) => Array(16).fill(row.flatMap((color) => Array(16).fill(color))))

/** A TGA from rows of `[r, g, b, a?]`, top row first. 8 bits means a palette. */
export function buildTga(rows: Rows, { bits = 24, topFirst = false, compressed = false, id = '' } = {}) {
  const palette = bits === 8 ? [...new Set(rows.flat().map(String))] : []
  const encode = (color: number[]) => {
    const [r, g, b, a = 255] = color
    if (bits === 8) return [palette.indexOf(String(color))]
    if (bits <= 16) return uint16(0x8000 | ((r >> 3) << 10) | ((g >> 3) << 5) | (b >> 3))
    return [b, g, r, a].slice(0, bits / 8)
  }
  const pixels = (topFirst ? rows : rows.toReversed()).flat().map(encode)
  const packets = () =>
    pixels.flatMap((pixel, i) => {
      if (i % 2) return []
      return String(pixel) === String(pixels[i + 1]) ? [0x81, ...pixel] : [1, ...pixel, ...pixels[i + 1]]
    })
  const kind = [id.length, bits === 8 ? 1 : 0, (bits === 8 ? 1 : 2) + (compressed ? 8 : 0)]
  const paletteShape = [0, 0, ...uint16(palette.length), bits === 8 ? 24 : 0]
  const shape = [0, 0, 0, 0, ...uint16(rows[0].length), ...uint16(rows.length), bits, topFirst ? 0x20 : 0]
  const colors = palette.flatMap((color) => color.split(',').map(Number).toReversed())
  const data = compressed ? packets() : pixels.flat()
  return new Uint8Array([...kind, ...paletteShape, ...shape, ...new TextEncoder().encode(id), ...colors, ...data])
}

/** A 24-bit BMP from rows of `[r, g, b]`, top row first, whose width is a multiple of 4. */
export function buildBmp(rows: Rows, { topFirst = false } = {}) {
  const pixels = (topFirst ? rows : rows.toReversed()).flat().flatMap((color) => color.toReversed())
  const height = topFirst ? -rows.length : rows.length
  const fields = [54 + pixels.length, 0, 54, 40, rows[0].length, height, 1 + (24 << 16), 0, pixels.length, 0, 0, 0, 0]
  return new Uint8Array([0x42, 0x4d, ...fields.flatMap(uint32), ...pixels])
}
