// Ways to write a clip: one pose for each frame, shown at 10 frames a second.
/** @typedef {import('./rig.mjs').Pose} Pose */

/**
 * A seamless loop. `wave(lag, beats)` is a sine that swings `beats` times a loop, late by `lag` of a swing.
 * @param {number} frames
 * @param {(wave: (lag?: number, beats?: number) => number, frame: number) => Pose} poseAt
 * @returns {Pose[]}
 */
export function loop(frames, poseAt) {
  return Array.from({ length: frames }, (_, frame) =>
    poseAt((lag = 0, beats = 1) => Math.sin(((frame / frames) * beats - lag) * 2 * Math.PI), frame),
  )
}

/** Each frame lists only what changed since the one before. @param {Pose} start @param {Pose[]} changes */
export function sequence(start, changes) {
  let pose = start
  return changes.map((change) => (pose = { ...pose, ...change }))
}

/** @param {Pose} from @param {Pose} to @param {number} amount from 0 to 1 @returns {Pose} */
export function between(from, to, amount) {
  const blend = (/** @type {string} */ name) =>
    [0, 1, 2].map((axis) => (from[name]?.[axis] ?? 0) * (1 - amount) + (to[name]?.[axis] ?? 0) * amount)
  return Object.fromEntries(Object.keys({ ...from, ...to }).map((name) => [name, blend(name)]))
}

/** Ends a clip with frames that lead back to a pose. @param {Pose} rest @param {number[]} amounts @param {Pose[]} poses */
export function returningTo(rest, amounts, poses) {
  return [...poses, ...amounts.map((amount) => between(poses[poses.length - 1], rest, amount))]
}

/**
 * Both feet at one frame of a run; the right foot is half a cycle behind the left.
 * @param {[height: number, forward: number, pitch: number][]} steps @param {number} frame @returns {Pose}
 */
export function stride(steps, frame) {
  const [left, right] = [steps[frame], steps[(frame + steps.length / 2) % steps.length]]
  return { footLAt: [0, left[0], left[1]], footL: [left[2]], footRAt: [0, right[0], right[1]], footR: [right[2]] }
}
