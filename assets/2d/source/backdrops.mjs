// Parallax layers. Each repeats from side to side, and is meant to end at the bottom of the map.
import { noise } from './palette.mjs'
import { picture } from './picture.mjs'
import { leafy } from './plants.mjs'

const WIDTH = 384
/** @param {number} x @param {number} times how often it repeats across the picture */
const wave = (x, times, shift = 0) => Math.sin((x / WIDTH) * times * Math.PI * 2 + shift)

/** Stamps something that may hang over either side. @param {Picture} onto @param {Picture} thing @param {number} x @param {number} y */
function stampAround(onto, thing, x, y) {
  for (const shift of [-WIDTH, 0, WIDTH]) onto.stamp(thing, x + shift, y)
}

/** @param {number} size */
function cloud(size) {
  const puffs = picture(Math.ceil(72 * size), Math.ceil(24 * size))
  for (const [x, y, r] of [
    [46, 16, 11],
    [30, 14, 13],
    [15, 20, 9],
    [58, 22, 8],
    [6, 24, 5],
    [66, 25, 5],
  ])
    // prettier-ignore
    puffs.ball(x * size, y * size, r * size, r * size, '4www')
  return puffs.paint((_, y, old) => old !== '.' && y >= puffs.height - 2 && 'C')
}

/** @param {string} bands five colours, from the top down */
const gradient = (bands) =>
  picture(WIDTH, 256, (x, y) => bands[Math.max(0, Math.min(4, Math.floor((y - 30 + ((x + y) % 2) * 4) / 36)))])

/** Twice as wide as the rest, so that a wide view has only one moon. */
function nightSky() {
  const air = gradient('ADIJL')
  return picture(WIDTH * 2, 256, (x, y) => air.at(x % WIDTH, y))
    .paint((x, y) => noise(x, y, 5) < 0.006 - y * 0.00004 && 'wTSs'[(x + y) % 4])
    .ball(90, 84, 19, 19, 'I')
    .ball(90, 84, 15, 15, 'FYYww')
    .ball(95, 88, 3, 3, 'F')
    .ball(85, 80, 2, 2, 'F')
    .stamp(cloud(0.7).recoloured('4wC', 'IJI'), 92, 88)
    .stamp(cloud(1).recoloured('4wC', 'IJI'), 250, 66)
    .stamp(cloud(0.8).recoloured('4wC', 'IJI'), 660, 74)
}

function sky() {
  const air = gradient('123C4')
  for (const [x, y, size] of [
    [20, 62, 1],
    [140, 34, 0.6],
    [215, 78, 0.8],
    [320, 46, 1.1],
    [120, 100, 0.5],
  ])
    // prettier-ignore
    stampAround(air, cloud(size), x, y)
  return air
}

function hills() {
  const range = picture(WIDTH, 160)
  for (const [peak, top] of [
    [130, 34],
    [330, 26],
    [60, 8],
    [250, 16],
  ]) {
    // prettier-ignore
    range.paint((x, y) => {
      const side = ((x - peak + WIDTH * 1.5) % WIDTH) - WIDTH / 2
      if (y < top + Math.abs(side) * 0.85 + wave(x, 23) * 1.2) return false
      const isLit = side < Math.abs(((y - top + 6) % 20) - 10) * 0.8 - 3 + (y - top) * 0.15
      return y < top + 17 + Math.abs((x % 12) - 6) ? (isLit ? 'w' : 'C') : isLit ? '6' : '5'
    })
  }
  return range.paint((x, y) => {
    const depth = y - 66 - wave(x, 2, 1) * 8 - wave(x, 5) * 4
    return depth > 0 && (depth < 3 || (depth < 7 && (x + y) % 2 === 0) ? '0' : '9')
  })
}

function woods() {
  const trees = picture(WIDTH, 112)
  for (const [row, ramp] of ['889', '778'].entries()) {
    for (let n = 0; n < 16; n++) {
      const radius = 12 + noise(n, row) * 7
      const crown = picture(40, 80).box(18, 20, 4, 60, ramp[0])
      if (noise(n, row, 3) < 0.35) {
        crown.paint((x, y) => y < 48 && Math.abs(x - 19.5) < y * 0.25 + (y % 8) * 0.6 && ramp[x < 18 ? 2 : 0])
      } else crown.ball(20, 24, radius, radius, ramp, leafy)
      stampAround(
        trees,
        crown,
        n * 24 + row * 12 + Math.floor(noise(n, row, 1) * 8),
        row * 18 + Math.floor(noise(n, row, 2) * 14),
      )
    }
    trees.paint((x, y) => y > 48 + row * 16 - Math.abs(wave(x, 12, row)) * 6 && ramp[0])
  }
  return trees
}

/** @typedef {import('./picture.mjs').Picture} Picture */

/** For each time of day, from the back to the front. */
export const backdrops = {
  day: [
    { name: 'Sky', file: 'sky.png', parallax: 0.1, image: sky() },
    { name: 'Hills', file: 'hills.png', parallax: 0.25, image: hills() },
    { name: 'Woods', file: 'woods.png', parallax: 0.5, image: woods() },
  ],
  night: [
    { name: 'Sky', file: 'night-sky.png', parallax: 0.02, image: nightSky() },
    { name: 'Hills', file: 'night-hills.png', parallax: 0.25, image: hills().recoloured('wC6590', 'TSNMUN') },
    { name: 'Woods', file: 'night-woods.png', parallax: 0.5, image: woods().recoloured('789', 'OQU') },
  ],
}
