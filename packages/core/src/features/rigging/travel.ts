import { cos, sin, timeInClip, type ClipSample } from '../../engine.js'

/** A move on the ground, in the model's space: a shift, and then a turn about Y. */
export interface Step {
  x: number
  z: number
  yaw: number
}

/** Where a clip has taken its model, at evenly spaced times from its start to its end. */
export type Travel = readonly Readonly<Step>[]

/** A tick goes round a loop at most this often. */
const MAX_LAPS = 1000

/** Fills `out` with how a clip moves its model in the next `dt` seconds. */
export function stepOf(travel: Travel, { clip, time, speed, loop }: ClipSample, dt: number, out: Step): Step {
  const { duration } = clip
  const next = time + speed * dt
  const laps = loop ? Math.max(-MAX_LAPS, Math.min(MAX_LAPS, Math.floor(next / duration))) : 0
  out.x = 0
  out.z = 0
  out.yaw = 0
  let from = time / duration
  for (let lap = 0; lap < Math.abs(laps); lap++) {
    append(out, placeAt(travel, from), placeAt(travel, laps > 0 ? 1 : 0))
    from = laps > 0 ? 0 : 1
  }
  append(out, placeAt(travel, from), placeAt(travel, timeInClip(next, duration, loop) / duration))
  return out
}

function placeAt(travel: Travel, phase: number): Step {
  const place = phase * (travel.length - 1) || 0
  const key = Math.min(travel.length - 2, Math.floor(place))
  const from = travel[key]
  const to = travel[key + 1]
  const t = place - key
  return { x: from.x + (to.x - from.x) * t, z: from.z + (to.z - from.z) * t, yaw: from.yaw + (to.yaw - from.yaw) * t }
}

/** Adds the move from one place to another to a step, as seen by a model that has made that step. */
function append(step: Step, from: Step, to: Step): void {
  const turn = step.yaw - from.yaw
  step.x += (to.x - from.x) * cos(turn) + (to.z - from.z) * sin(turn)
  step.z += (to.z - from.z) * cos(turn) - (to.x - from.x) * sin(turn)
  step.yaw += to.yaw - from.yaw
}
