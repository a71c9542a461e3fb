// A pose is lists of numbers by name, and this turns one into the bones' rotations.
//
// - A bone's name: degrees about X, Y and Z. +X leans the trunk forwards and swings a limb back, and +Y turns left.
// - `shift`: how far the hips are from rest. `travel`: how far the root is.
// - `leftStep`, `rightStep`: `[x, y, z, pitch, yaw]` of the sole under the ankle, which the leg is bent to reach.
// - `free`: `[1]` poses the legs by their bones' angles instead. `grounded`: `[1]` rests the body on the floor.
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three'
import { BONES, offsetOf, restOf, SIDES } from './skeleton.mjs'

const HEEL = -0.09
const TOE = 0.19

/** Balls that stand for the body where it touches the floor. */
const BULGES = [
  { bone: 'head', centre: [0, 0.2, 0], radius: 0.26 },
  { bone: 'chest', centre: [0, 0.05, 0], radius: 0.21 },
  { bone: 'hips', centre: [0, -0.03, 0], radius: 0.2 },
  ...SIDES.map(({ side }) => ({ bone: `${side}Foot`, centre: [0, 0, 0.04], radius: 0.11 })),
]

function turnOf([x = 0, y = 0, z = 0] = []) {
  return new Quaternion().setFromEuler(new Euler(...[x, y, z].map(MathUtils.degToRad), 'YXZ'))
}

/** The frame of a bone that points along `along` and bends about `hinge`. */
function frameOf(along, hinge) {
  const y = along.clone().normalize()
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(hinge, y, hinge.clone().cross(y)))
}

/** The rotations of a leg's bones. A pitched foot rolls over its toe or its heel, so that this stays in place. */
function reach(side, hips, [x, y, z, pitch = 0, yaw = 0]) {
  const foot = turnOf([pitch, yaw])
  const pivot = new Vector3(0, 0, pitch > 0 ? TOE : HEEL)
  const ankle = new Vector3(0, restOf(`${side}Foot`).y, 0).sub(pivot).applyQuaternion(foot)
  ankle.add(pivot.applyQuaternion(turnOf([0, yaw]))).add(new Vector3(x, y, z))

  const [upper, lower] = [offsetOf(`${side}Shin`), offsetOf(`${side}Foot`)]
  const toAnkle = ankle.sub(offsetOf(`${side}Thigh`).applyQuaternion(hips.turn).add(hips.at))
  toAnkle.clampLength(0, upper.length() + lower.length() - 0.001)
  const cosine = (upper.lengthSq() + toAnkle.lengthSq() - lower.lengthSq()) / (2 * upper.length() * toAnkle.length())
  const sideways = new Vector3(1, 0, 0)
  const hinge = sideways
    .clone()
    .applyQuaternion(turnOf([0, yaw]))
    .projectOnPlane(toAnkle)
    .normalize()
  const toKnee = toAnkle.clone().setLength(upper.length()).applyAxisAngle(hinge, -Math.acos(cosine))
  const thigh = frameOf(toKnee, hinge).multiply(frameOf(upper, sideways).invert())
  const shin = frameOf(toAnkle.sub(toKnee), hinge).multiply(frameOf(lower, sideways).invert())
  return {
    [`${side}Thigh`]: hips.turn.clone().invert().multiply(thigh),
    [`${side}Shin`]: thigh.clone().invert().multiply(shin),
    [`${side}Foot`]: shin.clone().invert().multiply(foot),
  }
}

function lowestPoint(bones) {
  const matrices = {}
  for (const { name, parent } of BONES) {
    matrices[name] = new Matrix4().compose(bones[name].at, bones[name].turn, new Vector3(1, 1, 1))
    if (parent) matrices[name].premultiply(matrices[parent])
  }
  return Math.min(
    ...BULGES.map(({ bone, centre, radius }) => new Vector3(...centre).applyMatrix4(matrices[bone]).y - radius),
  )
}

/** Each bone's `at` and `turn` in its parent's space, by name. */
export function solve(pose) {
  const { shift = [], travel = [], free = [0], grounded = [0] } = pose
  const bones = Object.fromEntries(BONES.map(({ name }) => [name, { at: offsetOf(name), turn: turnOf(pose[name]) }]))
  bones.hips.at.add(new Vector3(...shift))
  for (const { side } of SIDES) {
    for (const [name, turn] of Object.entries(reach(side, bones.hips, pose[`${side}Step`])))
      bones[name].turn.slerp(turn, 1 - free[0])
  }
  bones.hips.at.y -= grounded[0] * lowestPoint(bones)
  bones.root.at.add(new Vector3(...travel))
  return bones
}

/** The slope of a curve at a key. It is flat at the ends and where the curve turns back, so nothing overshoots. */
function slopeAt(times, values, key) {
  if (key === 0 || key === times.length - 1) return 0
  const before = (values[key] - values[key - 1]) / (times[key] - times[key - 1])
  const after = (values[key + 1] - values[key]) / (times[key + 1] - times[key])
  return before * after > 0 ? (2 * before * after) / (before + after) : 0
}

/** A smooth curve through values at rising times. */
export function curve(times, values, time) {
  const key = Math.max(
    0,
    Math.min(
      times.length - 2,
      times.findLastIndex((start) => start <= time),
    ),
  )
  const span = times[key + 1] - times[key]
  const t = (time - times[key]) / span
  const slopes = slopeAt(times, values, key) * (1 - t) - slopeAt(times, values, key + 1) * t
  return MathUtils.lerp(values[key], values[key + 1], t * t * (3 - 2 * t)) + span * t * (1 - t) * slopes
}

/** A clip through poses, each with its `time`. What a pose leaves out is as in `base`. */
export function keyed(base, keys) {
  const times = keys.map(({ time }) => time)
  const poses = keys.map(({ time: _time, ...pose }) => ({ ...base, ...pose }))
  const names = [...new Set(poses.flatMap(Object.keys))]
  const valuesAt = (name, time) =>
    [0, 1, 2, 3, 4].map((i) =>
      curve(
        times,
        poses.map((pose) => pose[name]?.[i] ?? 0),
        time,
      ),
    )
  return {
    duration: times.at(-1),
    poseAt: (time) => Object.fromEntries(names.map((name) => [name, valuesAt(name, time)])),
  }
}
