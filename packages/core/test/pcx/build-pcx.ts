export type Rgb = readonly number[]

export interface PcxLayout {
  /** Per pixel in each plane. Default 8. */
  bits?: number
  /** Default 1. With 8 bits, 3 planes are rgb and 4 are rgba. */
  planes?: number
  /** Spare bytes after each plane of each row. Default 0. */
  padding?: number
  /** Default true. Runs cross the ends of rows, as they do in some real files. */
  compressed?: boolean
}

/** A PCX file from rows of `[r, g, b]`, top row first. By default it has a palette of 256 colours, like a skin. */
export function buildPcx(rows: readonly (readonly Rgb[])[], layout: PcxLayout = {}) {
  const { bits = 8, planes = 1, padding = 0, compressed = true } = layout
  const [width, height] = [rows[0].length, rows.length]
  const bytesPerLine = Math.ceil((width * bits) / 8) + padding
  const depth = bits * planes
  const palette = depth === 1 ? ['0,0,0', '255,255,255'] : [...new Set(rows.flat().map(String))]
  if (palette.length > 2 ** depth) throw new RangeError(`${palette.length} colours do not fit ${depth} bits.`)

  const pixels = new Uint8Array(height * planes * bytesPerLine)
  rows.forEach((row, y) =>
    row.forEach((color, x) => {
      for (let plane = 0; plane < planes; plane++) {
        const value = depth > 8 ? color[plane] : (palette.indexOf(String(color)) >> (plane * bits)) % 2 ** bits
        pixels[(y * planes + plane) * bytesPerLine + ((x * bits) >> 3)] |= value << (8 - bits - ((x * bits) % 8))
      }
    }),
  )

  const header = new Uint8Array(128)
  const view = new DataView(header.buffer)
  header.set([10, 5, compressed ? 1 : 0, bits])
  view.setUint16(8, width - 1, true)
  view.setUint16(10, height - 1, true)
  header[65] = planes
  view.setUint16(66, bytesPerLine, true)
  const colors = palette.flatMap((color) => color.split(',').map(Number))
  if (depth < 8) header.set(colors, 16)
  const tail = depth === 8 ? [12, ...colors, ...new Uint8Array(768 - colors.length)] : []
  return new Uint8Array([...header, ...(compressed ? compress(pixels) : pixels), ...tail])
}

function compress(pixels: Uint8Array) {
  const out: number[] = []
  for (let at = 0; at < pixels.length;) {
    let count = 1
    while (count < 63 && pixels[at + count] === pixels[at]) count++
    if (count > 1 || pixels[at] >= 192) out.push(192 + count)
    out.push(pixels[at])
    at += count
  }
  return out
}
