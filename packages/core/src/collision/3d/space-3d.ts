import type { WorldPhysics } from '../physics.js'
import type { Space } from '../space.js'

export function createSpace3D(_physics: WorldPhysics): Promise<Space> {
  return Promise.reject(new Error('3D colliders are not built yet'))
}
