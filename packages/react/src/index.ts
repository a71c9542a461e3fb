'use client'

export {
  AnimationFinish,
  applyImpulse,
  applyTorqueImpulse,
  arrows,
  axis,
  clipsOf,
  CollisionEnter,
  CollisionExit,
  color,
  createWorld,
  defineEvent,
  defineResource,
  defineService,
  directions,
  dpad,
  entityRef,
  f32,
  i32,
  leftStick,
  not,
  object,
  oneOf,
  overlap,
  PlaysetError,
  quat,
  raycast,
  rightStick,
  shapeCast,
  target,
  vec2,
  vec3,
  wasd,
} from '#core'
export type {
  Actions,
  AssetStatus,
  Binding,
  ColorLike,
  Columns,
  Component,
  ComponentEntry,
  ComponentOptions,
  Definition,
  Directions,
  EntityContext,
  EntityHolder,
  EventType,
  Field,
  FreeCameraControls,
  Given,
  HeardEvent,
  Input,
  InputValue,
  Mask,
  Md2ClipOptions,
  OrbitCameraControls,
  OverlapOptions,
  Phase,
  Point,
  Pointer,
  Quat,
  QuatLike,
  Query,
  QueryTerm,
  RaycastOptions,
  RayHit,
  Read,
  Resource,
  Schema,
  Service,
  ServiceOptions,
  ShapeCastOptions,
  SpriteClipOptions,
  SpriteGrid,
  System,
  SystemOptions,
  Target,
  Tick,
  Values,
  Vec2,
  Vec2Like,
  Vec3,
  Vec3Like,
  Without,
  World,
  WorldOptions,
} from '#core'

export {
  AmbientLight,
  Animator,
  Area,
  Camera,
  CharacterBody,
  Collider,
  DirectionalLight,
  FollowCamera,
  FreeCamera,
  KinematicBody,
  Lifetime,
  Md2Character,
  MeshRenderer,
  OrbitCamera,
  Presentation,
  RigidBody,
  Sprite,
  StaticBody,
  Transform,
} from './components.js'
export { Each, type EachProps } from './entity/each.js'
export type { EntityRef } from './entity/entity-handle.js'
export type { EntityTick } from './entity/entity-updates.js'
export { Entity, type EntityProps } from './entity/entity.js'
export { defineComponent, withJsx, type JsxComponent, type TagProps } from './entity/with-jsx.js'
export { Game, type GameProps } from './game/game.js'
export { Stage, type StageProps } from './game/stage.js'
export { useAssets } from './hooks/use-assets.js'
export { useClips } from './hooks/use-clips.js'
export { useComponent, useResource } from './hooks/use-component.js'
export { useEntity } from './hooks/use-entity.js'
export { useEvent } from './hooks/use-event.js'
export { useGroup, useQuery } from './hooks/use-query.js'
export { useRenderLoop } from './hooks/use-render-loop.js'
export { useSystem } from './hooks/use-system.js'
export { useUpdate } from './hooks/use-update.js'
export { useInput, useWorld } from './hooks/use-world.js'
export { Scene, type SceneProps } from './scene/scene.js'
export type { Frame } from './view/frames.js'
export { WorldProvider, type WorldProviderProps } from './world/world-provider.js'
export * from './exports/tilemap.js'
export * from './exports/tile-grid.js'
export * from './exports/camera.js'
export * from './exports/sound.js'
export * from './exports/touch.js'
