export { applyImpulse, applyTorqueImpulse } from './3d/impulses.js'
export { Area, CharacterBody, KinematicBody, RigidBody, StaticBody } from './bodies.js'
export { Collider, type Mask } from './collider.js'
export { CollisionEnter, CollisionExit, type CollisionEvent } from './collision-events.js'
export {
  overlap,
  raycast,
  shapeCast,
  type OverlapOptions,
  type RaycastOptions,
  type ShapeCastOptions,
} from './queries.js'
export type { RayHit } from './space.js'
export type { CollisionPlane } from './options.js'
