// A wheel's Transform is the one that the game gave it, steered, rolled and lifted.

import { Transform, turnAbout, turnProduct, type Entity, type Quat, type World } from '../../../engine.js'
import { UP, vector } from '../shared/vectors.js'
import type { WheelValues } from './driving.js'

const AXLE = /* @__PURE__ */ vector(1, 0, 0)

/** Takes a height or rotation that physics did not write as the one at rest. */
export function readRestPose(world: World, entity: Entity, wheel: WheelValues): void {
  const { position, quaternion } = world.get(entity, Transform)
  if (position.y !== wheel.restY + wheel.lift) {
    wheel.restY = position.y
    wheel.lift = 0
  }
  if (isSameTurn(quaternion, turnOf(wheel))) return
  wheel.restQuaternion = quaternion
  wheel.angle = wheel.roll = 0
}

export function writePose(world: World, entity: Entity, wheel: WheelValues): void {
  const transform = world.get(entity, Transform)
  transform.position.y = wheel.restY + wheel.lift
  transform.quaternion = turnOf(wheel)
}

function turnOf({ angle, roll, restQuaternion }: WheelValues): Quat {
  return turnProduct(turnProduct(turnAbout(UP, angle), turnAbout(AXLE, roll)), restQuaternion)
}

function isSameTurn(a: Quat, b: Quat): boolean {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.z - b.z) + Math.abs(a.w - b.w) < 1e-9
}
