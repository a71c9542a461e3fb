export { AnimationFinish, Animator } from './animation/animator.js'
export { clipsOf } from './animation/clips-of.js'
export { Camera } from './camera/camera.js'
export { FollowCamera } from './camera/follow-camera.js'
export { FreeCamera } from './camera/free-camera.js'
export type { FreeCameraControls } from './camera/free-camera.js'
export { OrbitCamera } from './camera/orbit-camera.js'
export type { OrbitCameraControls } from './camera/orbit-camera.js'
export { applyImpulse, applyTorqueImpulse } from './collision/3d/impulses.js'
export { Area, CharacterBody, KinematicBody, RigidBody, StaticBody } from './collision/bodies.js'
export { Collider } from './collision/collider.js'
export type { Mask, Point } from './collision/collider.js'
export { CollisionEnter, CollisionExit } from './collision/collision-events.js'
export { overlap, raycast, shapeCast } from './collision/queries.js'
export type { OverlapOptions, RaycastOptions, ShapeCastOptions } from './collision/queries.js'
export type { RayHit } from './collision/space.js'
export { defineComponent } from './ecs/definitions.js'
export { defineEvent, defineResource, not } from './ecs/definitions.js'
export type {
  Component,
  ComponentEntry,
  ComponentOptions,
  Definition,
  EntityContext,
  EventType,
  Resource,
  Without,
} from './ecs/definitions.js'
export type { Entity } from './ecs/entities.js'
export type { HeardEvent } from './ecs/events.js'
export { color, entityRef, f32, i32, object, oneOf, quat, target, vec2, vec3 } from './ecs/fields.js'
export type {
  ColorLike,
  EntityHolder,
  Field,
  Quat,
  QuatLike,
  Target,
  Vec2,
  Vec2Like,
  Vec3,
  Vec3Like,
} from './ecs/fields.js'
export type { Query, QueryTerm } from './ecs/query.js'
export type { Columns, Given, Schema, Values } from './ecs/schema.js'
export { defineService } from './ecs/services.js'
export type { Service, ServiceOptions } from './ecs/services.js'
export { PlaysetError } from './errors/playset-error.js'
export { arrows, axis, directions, dpad, leftStick, rightStick, wasd } from './input/bindings.js'
export type { Actions, Binding, Directions } from './input/bindings.js'
export type { Input, InputValue, Pointer } from './input/input.js'
export { AmbientLight, DirectionalLight } from './light/lights.js'
export type { Phase, System, SystemOptions, Tick } from './loop/schedule.js'
export { Md2Character } from './md2/md2-character.js'
export type { Md2ClipOptions } from './md2/md2-clip-source.js'
export { MeshRenderer } from './mesh/mesh-renderer.js'
export { Lifetime } from './scene/lifetime.js'
export { Presentation } from './scene/presentation.js'
export { Transform } from './scene/transform.js'
export type { SpriteClipOptions } from './sprite/sprite-clip-source.js'
export { Sprite, type SpriteGrid } from './sprite/sprite.js'
export type { Read, World, WorldOptions } from './world/world-api.js'
export { createWorld } from './world/world.js'
export * from './exports/tilemap.js'
export * from './exports/tile-grid.js'
export * from './exports/camera.js'
export * from './exports/sound.js'
export * from './exports/touch.js'
