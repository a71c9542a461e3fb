/** Red, green, blue and their shared exponent: 128 with an exponent of 129 is 1. */
export type Rgbe = readonly [number, number, number, number]

/** A Radiance file, top row first. A packed one stores each channel of a row as a run where it can. */
export function hdrOf(rows: Rgbe[][], { packed = false, size = `-Y ${rows.length} +X ${rows[0].length}` } = {}) {
  const pack = (row: Rgbe[]) => [
    2,
    2,
    0,
    row.length,
    ...[0, 1, 2, 3].flatMap((channel) => {
      const values = row.map((pixel) => pixel[channel])
      return new Set(values).size === 1 ? [128 + row.length, values[0]] : [row.length, ...values]
    }),
  ]
  const header = new TextEncoder().encode(`#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n${size}\n`)
  return Uint8Array.from([...header, ...rows.flatMap((row) => (packed ? pack(row) : row.flat()))])
}
