// Writes 256-colour, run-length-encoded PCX files.

/** Quake 2 makes the last index transparent, so it stays unused. */
const COLOURS = 255

/** @param {number[][]} colours */
function measure(colours) {
  const mean = [0, 1, 2].map((axis) => colours.reduce((sum, colour) => sum + colour[axis], 0) / colours.length)
  const errors = mean.map((centre, axis) => colours.reduce((sum, colour) => sum + (colour[axis] - centre) ** 2, 0))
  const error = Math.max(...errors)
  return { colours, mean, error, axis: errors.indexOf(error) }
}

/** Splits the most varied group of colours in two until the palette is full. @param {number[][]} pixels */
function groupColours(pixels) {
  const groups = [measure(pixels)]
  while (groups.length < COLOURS && groups[0].error > 0) {
    const [{ colours, mean, axis }] = groups.splice(0, 1)
    groups.push(measure(colours.filter((colour) => colour[axis] <= mean[axis])))
    groups.push(measure(colours.filter((colour) => colour[axis] > mean[axis])))
    groups.sort((a, b) => b.error - a.error)
  }
  return groups
}

/** @param {number[]} row */
function encodeRow(row) {
  const bytes = []
  for (let x = 0, run = 1; x < row.length; x += run) {
    for (run = 1; run < 63 && row[x + run] === row[x];) run++
    if (run > 1 || row[x] >= 192) bytes.push(192 + run)
    bytes.push(row[x])
  }
  return Buffer.from(bytes)
}

/** @param {number[][]} pixels top row first @param {number} width an even number @returns {Buffer} */
export function writePcx(pixels, width) {
  const height = pixels.length / width
  const header = Buffer.alloc(128)
  header.set([10, 5, 1, 8]) // The magic number, version, encoding and bits per pixel.
  header.writeUInt16LE(width - 1, 8)
  header.writeUInt16LE(height - 1, 10)
  header.writeUInt8(1, 65) // Planes.
  header.writeUInt16LE(width, 66)
  header.writeUInt16LE(1, 68) // The palette is in colour.

  const groups = groupColours(pixels)
  const indexOf = new Map(groups.flatMap(({ colours }, index) => colours.map((colour) => [colour, index])))
  const indices = pixels.map((colour) => indexOf.get(colour) ?? 0)
  const rows = Array.from({ length: height }, (_, y) => encodeRow(indices.slice(y * width, (y + 1) * width)))
  const palette = Buffer.alloc(769)
  palette.set([12, ...groups.flatMap(({ mean }) => mean.map(Math.round))])
  return Buffer.concat([header, ...rows, palette])
}
