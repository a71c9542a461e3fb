// Walking and running. A foot on the ground moves back at exactly the gait's speed, so it does not slide.
import { MathUtils } from 'three'
import { curve } from './pose.mjs'
import { SIDES } from './skeleton.mjs'

/**
 * `speed` is metres a second, `stance` the share of the cycle that a foot is down, and `lowest` the phase at which the
 * hips are. `heading` is where it goes, and `yaw` where its feet point, in degrees to the left.
 */
export const WALK = {
  duration: 0.8,
  speed: 1.25,
  stance: 0.55,
  heading: 0,
  yaw: 0,
  behind: 0.02,
  lift: 0.07,
  heel: -20,
  toe: 34,
  crouch: 0.04,
  bob: 0.02,
  lowest: 0.04,
  lean: 4,
  swing: 24,
  elbow: 42,
  cape: 10,
}

export const RUN = {
  ...WALK,
  duration: 0.6,
  speed: 4,
  stance: 0.27,
  behind: 0.07,
  lift: 0.24,
  heel: -10,
  toe: 50,
  crouch: 0.05,
  bob: 0.04,
  lowest: 0.12,
  lean: 15,
  swing: 46,
  elbow: 72,
  cape: 42,
}

/** `[along, height, pitch]` of a foot that lands at phase 0. */
function footAt({ duration, speed, stance, lift, heel, toe }, phase) {
  const stride = speed * duration
  const pitch = curve(
    [0, stance * 0.25, stance * 0.5, stance, stance + 0.08, 0.92, 1],
    [heel, 0, 0, toe, toe * 1.25, heel, heel],
    phase,
  )
  const planted = stride * (stance / 2 - phase)
  if (phase <= stance) return [planted, 0, pitch]
  const swung = (phase - stance) / (1 - stance)
  // Over the ground it starts and ends at rest. A long stride is evened out, or the foot would leave the leg's reach.
  const progress = MathUtils.lerp(MathUtils.smoothstep(swung, 0, 1), swung, Math.max(0, 1 - stance * 1.9))
  return [planted + stride * progress, lift * curve([0, 0.35, 0.75, 1], [0, 1, 0.6, 0], swung), pitch]
}

/** The left foot lands at time 0, and the right one halfway. */
export function gait(style) {
  const { duration, yaw, lean, swing, elbow, cape } = style
  const [heading, facing] = [style.heading, yaw].map(MathUtils.degToRad)
  function poseAt(time) {
    const phase = time / duration
    const stride = (lag) => Math.cos(2 * Math.PI * (phase - lag))
    const bounce = (lag) => Math.cos(4 * Math.PI * (phase - style.lowest - lag))
    const twist = swing * 0.2 * stride(0)
    const pose = {
      shift: [0.015 * stride(0.25), -style.crouch - style.bob * bounce(0), 0],
      hips: [lean * 0.5, yaw * 0.8 - twist, 2.5 * stride(0.2)],
      spine: [lean * 0.5 + 1.5 * bounce(0.04), twist - yaw * 0.4, -2.5 * stride(0.2)],
      chest: [0, twist - yaw * 0.3, 0],
      head: [-lean * 0.7 + 2 * bounce(0.1), -twist * 0.8 - yaw * 0.1, 0],
      cape: [cape + cape * 0.2 * bounce(0.15), 0, 4 * stride(0.15)],
      capeTip: [cape * 0.3 + cape * 0.4 * bounce(0.28), 0, 5 * stride(0.3)],
      rightHand: [20, -12, 0],
    }
    for (const { side, sign } of SIDES) {
      const [along, height, pitch] = footAt(style, (phase + (sign > 0 ? 0 : 0.5)) % 1)
      const lane = sign * 0.115
      const x = along * Math.sin(heading) + lane * Math.cos(facing) - style.behind * Math.sin(facing)
      const z = along * Math.cos(heading) - lane * Math.sin(facing) - style.behind * Math.cos(facing)
      pose[`${side}Step`] = [x, height, z, pitch, yaw]
      pose[`${side}UpperArm`] = [6 + sign * swing * stride(0.03), 0, sign * 15]
      pose[`${side}Forearm`] = [-elbow + sign * swing * 0.3 * stride(0.1), 0, 0]
    }
    return pose
  }
  return { duration, poseAt, rate: 60 }
}
