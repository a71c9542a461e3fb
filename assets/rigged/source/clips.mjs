// The hero's clips. Each has a `duration` in seconds and gives a pose, as pose.mjs describes it, at a time.
import { gait, RUN, WALK } from './gaits.mjs'
import { curve, keyed } from './pose.mjs'

const STAND = {
  shift: [0, -0.025, 0],
  leftStep: [0.15, 0, 0.05, 0, 12],
  rightStep: [-0.15, 0, -0.05, 0, -16],
  leftUpperArm: [4, -8, 16],
  leftForearm: [-42],
  rightUpperArm: [8, -8, -16],
  rightForearm: [-42],
  rightHand: [20, -12],
  cape: [2],
}

const arms = (pitch, spread, elbow) => ({
  leftUpperArm: [pitch, 0, spread],
  leftForearm: [elbow],
  rightUpperArm: [pitch, 0, -spread],
  rightForearm: [elbow],
})

const CROUCH = { shift: [0, -0.22, -0.06], hips: [18], spine: [12], head: [-14], ...arms(28, 24, -40) }

const AIRBORNE = {
  shift: [0, 0, 0],
  spine: [4],
  head: [6],
  cape: [70],
  capeTip: [35],
  ...arms(-15, 62, -35),
  leftStep: [0.15, 0.17, 0.13, 15, 12],
  rightStep: [-0.15, 0.06, -0.13, 35, -16],
}

function idle(time) {
  const breath = (lag) => Math.sin(2 * Math.PI * (time / 2 - lag))
  return {
    ...STAND,
    shift: [0.008 * breath(0.25), -0.028 + 0.011 * breath(0), 0],
    chest: [-2 * breath(0.08)],
    head: [2 * breath(0.2), 3 * breath(0.4)],
    leftUpperArm: [4, -8, 16 + 2.5 * breath(0.15)],
    rightUpperArm: [8, -8, -16 - 2.5 * breath(0.15)],
    rightForearm: [-42 - 3 * breath(0.25)],
    cape: [4 + 2 * breath(0.3)],
    capeTip: [3 * breath(0.45)],
  }
}

/** A game leaves the ground when the key goes down, so it starts from a crouch and spends no time sinking into one. */
const jump = keyed(STAND, [
  { time: 0, ...CROUCH, shift: [0, -0.14, -0.03] },
  {
    time: 0.13,
    shift: [0, 0.04, 0],
    spine: [-7],
    head: [-8],
    cape: [8],
    ...arms(-70, 35, -45),
    leftStep: [0.13, 0.12, 0.1, 30, 12],
    rightStep: [-0.13, 0, -0.1, 45, -16],
  },
  { time: 0.3, ...AIRBORNE, ...arms(-45, 50, -45), cape: [20], leftStep: [0.14, 0.28, 0.18, 15, 12] },
  { time: 0.5, ...AIRBORNE },
])

const fall = keyed(AIRBORNE, [
  { time: 0 },
  {
    time: 0.3,
    ...arms(-5, 76, -25),
    cape: [95],
    capeTip: [5],
    leftStep: [0.15, 0.1, 0.07, 22, 12],
    rightStep: [-0.15, 0.13, -0.06, 28, -16],
  },
  { time: 0.6 },
])

const land = keyed(STAND, [
  { time: 0, ...arms(-15, 55, -35), cape: [55], capeTip: [30] },
  { time: 0.1, ...CROUCH, ...arms(-20, 38, -30), head: [8], cape: [15], capeTip: [35] },
  { time: 0.27, shift: [0, -0.06, -0.01], spine: [5], head: [4], capeTip: [-8] },
  { time: 0.4 },
])

/** All of the swing is in the spine and above, so it reads the same over any legs. The blade is in front at 0.3 s. */
const attack = keyed(STAND, [
  { time: 0 },
  {
    time: 0.2,
    shift: [0, -0.03, -0.04],
    spine: [-7, -20],
    chest: [-5, -24],
    head: [6, 34],
    rightUpperArm: [-125, -35, -30],
    rightForearm: [-55],
    rightHand: [15],
    leftUpperArm: [-45, 0, 20],
    leftForearm: [-60],
  },
  {
    time: 0.3,
    shift: [0, -0.08, 0.05],
    spine: [9, 8],
    chest: [4, 10],
    head: [-8, -14],
    cape: [18],
    rightUpperArm: [-88, -8, -8],
    rightForearm: [-10],
    rightHand: [62],
    leftUpperArm: [10, 0, 28],
    leftForearm: [-65],
  },
  {
    time: 0.37,
    shift: [0, -0.1, 0.07],
    spine: [15, 22],
    chest: [6, 22],
    head: [-12, -32],
    cape: [26],
    capeTip: [20],
    rightUpperArm: [-58, 20, 0],
    rightForearm: [-8],
    rightHand: [68],
    leftUpperArm: [32, 0, 30],
    leftForearm: [-65],
  },
  {
    time: 0.47,
    shift: [0, -0.09, 0.06],
    spine: [13, 20],
    chest: [5, 20],
    head: [-10, -28],
    cape: [8],
    capeTip: [15],
    rightUpperArm: [-52, 18, -2],
    rightForearm: [-14],
    rightHand: [60],
    leftUpperArm: [28, 0, 26],
    leftForearm: [-60],
  },
  { time: 0.7 },
])

/** It starts and ends in the same pose, and moves nothing below the spine, so it can be added to any clip. */
const hit = keyed(STAND, [
  { time: 0 },
  { time: 0.07, spine: [-15, 6], chest: [-12, 8, 4], head: [8], ...arms(-20, 36, -55), cape: [22] },
  { time: 0.13, spine: [-13, 5], chest: [-10, 6, 3], head: [-18, 8], ...arms(-24, 40, -60), cape: [30] },
  { time: 0.28, spine: [5], chest: [3], head: [8], capeTip: [12] },
  { time: 0.4 },
])

const TUCK = {
  free: [1],
  grounded: [1],
  spine: [32],
  chest: [26],
  neck: [15],
  head: [22],
  cape: [-6],
  capeTip: [-22],
  ...arms(-55, 22, -85),
  rightHand: [0, -80],
  leftThigh: [-110, 8],
  leftShin: [120],
  leftFoot: [20],
  rightThigh: [-100, -8],
  rightShin: [120],
  rightFoot: [20],
}

const tumble = keyed(STAND, [
  { time: 0 },
  { time: 0.1, ...CROUCH, hips: [32], ...arms(-40, 20, -50) },
  {
    time: 0.22,
    ...TUCK,
    hips: [88],
    spine: [18],
    chest: [14],
    ...arms(-115, 20, -40),
    leftThigh: [-45],
    leftShin: [45],
    rightThigh: [-30],
    rightShin: [40],
  },
  { time: 0.36, ...TUCK, hips: [185] },
  { time: 0.5, ...TUCK, hips: [295] },
  {
    time: 0.62,
    ...CROUCH,
    ...TUCK,
    free: [0],
    grounded: [0],
    shift: [0, -0.3, -0.08],
    hips: [372],
    spine: [20],
    chest: [10],
    head: [-10],
    cape: [35],
  },
  { time: 0.8, hips: [360] },
])

/** The root goes 2.4 m forwards, and has stopped by the time that the feet are down again. */
function roll(time) {
  return {
    ...tumble.poseAt(time),
    travel: [0, 0, curve([0, 0.08, 0.22, 0.5, 0.66, 0.8], [0, 0.04, 0.7, 2.05, 2.4, 2.4], time)],
  }
}

const RAISED = {
  spine: [-6],
  chest: [-4, 0, -6],
  head: [-12, 0, 6],
  rightUpperArm: [-10, 0, -142],
  rightForearm: [-10],
  rightHand: [72],
  leftUpperArm: [-10, 0, 70],
  leftForearm: [-70],
}
const GATHERED = {
  ...RAISED,
  shift: [0, -0.14, -0.02],
  spine: [8],
  head: [4],
  rightUpperArm: [-50, 0, -60],
  rightForearm: [-65],
  rightHand: [30],
  leftUpperArm: [0, 0, 30],
}
const TIPTOE = { leftStep: [0.15, 0, 0.05, 25, 12], rightStep: [-0.15, 0, -0.05, 25, -16] }

const cheer = keyed(STAND, [
  { time: 0, ...GATHERED },
  { time: 0.15, ...RAISED, ...TIPTOE, shift: [0, 0.04, 0] },
  {
    time: 0.33,
    ...RAISED,
    shift: [0, 0.2, 0],
    cape: [14],
    leftStep: [0.17, 0.24, 0, 35, 12],
    rightStep: [-0.17, 0.24, -0.1, 35, -16],
  },
  { time: 0.5, ...RAISED, ...TIPTOE, shift: [0, 0.02, 0], cape: [45], capeTip: [25] },
  { time: 0.6, ...RAISED, shift: [0, -0.11, 0], head: [0], cape: [20], capeTip: [25] },
  { time: 0.77, ...RAISED },
  { time: 1, ...GATHERED },
])

/** On a seat 0.3 m above the feet, with the hips over the origin and the hands out in front for the reins. */
function sit(time) {
  const jolt = (lag) => Math.sin(2 * Math.PI * (time / 0.6 - lag))
  const sway = Math.sin((2 * Math.PI * time) / 1.2)
  return {
    shift: [0, -0.28 + 0.005 * jolt(0), 0],
    spine: [6 + 1.5 * jolt(0.1), 0, 2 * sway],
    head: [-5 + 2 * jolt(0.25), 0, -2 * sway],
    leftStep: [0.15, 0, 0.32, 0, 10],
    rightStep: [-0.15, 0, 0.32, 0, -10],
    leftUpperArm: [-42, -14, 6],
    rightUpperArm: [-42, 14, -6],
    leftForearm: [-45 + 4 * jolt(0.2)],
    rightForearm: [-45 + 4 * jolt(0.2)],
    rightHand: [35, -50],
    cape: [16 + 4 * jolt(0.3)],
    capeTip: [8 * jolt(0.5)],
  }
}

export const CLIPS = {
  Idle: { duration: 2, poseAt: idle, rate: 10 },
  Walk: gait(WALK),
  Run: gait(RUN),
  WalkBack: gait({
    ...WALK,
    heading: 180,
    heel: 10,
    toe: -16,
    lift: 0.09,
    lean: -2,
    swing: -14,
    crouch: 0.055,
    cape: 3,
  }),
  StrafeLeft: gait({ ...WALK, heading: 90, yaw: 60, swing: 12, crouch: 0.06 }),
  StrafeRight: gait({ ...WALK, heading: -90, yaw: -60, swing: 12, crouch: 0.06 }),
  Jump: jump,
  Fall: fall,
  Land: land,
  Attack: attack,
  Hit: hit,
  Roll: { duration: tumble.duration, poseAt: roll },
  Cheer: cheer,
  Sit: { duration: 1.2, poseAt: sit, rate: 15 },
}
