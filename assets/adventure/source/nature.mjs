// Floating islands, and what grows on them.
import { band, circle, count, face, lathe, luck, mottle, place } from './faces.mjs'
import { DARK_WOOD, EARTH, GRASS, LEAVES, PETALS, ROCK } from './palette.mjs'

/** A flat lawn at y = 0 on a tapering rock. It is a rounded rectangle that reaches `width` and `depth` each way. */
export function island(width, depth, sides = 28) {
  const ring = (share, y, roughness) =>
    circle(1, 0, sides).map(([x, , z], n) => {
      const reach = (share * (1 - roughness * luck(n, y, width))) / Math.sqrt(Math.sqrt(x ** 4 + z ** 4))
      return [x * reach * width, y * (1 + roughness * luck(y, n)), z * reach * depth]
    })
  const height = Math.min(width, depth) * 1.3
  const rim = ring(1, 0, 0.04)
  const lip = rim.map(([x, , z], n) => [x, -0.3 - 0.35 * luck(n), z])
  const rings = [lip, ring(0.95, -1.6, 0.1), ring(0.8, -0.4 * height, 0.25), ring(0.45, -0.8 * height, 0.4)]
  const tip = rim.map(() => [0, -1.25 * height, 0])
  const sidesOfRock = rings.flatMap((upper, n) => band(n === 0 ? EARTH : ROCK, rings[n + 1] ?? tip, upper))
  const lawn = rim.map((corner, n) => face(GRASS, [0, 0, 0], corner, rim[(n + 1) % sides]))
  return [...lawn, ...mottle(0.1, band(LEAVES[1], lip, rim)), ...mottle(0.2, sidesOfRock)]
}

const BALL = [0, -1, 0.7, -0.7, 1, 0, 0.7, 0.7, 0, 1]

export const boulder = (seed) =>
  mottle(0.15, place(lathe('#a9a3ad', [1, -0.2, 0.95, 0.45, 0.5, 0.85], 5), [0, 0, 0], [0.15, seed, 0]))

export const trunk = () => lathe(DARK_WOOD, [0.3, 0, 0.2, 0.5, 0.17, 2.6], 5)

/** What goes on a `trunk`: a fir's for an even `seed`, and else a round one. */
export function crown(seed) {
  const color = LEAVES[seed % LEAVES.length]
  const fir = () => count(3, (n) => place(lathe(color, [1.6 - n * 0.4, 0, 0, 1.9], 7), [0, 2.1 + n, 0], [0, n, 0]))
  const round = () => [
    ...place(lathe(color, BALL, 7), [0, 3.5, 0], [0.2, seed, 0], 1.5),
    ...place(lathe(color, BALL, 6), [1, 2.9, 0.5], [0, seed, 0.3], 0.9),
  ]
  return mottle(0.14, seed % 4 === 0 || seed % 4 === 3 ? fir() : round())
}

/** A tuft of grass, with a flower in every other one. */
export function tuft(seed) {
  const blade = (n) => place(lathe(LEAVES[1], [0.06, 0, 0, 0.34], 3).slice(0, 3), [0, 0, 0], [0.4, seed + n * 2.1, 0])
  const flower = place(lathe(PETALS[seed % 3], [0, 0, 0.09, 0.06], 4), [0, 0.28, 0], [0.3, seed, 0])
  return seed % 2 ? count(3, blade) : [...count(2, blade), ...flower]
}

export const cloud = (seed) =>
  count(3, (n) => {
    const size = n === 1 ? 1.4 : 0.8 + 0.3 * luck(seed, n)
    return place(lathe('#ffffff', BALL, 7), [(n - 1) * 1.4, 0, luck(n, seed)], [0, n, 0], [size, size * 0.5, size])
  })
