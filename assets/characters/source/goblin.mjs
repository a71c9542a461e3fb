// The goblin's skeleton and shapes. He is 38 units tall.
import { goblinPainters } from './goblin-paint.mjs'
import { placed, tube } from './mesh.mjs'
import { wincingFace } from './wince.mjs'

/** @type {import('./rig.mjs').Skeleton} */
export const skeleton = {
  root: ['', [0, 0, 0]],
  hips: ['root', [0, 11, 0]],
  chest: ['hips', [0, 14, 0]],
  head: ['chest', [0, 21, 0.5]],
  wince: ['head', [0, 27.5, 1]],
  earL: ['head', [7.6, 28.5, 0]],
  armL: ['chest', [5.6, 19, 0]],
  forearmL: ['armL', [6, 14, 0]],
  handL: ['forearmL', [6, 8.6, 0]],
  thighL: ['hips', [3, 10.5, 0]],
  shinL: ['thighL', [3, 6.2, 0]],
  footL: ['root', [3, 2, 0]],
}

const head = tube(12, 'head', [
  { y: 19.8, r: 0, z: 2.5 },
  { y: 21, r: 5.8, depth: 5.2, z: 2.2 },
  { y: 24.4, r: 8.9, depth: 7.2, z: 1.6 },
  { y: 29, r: 8.6, depth: 7, z: 1 },
  { y: 32.6, r: 6.9, depth: 6, z: 0.7 },
  { y: 34.8, r: 3.7, depth: 3.4, z: 0.5 },
  { y: 35.3, r: 0, z: 0.5 },
])

const ear = placed(
  [7, 28, 0.5],
  [-14, 12, -76],
  tube(4, 'earL', [
    { y: 0, r: 1.9, depth: 1.3, bone: 'head' },
    { y: 4.4, r: 3.8, depth: 1.2 },
    { y: 8.6, r: 2.2, depth: 0.8, x: -0.5 },
    { y: 13.4, r: 0, x: -2.2 },
  ]),
)

const nose = placed(
  [0, 27, 7.4],
  [102],
  tube(5, 'head', [
    { y: 0, r: 1.2, depth: 1.5 },
    { y: 3, r: 1.8, depth: 1.5 },
    { y: 5.8, r: 0, z: 0.6 },
  ]),
)

const tusk = placed(
  [3.7, 22.6, 7.5],
  [22, 0, -12],
  tube(3, 'head', [
    { y: 0, r: 1.1 },
    { y: 3.2, r: 0 },
  ]),
)

/** One spike of his crest. @param {number[]} at @param {number} lean */
const tuft = (at, lean) =>
  placed(
    at,
    [lean],
    tube(4, 'head', [
      { y: -1, r: 1.4, depth: 2 },
      { y: 1.4, r: 1.4, depth: 1.9 },
      { y: 4.4, r: 0, z: -1.2 },
    ]),
  )

const torso = tube(8, 'chest', [
  { y: 11, r: 5.4, depth: 4.6, z: 0.5, bone: 'hips' },
  { y: 14.6, r: 5.9, depth: 5.3, z: 0.9, bone: 'hips+chest' },
  { y: 19.4, r: 5, depth: 3.7 },
  { y: 22, r: 2.2, z: 0.5 },
])

const kilt = tube(10, 'hips', [
  { y: 9, r: 0 },
  { y: 8.4, r: 6.6, depth: 5.6, z: 0.4 },
  { y: 12.8, r: 6, depth: 5.4, z: 0.7 },
  { y: 13, r: 4.8, depth: 4.2, z: 0.7 },
])
kilt[1].forEach(({ position }, column) => (position.y -= (column % 2) * 2))

const arm = placed(
  [6, 0, 0],
  [],
  tube(5, 'armL', [
    { y: 10, r: 1.7, bone: 'forearmL' },
    { y: 14, r: 1.2, bone: 'armL+forearmL' },
    { y: 18.8, r: 1.8, x: -0.3 },
    { y: 20.6, r: 0, x: -1.2 },
  ]),
)

const fist = placed(
  [6, 0, 0],
  [],
  tube(5, 'handL', [
    { y: 6, r: 0 },
    { y: 7.2, r: 2.1, depth: 2.4 },
    { y: 9.6, r: 2.1, depth: 2.4 },
    { y: 11.2, r: 0 },
  ]),
)

const leg = placed(
  [3, 0, 0],
  [],
  tube(5, 'shinL', [
    { y: 1.4, r: 1.3, bone: 'footL' },
    { y: 6.2, r: 1.6, bone: 'thighL+shinL' },
    { y: 10.5, r: 2, bone: 'thighL' },
  ]),
)

const foot = placed(
  [3, 0, 0],
  [],
  tube(6, 'footL', [
    { y: 0, r: 0, z: 1.8 },
    { y: 0, r: 2.7, depth: 4.3, z: 1.8 },
    { y: 1.7, r: 2.4, depth: 3.9, z: 1.8 },
    { y: 3.2, r: 0 },
  ]),
)

const club = placed(
  [-6, 8.4, 0],
  [90],
  tube(6, 'handR', [
    { y: -4, r: 0 },
    { y: -3.4, r: 1.2 },
    { y: 4, r: 1.1 },
    { y: 12.5, r: 3.3 },
    { y: 15.4, r: 2.6 },
    { y: 16.2, r: 0 },
  ]),
)

/** A stud on the club. @param {number} roll in degrees round the club @param {number} along */
const stud = (roll, along) =>
  placed(
    [-6, 8.4, along],
    [0, 0, roll],
    tube(3, 'handR', [
      { y: 2, r: 1.3 },
      { y: 5.4, r: 0 },
    ]),
  )

/** @param {import('./goblin-paint.mjs').Colours} colours @returns {import('./mesh.mjs').Part[]} */
export function body(colours) {
  const paint = goblinPainters(colours)
  /** @param {import('./mesh.mjs').Grid} grid @param {import('./skin.mjs').Painter} painter @returns {import('./mesh.mjs').Part} */
  const detail = (grid, painter) => ({ grid, texels: [20, 24], paint: painter })
  return [
    { grid: head, texels: [160, 112], paint: paint.face, frontShare: 0.8 },
    { ...wincingFace(head.slice(0, -1), skeleton, paint.hurtFace), texels: [96, 104] },
    { grid: ear, texels: [64, 64], paint: paint.ear, paired: true },
    { grid: torso, texels: [96, 56], paint: paint.torso },
    { grid: kilt, texels: [96, 56], paint: paint.kilt },
    { grid: club, texels: [40, 56], paint: paint.club },
    { grid: arm, texels: [24, 56], paint: paint.arm, paired: true },
    { grid: foot, texels: [56, 40], paint: paint.foot, paired: true },
    { ...detail(leg, paint.leg), paired: true },
    { ...detail(fist, paint.fist), paired: true },
    { ...detail(tusk, paint.bone), paired: true },
    detail(nose, paint.nose),
    ...[tuft([0, 34, 3], 14), tuft([0, 34.3, -0.6], -16), tuft([0, 32.8, -3.8], -50)].map((grid) =>
      detail(grid, paint.crest),
    ),
    ...[stud(0, 12), stud(90, 13), stud(180, 12), stud(270, 13)].map((grid) => detail(grid, paint.bone)),
  ]
}
