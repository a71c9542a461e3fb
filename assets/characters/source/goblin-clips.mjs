// How the goblin moves.
import { loop, returningTo, sequence, stride } from './clips.mjs'
import { WINCE } from './wince.mjs'

/** Both ears at once. @param {number} droop @param {number} [sweep] backwards @returns {import('./rig.mjs').Pose} */
const ears = (droop, sweep = 0) => ({ earL: [0, sweep, -droop], earR: [0, -sweep, droop] })

/** @type {import('./rig.mjs').Pose} */
const READY = {
  hipsAt: [0, -0.9, 0],
  chest: [8],
  head: [-11],
  footLAt: [1, 0, 0.6],
  footL: [0, 24],
  footRAt: [-1, 0, -0.6],
  footR: [0, -24],
  armL: [-4, 0, 30],
  forearmL: [-35],
  armR: [-8, -36, -30],
  forearmR: [-50],
  handR: [14],
}

const stand = loop(20, (wave) => ({
  ...READY,
  ...ears(7 * wave(0.25, 3), 5 * wave(0.2)),
  hipsAt: [0.7 * wave(), -0.9 + 0.5 * wave(0, 3), 0],
  chest: [8 + 2 * wave(0.1, 3), 4 * wave(), 2 * wave()],
  head: [-11 + 2 * wave(0.2, 3), 16 * wave(), -6 * wave(0.1)],
  armL: [-4, 0, 30 + 4 * wave(0.2, 3)],
  forearmR: [-50 + 7 * wave(0.2, 3)],
}))

/** @type {[number, number, number][]} */
const STEPS = [
  [1.4, 5.4, -28],
  [0, 0.3, 0],
  [3, -5, 42],
  [5.4, -6, 70],
  [4.6, -1, 40],
  [4.4, 4.6, -12],
]

const run = loop(6, (wave, frame) => ({
  ...stride(STEPS, frame),
  ...ears(15 * wave(0.3, 2), 16),
  hipsAt: [0.8 * wave(), [0, -1.4, 1.6][frame % 3], 0],
  hips: [8, -10 * wave(-0.25), -4 * wave()],
  chest: [9, 22 * wave(-0.25)],
  head: [-20 + 4 * wave(0.2, 2), -9 * wave(-0.25), 6 * wave(0.1)],
  armL: [52 * wave(-0.25), 0, 32],
  forearmL: [-50 + 18 * wave(-0.25)],
  armR: [-45 - 16 * wave(-0.25), -44, -25],
  forearmR: [-48],
  handR: [8 + 12 * wave(0.2, 2)],
}))

/** He rears back, hops, and brings the club down in front of him on the fifth frame. */
const attack = returningTo(
  READY,
  [0.4, 0.85],
  sequence(READY, [
    { hipsAt: [0, -2, -0.6], chest: [2, -12], armR: [-55, -40, -25], forearmR: [-45], armL: [-25, 0, 40] },
    {
      hipsAt: [0, -0.4, -1.6],
      chest: [-14, -14, -4],
      head: [0, 16],
      armR: [-92, -66, 20],
      forearmR: [-26],
      handR: [26],
      footLAt: [1, 2.5, 2.5],
      footL: [-25, 20],
      ...ears(12),
    },
    {
      rootAt: [0, 3, 1],
      chest: [-12, -6, -4],
      armR: [-115, -58, 22],
      forearmR: [-22],
      handR: [36],
      ...ears(16, 10),
    },
    {
      rootAt: [0, 2.4, 2.5],
      hipsAt: [0, -0.6, 0.5],
      chest: [8, 6, -4],
      head: [-12, -4],
      armR: [-104, -26, 8],
      forearmR: [-12],
      handR: [52],
      armL: [15, 0, 50],
      ...ears(-10, 22),
    },
    {
      rootAt: [0, 0, 3],
      hipsAt: [0, -2.6, 1.5],
      chest: [28, 22],
      head: [-22, -16],
      armR: [-78, 4, -4],
      forearmR: [-4],
      handR: [66],
      armL: [40, 0, 50],
      footLAt: [1, 0, 3],
      footL: [0, 20],
      ...ears(-16, 4),
    },
    { hipsAt: [0, -2.2, 1.2], chest: [25, 20], head: [-14, -14], handR: [56], ...ears(20, -12) },
  ]),
)

const pain = returningTo(
  READY,
  [0.45, 0.88],
  sequence(READY, [
    {
      ...WINCE,
      hipsAt: [0, -0.5, -1.8],
      chest: [-14, 8],
      head: [-16, 0, 8],
      armL: [-35, 0, 60],
      armR: [-15, -40, -50],
      ...ears(-10, -26),
    },
    {
      hipsAt: [0, -2, -2.8],
      chest: [-18, 12],
      head: [-6, -12, 12],
      footLAt: [1, 2.4, 2.4],
      footL: [-35, 24],
      ...ears(26, 14),
    },
  ]),
)

/** He is knocked into the air and lands on his back, and his feet come down last. */
const death = sequence(READY, [
  {
    ...WINCE,
    hipsAt: [0, -1.5, -1.5],
    chest: [-12],
    head: [-18],
    armL: [-30, 0, 60],
    armR: [-15, -35, -50],
    ...ears(-10, -20),
  },
  {
    root: [-20],
    rootAt: [0, 5, 0],
    hipsAt: [0, 0, 0],
    armL: [-35, 0, 85],
    armR: [-20, -30, -75],
    footLAt: [1.5, 1.5, 3],
    ...ears(10, -28),
  },
  {
    root: [-46],
    rootAt: [0, 9, 2],
    chest: [-4],
    head: [-2],
    footLAt: [2, 2, 5],
    footRAt: [-2, 1, 3],
    forearmR: [-25],
    handR: [40],
  },
  { root: [-72], rootAt: [0, 8.5, 5], head: [10], ...ears(-12, -30) },
  {
    root: [-92],
    rootAt: [0, 4.4, 7],
    chest: [4],
    head: [6],
    armL: [-5, 0, 80],
    armR: [-5, -8, -72],
    handR: [62],
    footLAt: [2, 4, 7],
    footRAt: [-2, 3, 6.5],
    ...ears(0, 18),
  },
  {
    root: [-88],
    rootAt: [0, 6.2, 8],
    head: [14, 8],
    armL: [-18, 0, 80],
    footLAt: [2, 6, 8],
    footL: [-40, 20],
    footRAt: [-2, 5, 8],
    footR: [-35, -20],
    ...ears(0, -14),
  },
  {
    root: [-90],
    rootAt: [0, 4.2, 9],
    head: [6, 14],
    armL: [10, 12, 70],
    forearmL: [-10],
    armR: [0, -8, -62],
    forearmR: [-4],
    handR: [86],
    footLAt: [2, 3, 6],
    footRAt: [-2, 0.5, 1],
    footR: [0, -28],
    ...ears(10, 14),
  },
  { head: [6, 18], footLAt: [2, 0.6, 2], footL: [-10, 28], footRAt: [-2, 0.4, -1.6] },
  { forearmL: [-2], footLAt: [2, 0.4, -1.6], footL: [5, 34], ...ears(16, 14) },
])

/** A jig from foot to foot. */
const cheer = loop(8, (wave) => ({
  ...ears(18 * wave(0.3, 2)),
  rootAt: [0, 1.2 + 1.2 * wave(0.25, 2), 0],
  hipsAt: [-1.4 * wave(), -0.8, 0],
  hips: [0, 0, 6 * wave()],
  chest: [-4, 10 * wave()],
  head: [-12, 0, 10 * wave(0.15)],
  footLAt: [1.6, 4 * Math.max(0, wave()), 1],
  footL: [-10 * Math.max(0, wave()), 30],
  footRAt: [-1.6, 4 * Math.max(0, -wave()), 1],
  footR: [-10 * Math.max(0, -wave()), -30],
  armL: [-85 - 22 * wave(), 55],
  forearmL: [-45],
  armR: [-85 + 22 * wave(), -55],
  forearmR: [-40],
  handR: [50],
}))

export const goblinClips = { stand, run, attack, pain, death, cheer }
