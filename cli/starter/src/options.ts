import { arrows, leftStick, wasd, type WorldOptions } from 'playset'

export const options: WorldOptions = {
  actions: { move: [wasd, arrows, leftStick] },
  // Colliders are flat shapes on the ground.
  collisionPlane: 'xz',
}
