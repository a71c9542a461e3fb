// The tiles that a level is built of.
import { noise } from './palette.mjs'
import { drawing, picture } from './picture.mjs'

const FRINGE = [5, 6, 6, 5, 4, 4, 5, 7, 7, 6, 4, 4, 5, 6, 5, 4]
const PEBBLES = [
  drawing('EE. EEE .dd'),
  drawing('E d'),
  drawing('dd'),
  drawing('.TS. SSSs .ssd'),
  drawing('F...F FFFFF Fd.dF'),
]

/** @param {number} variant */
function soil(variant) {
  const earth = picture(16, 16, () => 'e')
  for (let n = 0; n < 3; n++) {
    const pebble = PEBBLES[n === 0 && variant > 2 ? variant : n]
    earth.stamp(pebble, Math.floor(noise(n, variant, 5) * 11) + 1, 1 + ((n + variant) % 3) * 5)
  }
  return earth
}

/**
 * Earth, with grass below the line `surface` and a rim on its open sides.
 * @param {{ surface?: (x: number) => number, left?: boolean, right?: boolean, below?: boolean, variant?: number }} sides
 */
export function ground({ surface = () => -99, left, right, below, variant = 0 }) {
  return soil(variant).paint((x, y) => {
    const depth = y - Math.floor(surface(x + 0.5))
    const side = Math.min(left ? x : 99, right ? 15 - x : 99)
    const under = below ? 15 - y : 99
    const inset = Math.min(side, under, side + under - 3, side + depth - 2)
    if (depth < 0 || inset < 0) return '.'
    const grass = FRINGE[x]
    if (depth <= grass)
      return depth === 0 || inset === 0 ? 'g' : depth === grass ? 'G' : depth < 3 - (x % 5 === 2 ? 1 : 0) ? 'H' : 'h'
    if (inset === 0) return 'k'
    if (depth === grass + 1) return 'd'
    const rough = FRINGE[(y + (under < side ? x : 0)) % 16] - 3
    if (inset <= rough) return left && x < 8 && side <= under ? (inset === 1 ? 'f' : 'E') : 'd'
    return depth < 10 + FRINGE[(x + 5) % 16] / 2 && (noise(x, y) < 0.07 ? 'f' : 'E')
  })
}

export const stone = picture(16, 16, (x, y) => {
  const [u, v] = [(x + (y < 8 ? 0 : 8)) % 16, y % 8]
  if (u === 15 || v === 7) return 'K'
  return v === 0 || u === 0 ? 'T' : v === 6 || u === 14 || noise(x >> 1, y) < 0.08 ? 's' : 'S'
})

export const crate = picture(16, 16, (x, y) => {
  const inset = Math.min(x, y, 15 - x, 15 - y)
  if (inset === 0) return 'k'
  if ([2, 13].includes(x) && [2, 13].includes(y)) return 'd'
  if (inset < 3) return x === 1 || y === 1 ? 'F' : x === 14 || y === 14 ? 'E' : 'f'
  if (Math.abs(x + y - 15) < 2) return 'f'
  return inset === 3 || x + y === 17 ? 'd' : x % 3 === 0 ? 'e' : 'E'
})

/** @param {boolean} isEnd whether the plank ends on the left */
export function plank(isEnd) {
  const board = picture(16, 16, (x, y) => (x === 15 && y > 0 && y < 5 ? 'e' : 'kFffEk'[y])).stamp(
    drawing('d.........d'),
    2,
    2,
  )
  return isEnd ? board.box(0, 1, 1, 4, 'k').box(0, 0, 1, 1, '.').stamp(drawing('kdek kEek .kk.'), 3, 5) : board
}

export const spikes = picture(16, 16, (x, y) => {
  const side = (x % 5) - 2
  return y > 13 ? 'sK'[y - 14] : Math.abs(side) < (y - 7) * 0.3 && (side > 0 ? 'S' : y < 11 ? 'w' : 'T')
}).outline()

export const fence = picture(
  16,
  16,
  (x, y) => x % 8 > 1 && x % 8 < 5 && y > (x % 8 === 3 ? 3 : 4) && 'FfE'[(x % 8) - 2],
)
  .paint((_, y, old) => old === '.' && (y === 8 || y === 12) && 'E')
  .outline('d')

/** @param {number} frame from 0 to 3 @param {boolean} isSurface */
export function water(frame, isSurface) {
  return picture(16, 16, (x, y) => {
    const depth = isSurface ? y - 4 - Math.round(Math.sin(((x + frame * 4) * Math.PI) / 8) * 1.2) : 99
    const isGlint = y % 8 === 3 && (x + (y > 8 ? 7 + frame : 16 - frame)) % 16 < [2, 4, 3, 1][(frame + (y >> 3)) % 4]
    return depth >= 0 && (depth === 0 ? 'w' : depth < 3 || isGlint ? 'c' : 'B')
  })
}

const FLAMES = ['..R.. ..RR. .RoR. RoyoR RyYyR .oYo.', '.R... .RR.. .RoRR RoyoR RyYyR .oYo.', 'o.... ...R. .RRoR RoyyR RyYoR .oYo.', '...R. ..... ..RR. RRooR RoYyR .yYo.'] // prettier-ignore

/** @param {number} frame from 0 to 3 */
export const torch = (frame) =>
  picture(16, 16)
    .stamp(drawing('TSSSs .Sss. .Ee.. .Ee.. .Ee.. .Ee.. .Ee.. .Ee..'), 6, 8)
    .outline()
    .stamp(drawing(FLAMES[frame]), 6, 2)
