// The level, as the objects that one would place in Blender. The game knows them by name, and reads their `extras`.
// From the camp, a bridge leads along -Z to the keep, and from there a road along +X to the stone circle.
import { block, box, count, lathe, luck, mottle, place, prism, rod } from './faces.mjs'
import { BRAZIERS, keep, keepDetail, paving, UPSTAIRS } from './keep.mjs'
import { boulder, cloud, crown, island, trunk, tuft } from './nature.mjs'
import { DARK_WOOD, GOLD, MORTAR, ROPE, STONE, TEAL } from './palette.mjs'
import { cart, crate, door, heart, key, plank, portcullis, sunstone, wheel } from './props.mjs'
import { onRoad, road, ROAD_END, roadDetail } from './road.mjs'

const QUARTER = Math.PI / 2
const CIRCLE = [ROAD_END + 28, -4, -3]
const CAMPFIRE = [3.5, 0, 31]
const BRIDGE = { from: 22.5, to: 13.5, planks: 12, sag: 0.7 }

const ISLANDS = [
  { at: [0, 0, 31.5], width: 9, depth: 8.5 },
  { at: [2.5, 0, -4.5], width: 20.5, depth: 17.5 },
  { at: [ROAD_END + 24, -4, -3], width: 18, depth: 12 },
]

// prettier-ignore
const TREES = [
  [-6, 0, 27], [6.5, 0, 26.5], [-6.5, 0, 33], [7, 0, 36], [-4.5, 0, 37.5], [-8, 0, 9.5], [-14, 0, 8], [9, 0, 10],
  [15, 0, 8.5], [19, 0, 4], [-15, 0, -3], [-15, 0, -12], [17, 0, -11], [19, 0, -17], [100, -4, -12], [104, -4, 6],
  [118, -4, 4], [120, -4, -3], [117, -4, -11],
]
// prettier-ignore
const BOULDERS = [[-3.6, 0, 25.5], [5, 0, 34.5], [5.5, 0, 11], [-11.5, 0, 10.5], [20, 0, -9], [96, -4, 6], [112, -4, -12]]

const atTrees = (make) => TREES.flatMap((at, n) => place(make(n), at, [0, n, 0], 0.9 + 0.4 * luck(n)))

/** A stone landing with two posts. The bridge leaves it at z = 0, towards -Z. */
const bridgehead = () => [
  ...box(MORTAR, [-1.6, 1.6], [-1.5, 0.01], [0.03, 2.4]),
  ...[-1.05, 1.05].flatMap((x) => [
    ...place(lathe(DARK_WOOD, [0.16, 0, 0.14, 1.4, 0, 1.55], 6), [x, 0, 0.15]),
    ...place(lathe(ROPE, [0.19, 0.85, 0.19, 1.05], 6), [x, 0, 0.15]),
  ]),
]

function camp() {
  const gable = (z) => [
    [-1.5, 0, z],
    [1.5, 0, z],
    [0, 2, z],
  ]
  const tent = [
    ...mottle(0.1, prism(TEAL, gable(-1.4), gable(1.4))),
    ...place(prism('#17444a', gable(0), gable(0.05)), [0, 0, 1.4], [0, 0, 0], 0.6),
  ]
  const logs = count(3, (n) => place(rod(DARK_WOOD, 0.14, [0.5, 0, 0], [-0.1, 0.3, 0]), CAMPFIRE, [0, n * 2.1, 0]))
  return [...place(tent, [-4, 0, 30.5], [0, 1.1, 0]), ...logs]
}

/** Arches stand round it, and leave the way from the road open. */
function stoneCircle() {
  const arch = [
    ...[-1, 1].flatMap((x) => block(STONE, [0.8, 3.2, 0.8], [x, 1.6, 6.5])),
    ...block(STONE, [3.2, 0.7, 1], [0, 3.55, 6.5]),
  ]
  return mottle(
    0.12,
    count(5, (n) => place(arch, CIRCLE, [0, QUARTER + (n - 2) * 0.85, 0])),
  )
}

const ground = () => [
  ...ISLANDS.flatMap(({ at, width, depth }) => place(island(width, depth), at)),
  ...place(bridgehead(), [0, 0, BRIDGE.from]),
  ...place(bridgehead(), [0, 0, BRIDGE.to], [0, Math.PI, 0]),
  ...atTrees(trunk),
  ...BOULDERS.flatMap((at, n) => place(boulder(n), at, [0, 0, 0], 0.7 + 0.5 * luck(n))),
  ...camp(),
  ...stoneCircle(),
]

const meadow = ({ at: [x, y, z], width, depth }) =>
  count(Math.round(20 + (width * depth) / 4), (n) => {
    const at = [x + width * 1.6 * (luck(n, 1) - 0.5), y, z + depth * 1.7 * (luck(n, 2) - 0.5)]
    const isPaved = Math.abs(at[0]) < 1.6 || (Math.abs(at[0]) < 12 && at[2] < 3.5)
    return isPaved ? [] : place(tuft(n), at)
  })

const detail = () => [
  ...keepDetail(),
  ...roadDetail(),
  ...atTrees(crown),
  ...ISLANDS.flatMap(meadow),
  ...paving([-1.5, 1.5], 0, [2, 11.1], 0.9),
  ...paving([-1.5, 1.5], 0, [24.9, 29.3], 0.75),
  ...paving([10, 22], 0, [-5.2, -0.8], 0.9),
  ...place(lathe(STONE, [4.5, 0, 4.5, 0.02], 16), CIRCLE),
  ...count(8, (n) => place(block(GOLD, [0.5, 0.08, 2], [0, 0, 2.6]), CIRCLE, [0, (n * Math.PI) / 4, 0])),
]

/** A point of a wide oval round the whole level. */
function farOff(n, total, y) {
  const [angle, reach] = [(n / total) * 2 * Math.PI, 1 + 0.5 * luck(n, total)]
  return [45 + 105 * reach * Math.sin(angle), y, 65 * reach * Math.cos(angle)]
}

function backdrop() {
  const scattered = (name, shape, n, at, scale) => ({ name, shape, at, turn: [0, n, 0], scale })
  const islets = [0, 1, 2].map((seed) => [...island(4, 3.5, 9), ...trunk(), ...crown(seed)])
  const below = (n) => [170 * luck(n, 6) - 45, -24 - 8 * luck(n), 120 * luck(n, 7) - 55]
  return [
    ...count(11, (n) => scattered('Islet', islets[n % 3], n, farOff(n, 11, 22 * luck(n) - 8), 1.2 + luck(n, 3))),
    ...count(16, (n) => scattered('Cloud', SHAPES.cloud, n, farOff(n, 16, 40 * luck(n, 5) - 12), 5 + 3 * luck(n))),
    ...count(20, (n) => scattered('Cloud', SHAPES.cloud, n, below(n), 6)),
  ]
}

/** The planks hang in a curve. Each is hinged to the one before it, and those at the ends to the land. */
function bridge() {
  const { from, to, planks, sag } = BRIDGE
  const knot = (n) => ({ y: -4 * sag * (n / planks) * (1 - n / planks), z: from + ((to - from) * n) / planks })
  return count(planks, (n) => {
    const [near, far] = [knot(n), knot(n + 1)]
    return {
      name: 'Plank',
      shape: SHAPES.plank,
      at: [0, (near.y + far.y) / 2, (near.z + far.z) / 2],
      turn: [Math.atan2(far.y - near.y, near.z - far.z), 0, 0],
      extras: {
        length: (from - to) / planks,
        ...(n > 0 && { previous: nameOf('Plank', n - 1) }),
        isLast: n === planks - 1,
      },
    }
  })
}

/** As Blender numbers copies. */
export const nameOf = (name, copy) => (copy === 0 ? name : `${name}.${String(copy).padStart(3, '0')}`)

/** Objects with the same shape share a mesh. */
const SHAPES = {
  plank: plank((BRIDGE.from - BRIDGE.to) / BRIDGE.planks),
  door: door(),
  crate: crate(),
  wheel: wheel(0.45),
  heart: heart(),
  cloud: cloud(1),
}

const guard = (at, heading, extras = {}) => ({ name: 'Guard', at, turn: [0, heading, 0], extras })

/** A pyramid across the Z axis. */
const crates = ([x, y, z], base) =>
  count(base, (row) =>
    count(base - row, (n) => ({
      name: 'Crate',
      shape: SHAPES.crate,
      at: [x, y + 0.42 + row * 0.81, z + (n - (base - row - 1) / 2) * 0.9],
    })),
  )

const wheels = [0.85, -0.85].flatMap((z) =>
  [0.86, -0.86].map((x) => ({
    name: 'Wheel',
    shape: SHAPES.wheel,
    at: [x, -0.15, z],
    extras: { radius: 0.45 },
  })),
)

/** Each has a `name`, and may have a `shape`, a place `at`, a `turn`, a `scale`, `extras` and `children`. */
export const objects = () => [
  { name: 'Ground', shape: ground() },
  { name: 'Keep', shape: keep() },
  { name: 'Road', shape: road() },
  { name: 'Detail', shape: detail() },
  ...backdrop(),

  { name: 'Start', at: [0, 0, 30], turn: [0, Math.PI, 0] },
  ...[
    [0, 0, 25],
    [0, 0, 11],
    [14, 0, -3],
  ].map((at) => ({ name: 'Respawn', at })),
  { name: 'Circle', at: CIRCLE },
  { name: 'Doorstep', at: [0, 0, 3.4] },
  ...[CAMPFIRE, ...BRAZIERS.map(([x, y, z]) => [x, y + 1, z])].map((at) => ({ name: 'Fire', at })),

  ...bridge(),
  { name: 'Door', shape: SHAPES.door, at: [-1.5, 0, 2.5], extras: { opens: 1 } },
  { name: 'Door', shape: SHAPES.door, at: [1.5, 0, 2.5], turn: [0, Math.PI, 0], extras: { opens: -1 } },
  { name: 'Portcullis', shape: portcullis(), at: [10.5, 0, -3], turn: [0, QUARTER, 0] },
  {
    name: 'Cart',
    shape: cart(),
    at: [19, 0.65, -3],
    turn: [0, QUARTER, 0],
    children: [...wheels, { name: 'Seat', at: [0, 0.1, 0.1] }, { name: 'Socket', at: [0, 0.85, -0.8] }],
  },
  ...crates([8.8, 0, -12], 3),
  ...crates([6, 0, 0.2], 2),
  ...crates(onRoad(33, 0.5), 3),
  ...crates(onRoad(62), 4),

  { name: 'Sunstone', shape: sunstone(), at: [0, UPSTAIRS + 1.4, -13] },
  { name: 'Key', shape: key() },
  ...[
    [-8.5, UPSTAIRS + 0.8, -13],
    [-5, 0.8, -14],
    [13.5, 0.8, -6],
  ].map((at) => ({ name: 'Heart', shape: SHAPES.heart, at })),

  guard([1.2, 0, 5], 0, { hasKey: true }),
  guard([-4, 0, -3], 0.5, { wakesAt: 'stone' }),
  guard([4, 0, -5.5], -0.4, { wakesAt: 'stone' }),
  guard([1.8, UPSTAIRS, -11.5], -QUARTER, { wakesAt: 'stone', isCaptain: true }),
  ...[-4.5, -1.5, 3].map((x) => guard([x, 0, -12], 0, { wakesAt: 'escape', answersAlarm: true })),
  ...[
    [42, -1],
    [47, 1.5],
    [53, 0],
  ].map(([x, aside]) => guard(onRoad(x, aside, 0.05), -QUARTER, { wakesAt: 'escape' })),
]
