// The keep: a courtyard, with stairs to a terrace over a hall. What blocks is plain, and the detail is laid over it.
import { block, box, count, face, lathe, luck, mottle, place } from './faces.mjs'
import { DARK_WOOD, GOLD, IRON, MORTAR, PAVING, PURPLE, ROOF, STONE } from './palette.mjs'

/** The height of the upper storey's floor. */
export const UPSTAIRS = 3.6
const WALL = 4.8
const LINTEL = 3.2
const STEPS = 18

/** Each is `[[left, right], [bottom, top], [back, front]]`. They leave a doorway in the south, and a gateway in the east. */
// prettier-ignore
const WALLS = [
  [[-11, -1.55], [0, WALL], [2, 3]],
  [[1.55, 11], [0, WALL], [2, 3]],
  [[-1.55, 1.55], [LINTEL, WALL], [2, 3]],
  [[-11, 11], [0, WALL], [-17, -16]],
  [[-11, -10], [0, WALL], [-16, 2]],
  [[10, 11], [0, WALL], [-16, -5]],
  [[10, 11], [0, WALL], [-1, 2]],
  [[9.8, 11.2], [LINTEL, 6.4], [-5, -1]],
]

const TOWERS = [
  { at: [-11, 0, 3], radius: 2, height: 7 },
  { at: [11, 0, 3], radius: 2, height: 7 },
  { at: [-11, 0, -17], radius: 2, height: 9 },
  { at: [11, 0, -17], radius: 2, height: 9 },
  { at: [0, 0, -18], radius: 2.6, height: 13 },
]

/** Where fires burn, on the ground and on the terrace. */
export const BRAZIERS = [
  [-2.8, 0, 4],
  [2.8, 0, 4],
  [0, 0, -14],
  [-3, UPSTAIRS, -14.5],
  [3, UPSTAIRS, -14.5],
]

/** Slabs that cover a rectangle of the XY plane, facing +Z, in rows that are staggered. */
function slabs(color, width, height, [across, up], share = 1) {
  const rows = Math.round(height / up)
  const tall = height / rows
  const all = count(rows, (row) =>
    count(Math.ceil(width / across) + 1, (n) => {
      const start = (n - (row % 2) / 2) * across
      const [left, right] = [Math.max(0, start) + 0.03, Math.min(width, start + across) - 0.03]
      const [bottom, top] = [row * tall + 0.03, (row + 1) * tall - 0.03]
      if (right - left < 0.1 || luck(row, n, width) > share) return []
      return face(color, [left, bottom, 0], [right, bottom, 0], [right, top, 0], [left, top, 0])
    }),
  )
  return mottle(0.13, all)
}

export const paving = ([left, right], y, [back, front], share) =>
  place(slabs(PAVING, right - left, front - back, [1.5, 1.1], share), [left, y + 0.025, front], [-Math.PI / 2, 0, 0])

/** The bricks on both sides of a wall, and its battlements. */
function masonry([[left, right], [bottom, top], [back, front]]) {
  const isAlongX = right - left > front - back
  const [length, depth] = isAlongX ? [right - left, front - back] : [front - back, right - left]
  const side = place(slabs(STONE, length, top - bottom, [1.3, 0.8]), [-length / 2, bottom, depth / 2 + 0.02])
  const teeth = Math.round(length / 1.6)
  const battlements = count(teeth, (n) =>
    block(STONE, [0.9, 0.6, depth + 0.2], [((n + 0.5) / teeth - 0.5) * length, top + 0.3, 0]),
  )
  const whole = [...side, ...place(side, [0, 0, 0], [0, Math.PI, 0]), ...mottle(0.08, battlements)]
  return place(whole, [(left + right) / 2, 0, (back + front) / 2], [0, isAlongX ? 0 : Math.PI / 2, 0])
}

function tower({ at, radius, height }) {
  const courses = count(height, (n) => [radius, n])
  return place(mottle(0.1, lathe(STONE, [...courses, radius + 0.4, height - 0.5, radius + 0.4, height], 10)), at)
}

function towerTop({ at, radius, height }) {
  const peak = height + radius * 2
  const windows = count(5, (n) =>
    place(block(IRON, [0.4, 0.9, 0.1], [0, height - 2, radius * 0.95]), [0, 0, 0], [0, n * 0.4 * Math.PI, 0]),
  )
  const roof = mottle(0.12, lathe(ROOF, [radius + 0.8, height, radius * 0.55, height + radius * 0.9, 0, peak], 10))
  const flag = [
    ...block(DARK_WOOD, [0.08, 1.8, 0.08], [0, peak + 0.6, 0]),
    ...block(PURPLE, [1.2, 0.6, 0.04], [0.6, peak + 1.15, 0]),
  ]
  return place([...windows, ...roof, ...flag], at)
}

const banner = () => [
  ...block(PURPLE, [1.2, 2.2, 0.04], [0, -1.1, 0]),
  ...block(GOLD, [1.4, 0.1, 0.1]),
  ...place(block(GOLD, [0.5, 0.5, 0.08]), [0, -1.1, 0], [0, 0, Math.PI / 4]),
]

function stairs() {
  const step = (n) =>
    box(n % 2 ? STONE : PAVING, [-10, -7], [0, ((n + 1) * UPSTAIRS) / STEPS], [-1.2 - n * 0.4, -0.8 - n * 0.4])
  return count(STEPS, step)
}

/** Its railing has a gap in the east, to leap down by. */
const terrace = () => [
  ...box(MORTAR, [-10, 10], [UPSTAIRS - 0.35, UPSTAIRS], [-16, -8]),
  ...box(STONE, [-7, 6.5], [UPSTAIRS + 0.6, UPSTAIRS + 0.78], [-8.4, -7.95]),
  ...count(16, (n) => block(STONE, [0.22, 0.6, 0.22], [-6.85 + n * 0.88, UPSTAIRS + 0.3, -8.18])),
  ...[-6.5, -2.2, 2.2, 6.5].flatMap((x) =>
    place(mottle(0.08, lathe(STONE, [0.55, 0, 0.55, 0.3, 0.38, 0.4, 0.38, 2.8, 0.6, 3.25])), [x, 0, -8.6]),
  ),
  ...place(lathe(STONE, [0.7, 0, 0.35, 0.25, 0.35, 0.7, 0.55, 0.85]), [0, UPSTAIRS, -13]),
]

export const keep = () => [
  ...WALLS.flatMap((wall) => box(MORTAR, ...wall)),
  ...TOWERS.flatMap(tower),
  ...stairs(),
  ...terrace(),
  ...BRAZIERS.flatMap((at) => place(lathe(IRON, [0.32, 0, 0.12, 0.2, 0.12, 0.8, 0.42, 1.1], 6), at)),
]

export const keepDetail = () => [
  ...WALLS.flatMap(masonry),
  ...TOWERS.flatMap(towerTop),
  ...box('#9aa06e', [-10, 10], [-0.1, 0.01], [-16, 2]),
  ...paving([-10, 10], 0, [-16, 2], 0.95),
  ...paving([-10, 10], UPSTAIRS, [-16, -8]),
  ...box(ROOF, [-1, 1], [UPSTAIRS, UPSTAIRS + 0.04], [-14.2, -8.5]),
  ...[-5.5, 5.5].flatMap((x) => place(banner(), [x, 4.4, 3.08])),
  ...[-4.35, 4.35].flatMap((x) => place(banner(), [x, UPSTAIRS + 0.5, -7.9], [0, 0, 0], 0.8)),
]
