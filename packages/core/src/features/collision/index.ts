// Colliders, bodies, collision events and queries, in 2D and 3D.
//
// `shared/` finds the body of each collider, follows changes to them, and turns contacts into events. It hands each
// collider to one of two back ends, which implement `Space`. `2d/` is a loose quadtree with its own narrow phase, and
// a grid for games that ask for many overlaps. Its rigid bodies, in `2d/rigid/`, load with a world's first one, together
// with Rapier's 2D build. `3d/` wraps Rapier, and loads with a world's first 3D collider.
// `collision-world.ts` joins the three, and `components.ts` defines the components that bring it. Pathfinders and the
// like read the colliders through `getColliders`.
//
// `joints/`, `vehicles/` and `ragdolls/` build on rigid bodies, and are left out of a game that does not import them.
//
// A world has up to two collision worlds. The simulation's, in `physics.ts`, never sees what is presentation-only. That
// lives in a second one, which mirrors the simulated colliders and is never saved.
//
// A snapshot holds what touches what, and where each moving shape came from, so riders and swept areas go on after a
// restore as they would have. Colliders that are as they were saved are kept, so a rewind does not rebuild a level.
// The triangles of hulls and meshes are not saved: a restore takes them from the models.

export { convexParts } from './2d/convex-parts.js'
export { getColliders, type ColliderSet, type ColliderSetOptions, type StaticChanges } from './collider-set.js'
export { Area, CharacterBody, Collider, KinematicBody, RigidBody, StaticBody } from './components.js'
export { applyImpulse, applyTorqueImpulse } from './impulses.js'
export { Joint } from './joints/joint.js'
export { JointBreak, type JointBreakEvent } from './joints/joint-schema.js'
export type { CollisionPlane } from './options.js'
export { collisionSpaces, overlap, raycast, shapeCast } from './queries.js'
export type { OverlapOptions, RaycastOptions, ShapeCastOptions } from './query-options.js'
export { RagdollLimb } from './ragdolls/ragdoll-schema.js'
export { Ragdoll } from './ragdolls/ragdoll.js'
export type { BodyInfo, BodyKind, ColliderGeometry, ColliderInfo, ConvexPart } from './shared/collider-info.js'
export type { ColliderSurface } from './shared/collider-info.js'
export type { Mask } from './shared/collider-schema.js'
export {
  CollisionEnter,
  CollisionExit,
  type CollisionEnterEvent,
  type CollisionEvent,
} from './shared/collision-events.js'
export { maskRule, pointRule } from './shared/field-rules.js'
export type { RayHit } from './shared/space.js'
export { Vehicle, Wheel } from './vehicles/vehicle.js'
