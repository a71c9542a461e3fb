// The heroine's skeleton and shapes. She is 56 units tall.
import * as paint from './heroine-paint.mjs'
import { placed, tube, vertex } from './mesh.mjs'
import { wincingFace } from './wince.mjs'

/** @type {import('./rig.mjs').Skeleton} */
export const skeleton = {
  root: ['', [0, 0, 0]],
  hips: ['root', [0, 22, 0]],
  chest: ['hips', [0, 25.5, 0]],
  head: ['chest', [0, 35, 0]],
  wince: ['head', [0, 43, 0]],
  tail: ['head', [0, 51.5, -8]],
  tailTip: ['tail', [0, 46, -15]],
  cape: ['chest', [0, 34, -3]],
  capeHem: ['cape', [0, 25, -6]],
  armL: ['chest', [5.8, 32, 0]],
  forearmL: ['armL', [6, 26, 0]],
  handL: ['forearmL', [6, 20, 0]],
  thighL: ['hips', [2.8, 20.5, 0]],
  shinL: ['thighL', [2.8, 12, 0]],
  footL: ['root', [2.8, 3.5, 0]],
}

const head = tube(12, 'head', [
  { y: 35, r: 0, z: 2 },
  { y: 36.2, r: 5, depth: 5, z: 1.4 },
  { y: 39, r: 8.1, depth: 7.4, z: 0.7 },
  { y: 43, r: 8.9, depth: 8, z: 0.3 },
  { y: 49.5, r: 7.6, depth: 7 },
])

/** The height of the hair's lower edge, from the nape round her right side: a bob, side locks and a swept fringe. */
const HAIRLINE = [37, 38.5, 36.5, 39, 37, 34.8, 45, 47.6, 45.2, 49.2, 46, 34.8, 37, 39, 36.5, 38.5, 37]

const hair = tube(16, 'head', [
  { y: 0, r: 9.9, depth: 9.4 },
  { y: 0, r: 10.6, depth: 10, z: -0.3 },
  { y: 52.4, r: 8.3, depth: 8.1, z: -0.3 },
  { y: 54.8, r: 4.6, z: -0.5 },
  { y: 55.4, r: 0, z: -0.5 },
])
HAIRLINE.forEach((y, column) => {
  const [edge, bulge] = [hair[0][column].position, hair[1][column].position]
  edge.y = y
  bulge.y = y > 44 ? 49.8 : 46
  if (y < 44) edge.set(edge.x * 0.9, y, edge.z * 0.9)
  else bulge.set(bulge.x * 0.94, bulge.y, bulge.z * 0.96)
})
// Under the fringe, the hair turns in to meet the head.
hair.unshift(hair[0].map(({ position: { x, y, z } }) => vertex([x * 0.6, y + 2, z * 0.6], 'head')))

const ponytail = tube(6, 'tail', [
  { y: 34, r: 0, z: -18, bone: 'tailTip' },
  { y: 39.5, r: 2.5, depth: 2, z: -15, bone: 'tailTip' },
  { y: 46, r: 4.3, depth: 3.6, z: -15.2, bone: 'tail+tailTip' },
  { y: 52, r: 4, depth: 4.6, z: -12.4 },
  { y: 55.2, r: 2.4, depth: 3.4, z: -10.6 },
  { y: 55.8, r: 0, z: -10 },
])

const bow = placed(
  [0, 52.8, -7],
  [0, 12, -72],
  tube(4, 'head', [
    { y: -0.5, r: 0 },
    { y: 6.2, r: 3.2, depth: 1.6 },
    { y: 7.6, r: 0 },
  ]),
)

const torso = tube(8, 'chest', [
  { y: 24.5, r: 4.2, depth: 3.3, bone: 'hips' },
  { y: 30, r: 5, depth: 4, z: 0.4 },
  { y: 33.2, r: 5.2, depth: 3.2 },
  { y: 36, r: 1.6 },
])

const skirt = tube(8, 'hips', [
  { y: 17.5, r: 0 },
  { y: 16.5, r: 7.8, depth: 6.4 },
  { y: 22.5, r: 5.7, depth: 4.6 },
  { y: 26, r: 4.3, depth: 3.5 },
])
// The hem goes halfway with the nearer thigh, so that knees do not poke through it.
for (const { position, bones } of skirt[1]) {
  if (position.x > -1) bones.push('thighL')
  if (position.x < 1) bones.push('thighR')
}

const cape = [
  { y: 15, width: 9, z: -9, bone: 'capeHem' },
  { y: 25, width: 7.4, z: -6.6, bone: 'cape+capeHem' },
  { y: 34.6, width: 4.6, z: -3.8, bone: 'chest' },
].map(({ y, width, z, bone }) =>
  [1, 0.55, 0, -0.55, -1].map((side) => vertex([side * width, y, z + 2.6 * side * side], bone)),
)

const arm = placed(
  [6, 0, 0],
  [],
  tube(6, 'armL', [
    { y: 20.8, r: 1.3, bone: 'forearmL' },
    { y: 24.4, r: 2.1, bone: 'forearmL' },
    { y: 26, r: 1.4, bone: 'armL+forearmL' },
    { y: 29.4, r: 1.7 },
    { y: 31.6, r: 2.9 },
    { y: 33.9, r: 0, x: -1.2 },
  ]),
)

const fist = placed(
  [6, 0, 0],
  [],
  tube(5, 'handL', [
    { y: 17.4, r: 0 },
    { y: 18.5, r: 1.9, depth: 2.1 },
    { y: 20.6, r: 1.9, depth: 2.1 },
    { y: 22, r: 0 },
  ]),
)

const leg = placed(
  [2.8, 0, 0],
  [],
  tube(6, 'shinL', [
    { y: 2.5, r: 1.8, bone: 'footL' },
    { y: 10.2, r: 2.7 },
    { y: 12, r: 1.9, bone: 'thighL+shinL' },
    { y: 20.5, r: 2.5, bone: 'thighL' },
  ]),
)

const foot = placed(
  [2.8, 0, 0],
  [],
  tube(6, 'footL', [
    { y: 0, r: 0, z: 1.3 },
    { y: 0, r: 2.5, depth: 4.2, z: 1.4 },
    { y: 2.4, r: 2.4, depth: 4, z: 1.4 },
    { y: 4.6, r: 0, z: -0.3 },
  ]),
)

/** @type {import('./mesh.mjs').Part[]} */
export const body = [
  { grid: head, texels: [152, 88], paint: paint.face, frontShare: 0.85 },
  { ...wincingFace(head, skeleton, paint.hurtFace), texels: [104, 88] },
  { grid: ponytail, texels: [48, 72], paint: paint.ponytail },
  { grid: arm, texels: [32, 72], paint: paint.arm, paired: true },
  { grid: hair, texels: [104, 72], paint: paint.hair },
  { grid: cape, texels: [72, 72], paint: paint.cape, twoSided: true },
  { grid: torso, texels: [80, 56], paint: paint.bodice, frontShare: 0.5 },
  { grid: skirt, texels: [128, 56], paint: paint.skirt },
  { grid: leg, texels: [48, 56], paint: paint.leg, paired: true },
  { grid: foot, texels: [32, 32], paint: paint.boot, paired: true },
  { grid: fist, texels: [24, 24], paint: paint.glove, paired: true },
  { grid: bow, texels: [24, 24], paint: paint.bow, paired: true },
]

/** Puts an upright shape in her right fist, pointing forwards. @param {import('./mesh.mjs').Grid} grid */
const held = (grid) => placed([-6, 19.6, 0], [90], grid)

const blade = held(
  tube(4, 'handR', [
    { y: 3, r: 0.6, depth: 1.7 },
    { y: 21, r: 0.7, depth: 2.3 },
    { y: 26, r: 0 },
  ]),
)

const guard = held(
  placed(
    [0, 3, 0],
    [90],
    tube(4, 'handR', [
      { y: -5.2, r: 0, z: -1.4 },
      { y: -3.8, r: 1.1, z: -0.3 },
      { y: 0, r: 1.3, depth: 1 },
      { y: 3.8, r: 1.1, z: -0.3 },
      { y: 5.2, r: 0, z: -1.4 },
    ]),
  ),
)

const grip = held(
  tube(5, 'handR', [
    { y: -5.2, r: 0 },
    { y: -4, r: 1.4 },
    { y: -2.8, r: 0.7 },
    { y: 3, r: 0.8 },
  ]),
)

/** @type {import('./mesh.mjs').Part[]} */
export const sword = [
  { grid: blade, texels: [28, 64], paint: paint.blade, faceted: true },
  { grid: guard, texels: [20, 48], paint: paint.guard },
  { grid: grip, texels: [16, 32], paint: paint.grip },
]
