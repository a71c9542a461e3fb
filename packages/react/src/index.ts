'use client'

export {
  AnimationFinish,
  applyImpulse,
  applyTorqueImpulse,
  arrows,
  atan2,
  axis,
  cellAt,
  cellCenter,
  Click,
  getClips,
  CollisionEnter,
  CollisionExit,
  color,
  cos,
  defineEvent,
  defineResource,
  defineService,
  directions,
  dpad,
  entityRef,
  f32,
  Freeze,
  getMap,
  getMapBounds,
  getMapObjects,
  getTile,
  getHistory,
  i32,
  keepHistory,
  leftStick,
  not,
  object,
  oneOf,
  onSound,
  overlap,
  PlaysetError,
  PointerEnter,
  PointerLeave,
  quat,
  raycast,
  record,
  replay,
  rightStick,
  screenRay,
  screenToWorld,
  setTile,
  shapeCast,
  sin,
  SoundFinish,
  target,
  vec2,
  vec3,
  wasd,
  worldToScreen,
} from '#core'
export type {
  Actions,
  AssetStatus,
  Binding,
  CameraBounds,
  CollisionEvent,
  ColorLike,
  Columns,
  Component,
  ComponentEntry,
  ComponentOptions,
  Definition,
  Directions,
  Divergence,
  EmitParticlesOptions,
  EntityContext,
  EntityHolder,
  ErrorCode,
  EventType,
  Field,
  FreeCameraControls,
  Given,
  HeardEvent,
  HistoryOptions,
  Immutable,
  Input,
  InputValue,
  KeptHistory,
  LayerCollision,
  MapColliderProps,
  MapCollision,
  MapObject,
  MapTile,
  Mask,
  Md2ClipOptions,
  Md2Clips,
  OrbitCameraControls,
  OverlapOptions,
  Phase,
  PlayedSound,
  PlaySoundOptions,
  Point,
  Pointer,
  Quat,
  QuatLike,
  Query,
  QueryTerm,
  RaycastOptions,
  RayHit,
  Read,
  Recording,
  RecordOptions,
  ReplayOptions,
  ReplayPlayback,
  Resource,
  SaveOptions,
  Schema,
  ScreenOptions,
  ScreenPoint,
  ScreenRay,
  ScreenToWorldOptions,
  Service,
  ServiceOptions,
  ShapeCastOptions,
  SpriteClipOptions,
  SpriteClips,
  SpriteGrid,
  System,
  SystemOptions,
  Target,
  Tick,
  TiledProperties,
  Values,
  Vec2,
  Vec2Like,
  Vec3,
  Vec3Like,
  Without,
  World,
  WorldHistory,
  WorldOptions,
} from '#core'

export { Camera2D } from './camera/camera-2d.js'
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
export type { AttributeType } from './element/attributes.js'
export { defineElement, type ElementOptions } from './element/define-element.js'
export { Embed, type EmbedProps } from './embed/embed.js'
export { Each, type EachProps } from './entity/each.js'
export type { EntityRef } from './entity/entity-handle.js'
export type { EntityTick } from './entity/entity-updates.js'
export { Entity, type EntityProps } from './entity/entity.js'
export { defineComponent, withJsx, type JsxComponent, type TagProps } from './entity/with-jsx.js'
export { Game, type GameProps } from './game/game.js'
export { Stage, type StageProps } from './game/stage.js'
export { Part, type PartProps } from './gltf/part.js'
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
export { Label, type LabelProps } from './label/label.js'
export { PointLight, SpotLight } from './light/lamp-tags.js'
export { defineMaterial, Material } from './material/material.js'
export { NavAgent } from './nav/nav-agent.js'
export { emitParticles } from './particles/emit-particles.js'
export { Particles } from './particles/particles.js'
export { Clickable } from './pick/clickable.js'
export type { EntityPointerEvent, PointerHandlers } from './pick/pointer-handlers.js'
export { Rewind, type RewindProps } from './rewind/rewind.js'
export { useHistory } from './rewind/use-history.js'
export type { Saves } from './save/save-slots.js'
export { createWorld, Saving } from './save/saving.js'
export type { SaveSlot } from './save/slot-storage.js'
export { useSaves } from './save/use-saves.js'
export { Scene, type SceneProps } from './scene/scene.js'
export { Fog, Skybox } from './sky/tags.js'
export { SoundBus, type SoundBusProps } from './sound/buses.js'
export { playSound } from './sound/play-sound.js'
export { Sound } from './sound/sound.js'
export { TileMap, type TileMapProps } from './tilemap/tile-map.js'
export { useMap } from './tilemap/use-map.js'
export { TouchButton, type TouchButtonProps } from './touch/touch-button.js'
export type { TouchControlProps } from './touch/touch-control.js'
export { TouchStick, type TouchStickProps } from './touch/touch-stick.js'
export type { Frame } from './view/frames.js'
export { WorldProvider, type WorldProviderProps } from './world/world-provider.js'
