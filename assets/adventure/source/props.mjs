// The things that move, each round its own origin and facing +Z.
import { block, box, count, lathe, mottle, place, prism, rod } from './faces.mjs'
import { DARK_WOOD, GOLD, IRON, ROOF, ROPE, TEAL, WOOD } from './palette.mjs'

const QUARTER = Math.PI / 2

/** One leaf of a door, 1.5 m wide along +X from its hinge. */
export const door = () => [
  ...mottle(
    0.18,
    count(5, (n) => box(WOOD, [0.04 + n * 0.29, 0.32 + n * 0.29], [0.08, 3.1], [-0.06, 0.06])),
  ),
  ...[0.6, 2.5].flatMap((y) => block(IRON, [1.4, 0.16, 0.16], [0.74, y, 0])),
  ...block(GOLD, [0.22, 0.34, 0.2], [1.35, 1.3, 0]),
]

export const portcullis = () => [
  ...count(9, (n) => block(IRON, [0.1, 3.1, 0.1], [(n - 4) * 0.45, 1.6, 0])),
  ...count(4, (n) => block(IRON, [3.9, 0.1, 0.14], [0, 0.5 + n * 0.8, 0])),
]

/** Two boards of a bridge, with their stretch of its ropes. */
export const plank = (length) => [
  ...block(WOOD, [2.06, 0.1, length * 0.42], [0, -0.05, length / 4]),
  ...block('#cf985a', [1.94, 0.1, length * 0.42], [0, -0.05, -length / 4]),
  ...[-0.95, 0.95].flatMap((x) => [
    ...block(ROPE, [0.07, 0.07, length + 0.06], [x, 0.95, 0]),
    ...block(ROPE, [0.06, 0.06, length], [x, 0.02, 0]),
    ...rod(ROPE, 0.035, [x, 0, 0], [x, 0.95, 0]),
  ]),
]

export const crate = () => [
  ...mottle(0.1, block('#dba35f', [0.74, 0.74, 0.74])),
  ...[-0.34, 0.34].flatMap((a) => [
    ...block(WOOD, [0.8, 0.12, 0.8], [0, a, 0]),
    ...[-0.34, 0.34].flatMap((b) => block(WOOD, [0.11, 0.6, 0.11], [a, 0, b])),
  ]),
]

/** Its floor is at y = 0.1. */
export const cart = () => [
  ...box(DARK_WOOD, [-0.7, 0.7], [-0.12, 0.1], [-1.25, 1.25]),
  ...[-0.7, 0.7].flatMap((x) => [
    ...block(TEAL, [0.08, 0.36, 2.5], [x, 0.26, 0]),
    ...block(GOLD, [0.12, 0.06, 2.56], [x, 0.46, 0]),
  ]),
  ...block(TEAL, [1.4, 0.36, 0.08], [0, 0.26, -1.22]),
  ...place(block(TEAL, [1.46, 0.62, 0.08]), [0, 0.36, 1.3], [0.3, 0, 0]),
  ...place(lathe(GOLD, [0.24, 0, 0.16, 0.08], 8), [0, 0.38, 1.33], [QUARTER + 0.3, 0, 0]),
  ...block(ROOF, [1.1, 0.3, 0.45], [0, 0.25, 0.05]),
  ...rod(IRON, 0.06, [0, 0.1, 0.9], [0, 0.78, 0.6]),
  ...block(GOLD, [0.6, 0.06, 0.06], [0, 0.78, 0.6]),
  ...place(lathe(GOLD, [0.3, 0, 0.12, 0.15, 0.12, 0.35, 0.32, 0.55], 6), [0, 0.1, -0.8]),
]

/** It turns about X. */
export function wheel(radius) {
  const inner = radius - 0.09
  const tyre = lathe(DARK_WOOD, [inner, -0.07, radius, -0.07, radius, 0.07, inner, 0.07, inner, -0.07], 12).slice(0, -2)
  const spokes = count(3, (n) => place(block(WOOD, [2 * inner + 0.02, 0.06, 0.07]), [0, 0, 0], [0, n * 1.047, 0]))
  return place([...tyre, ...spokes, ...lathe(GOLD, [0.1, -0.11, 0.1, 0.11], 6)], [0, 0, 0], [0, 0, QUARTER])
}

export const sunstone = () => mottle(0.3, lathe('#ffb02e', [0, -0.45, 0.32, -0.05, 0.32, 0.1, 0, 0.45], 6))

export const key = () => [
  ...place(
    lathe(GOLD, [0.09, -0.04, 0.19, -0.04, 0.19, 0.04, 0.09, 0.04, 0.09, -0.04], 8).slice(0, -2),
    [0, 0.22, 0],
    [QUARTER, 0, 0],
  ),
  ...block(GOLD, [0.08, 0.46, 0.07], [0, -0.14, 0]),
  ...[-0.32, -0.18].flatMap((y) => block(GOLD, [0.16, 0.08, 0.06], [0.1, y, 0])),
]

export function heart() {
  const lobe = [
    [0, -0.28],
    [0.28, 0.04],
    [0.27, 0.2],
    [0.13, 0.26],
    [0, 0.14],
  ]
  const at = (z) => lobe.map(([x, y]) => [x, y, z])
  const half = prism('#ff4060', at(-0.07), at(0.07))
  return [...half, ...place(half, [0, 0, 0], [0, Math.PI, 0])]
}
