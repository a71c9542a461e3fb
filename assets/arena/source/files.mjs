// Makes the arena's textures, in memory. They are pale and nearly grey, for a mesh's colour to tint.
import { writePcx } from '../../characters/source/pcx.mjs'

/** From 0 to 1, and the same on every engine. @param {number} x @param {number} y */
function chance(x, y) {
  const mixed = Math.imul(x + 7, 0x27d4eb2d) ^ Math.imul(y + 13, 0x165667b1)
  return (Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 8) / 2 ** 24
}

/** Smooth blotches that repeat after 1. @param {number} u @param {number} v @param {number} cells */
function blotch(u, v, cells) {
  const [x, y] = [Math.floor(u * cells), Math.floor(v * cells)]
  const [across, down] = [u * cells - x, v * cells - y]
  const row = (/** @type {number} */ at) =>
    chance(x, at % cells) * (1 - across) + chance((x + 1) % cells, at % cells) * across
  return row(y) * (1 - down) + row(y + 1) * down
}

/** Stones in staggered rows, with bevelled edges and mossy joints. @param {number} size @param {number} columns @param {number} rows */
function stonework(size, columns, rows) {
  const [width, height] = [size / columns, size / rows]
  const pixels = Array.from({ length: size * size }, (_, i) => {
    const [x, y] = [i % size, Math.floor(i / size)]
    const row = Math.floor(y / height)
    const shifted = (x + Math.floor(width * ((row % 2) / 2 + chance(row, 99) / 4))) % size
    const column = Math.floor(shifted / width)
    const [left, top] = [shifted % width, y % height]
    const wear = blotch(x / size, y / size, 32)
    const edge = Math.min(left, top, width - 1 - left, height - 1 - top) - wear * 1.6
    const moss = blotch(x / size, y / size, 4)
    if (edge < -0.2) return [104, 100 + Math.round(moss * 22), 88]

    const bevel = edge > 1.5 ? 0 : Math.min(left, top) < 4 ? 14 : -24
    const shade = 168 + chance(column, row) * 44 + wear * 14 + moss * 20 + bevel
    const warmth = chance(row, column + 50) * 14 - 7
    return [shade + warmth, shade, shade - warmth].map((value) => Math.min(255, Math.round(value / 3) * 3))
  })
  return writePcx(pixels, size)
}

/** @returns {Map<string, Buffer>} by path inside `assets/arena` */
export function makeFiles() {
  return new Map([
    ['flagstones.pcx', stonework(256, 4, 4)],
    ['bricks.pcx', stonework(128, 4, 4)],
  ])
}
