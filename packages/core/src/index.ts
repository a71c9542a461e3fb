export { AnimationFinish, Animator } from './animation/animator.js'
export { getClips } from './animation/get-clips.js'
export { Camera2D } from './camera/camera-2d.js'
export { Camera } from './camera/camera.js'
export { FollowCamera, type CameraBounds } from './camera/follow-camera.js'
export { FreeCamera, type FreeCameraControls } from './camera/free-camera.js'
export { OrbitCamera, type OrbitCameraControls } from './camera/orbit-camera.js'
export {
  screenRay,
  screenToWorld,
  worldToScreen,
  type ScreenOptions,
  type ScreenPoint,
  type ScreenRay,
  type ScreenToWorldOptions,
} from './camera/screen.js'
export { applyImpulse, applyTorqueImpulse } from './collision/3d/impulses.js'
export { Area, CharacterBody, KinematicBody, RigidBody, StaticBody } from './collision/bodies.js'
export { Collider, type Mask } from './collision/collider.js'
export { CollisionEnter, CollisionExit, type CollisionEvent } from './collision/collision-events.js'
export {
  overlap,
  raycast,
  shapeCast,
  type OverlapOptions,
  type RaycastOptions,
  type ShapeCastOptions,
} from './collision/queries.js'
export type { RayHit } from './collision/space.js'
export { defineEvent } from './ecs/define-event.js'
export {
  defineComponent,
  defineResource,
  not,
  type Component,
  type ComponentEntry,
  type ComponentOptions,
  type Definition,
  type EntityContext,
  type EventType,
  type Resource,
  type SaveOptions,
  type Without,
} from './ecs/definitions.js'
export type { Entity } from './ecs/entities.js'
export { entityRef, target } from './ecs/entity-fields.js'
export type { HeardEvent } from './ecs/events.js'
export {
  color,
  f32,
  i32,
  object,
  oneOf,
  quat,
  vec2,
  vec3,
  type ColorLike,
  type EntityHolder,
  type Field,
  type Immutable,
  type Point,
  type Quat,
  type QuatLike,
  type Target,
  type Vec2,
  type Vec2Like,
  type Vec3,
  type Vec3Like,
} from './ecs/fields.js'
export type { Query, QueryTerm } from './ecs/query.js'
export type { Columns, Given, Schema, Values } from './ecs/schema.js'
export { defineService, type Service, type ServiceOptions } from './ecs/services.js'
export type { ErrorCode } from './errors/error-code.js'
export { PlaysetError } from './errors/playset-error.js'
export { Part } from './gltf/part.js'
export {
  arrows,
  axis,
  directions,
  dpad,
  leftStick,
  rightStick,
  wasd,
  type Actions,
  type Binding,
  type Directions,
} from './input/bindings.js'
export type { Input, InputValue, Pointer } from './input/input.js'
export { AmbientLight, DirectionalLight, PointLight, SpotLight } from './light/lights.js'
export type { Phase, System, SystemOptions, Tick } from './loop/schedule.js'
export { Material } from './material/material.js'
export { Md2Character } from './md2/md2-character.js'
export type { Md2ClipOptions, Md2Clips } from './md2/md2-clip-source.js'
export { MeshRenderer } from './mesh/mesh-renderer.js'
export { NavAgent } from './nav/nav-agent.js'
export { emitParticles, type EmitParticlesOptions } from './particles/emit-particles.js'
export { Particles } from './particles/particles.js'
export { Click, Clickable, PointerEnter, PointerLeave } from './pick/pointer-events.js'
export type { Divergence } from './replay/divergence.js'
export { record, type Recording, type RecordOptions } from './replay/record.js'
export { replay, type ReplayOptions, type ReplayPlayback } from './replay/replay.js'
export { getHistory, keepHistory, type HistoryOptions, type KeptHistory, type WorldHistory } from './rewind/history.js'
export { Saving } from './save/saving.js'
export { atan2 } from './scene/atan2.js'
export { Freeze } from './scene/freeze.js'
export { Lifetime } from './scene/lifetime.js'
export { Presentation } from './scene/presentation.js'
export { Transform } from './scene/transform.js'
export { cos, sin } from './scene/trigonometry.js'
export { Fog, Skybox } from './sky/sky.js'
export { playSound, type PlaySoundOptions } from './sound/play-sound.js'
export { onSound, type PlayedSound } from './sound/played-sounds.js'
export { Sound, SoundFinish } from './sound/sound.js'
export type { SpriteClipOptions, SpriteClips } from './sprite/sprite-clip-source.js'
export { Sprite, type SpriteGrid } from './sprite/sprite.js'
export type { TiledProperties } from './tiled/tiled-map.js'
export type { MapColliderProps } from './tilemap/collider-props.js'
export type { MapObject } from './tilemap/map-objects.js'
export {
  cellAt,
  cellCenter,
  getMap,
  getMapBounds,
  getMapObjects,
  getTile,
  setTile,
  type MapTile,
} from './tilemap/tile-access.js'
export { TileMap, type LayerCollision, type MapCollision } from './tilemap/tile-map.js'
export type { Read, World, WorldOptions } from './world/world-api.js'
export { createWorld } from './world/world.js'
