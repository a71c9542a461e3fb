'use client'

export {
  AnimationFinish,
  ClipEvent,
  applyImpulse,
  applyTorqueImpulse,
  arrows,
  atan2,
  axis,
  cellAt,
  cellCenter,
  Click,
  getClips,
  getPart,
  JointBreak,
  CollisionEnter,
  CollisionExit,
  color,
  cos,
  createWorld,
  defineEvent,
  defineResource,
  defineService,
  directions,
  dpad,
  entityRef,
  f32,
  findPath,
  Drag,
  DragEnd,
  DragStart,
  Freeze,
  getLevel,
  getLevels,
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
  nearestNavPoint,
  randomNavPoint,
  raycast,
  record,
  replay,
  rightStick,
  cameraAt,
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
  BlendPoints,
  ClipEvents,
  CameraBounds,
  CollisionEnterEvent,
  CollisionEvent,
  JointBreakEvent,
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
  FieldHint,
  FreeCameraControls,
  Given,
  EmitOptions,
  HeardEvent,
  HistoryOptions,
  Immutable,
  Input,
  InputValue,
  KeptHistory,
  LayerCollision,
  MapColliderProps,
  MapCollision,
  MapLevel,
  MapObject,
  MapSpriteProps,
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
  NavPath,
  NavQueryOptions,
  RandomNavPointOptions,
  RaycastOptions,
  RayHit,
  Read,
  Recording,
  RecordOptions,
  ReplayOptions,
  ReplayPlayback,
  Resource,
  ResourceOptions,
  RestoreContext,
  RestoreReport,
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
  SpriteImage,
  System,
  SystemOptions,
  Target,
  ThirdPersonCameraControls,
  Tick,
  TiledProperties,
  TileLegend,
  TileRows,
  Values,
  Vec2,
  Vec2Like,
  Vec3,
  Vec3Like,
  Viewport,
  ViewportLength,
  Without,
  World,
  WorldHistory,
  WorldOptions,
} from '#core'

export { acos, acosh, asin, asinh, atan, atanh, cosh, sinh, tan, tanh } from '#core'
export { cbrt, exp, expm1, hypot, log, log10, log1p, log2, pow } from '#core'
export { angleDifference, directionTo, distanceTo, headingTo, moveTowards, turnTowards } from '#core'
export type { Place, PlaneOptions } from '#core'

export * from './bindings/index.js'

export { Camera2D, Camera, FollowCamera, FreeCamera, OrbitCamera } from './features/cameras/index.js'
export { renderLayerOf } from '#core'
export { RenderLayer, ThirdPersonCamera } from './features/cameras/index.js'
export { Area, CharacterBody, Collider, KinematicBody, RigidBody, StaticBody } from './features/collision/index.js'
export { Joint, Ragdoll, RagdollLimb, Vehicle, Wheel } from './features/collision/index.js'
export { Label, type LabelProps } from './features/labels/index.js'
export { CameraFade, CameraFlash, CameraShake, EffectSettings, fadeIn, fadeOut } from './features/effects/index.js'
export { flashCamera, getFade, sceneTransition, shakeCamera } from './features/effects/index.js'
export type { CameraFadeProps, FadeOptions, FadeOutOptions, FadeStatus } from './features/effects/index.js'
export type { FlashOptions, ShakeOptions, TransitionOptions } from './features/effects/index.js'
export { Lifetime } from './features/lifetime/index.js'
export { AmbientLight, DirectionalLight, Lighting2D, PointLight, SpotLight } from './features/lights/index.js'
export { ContactShadow, ToneMapping } from './features/lights/index.js'
export { defineMaterial, Material, type MaterialOptions } from './features/materials/index.js'
export { Md2Character } from './features/md2/index.js'
export { getModelNodes, spawnModelNodes, type ModelNode, type ModelPiece, type NodePose } from '#core'
export { getVariants, type NodeCamera, type NodeLight } from '#core'
export { ModelCamera, ModelLights, type ModelCameraProps, type ModelLightsProps } from './features/model-scene/index.js'
export { useVariants } from './features/meshes/index.js'
export { ModelNodes, useModelNodes, type ModelNodesProps } from './features/meshes/index.js'
export { Lod, MeshRenderer, Part, type LodLevel, type PartProps } from './features/meshes/index.js'
export { NavAgent, NavLink } from './features/navigation/index.js'
export { emitParticles, Particles } from './features/particles/index.js'
export { Rewind, type RewindProps, useHistory } from './features/rewind/index.js'
export { FootIk, LookAt, RootMotion, TwoBoneIk } from './features/rigging/index.js'
export { Scene, type SceneProps, type SceneTransition } from './features/scenes/index.js'
export { Fog, Skybox } from './features/sky/index.js'
export { SoundBus, type SoundBusProps, playSound, Sound } from './features/sound/index.js'
export { Shape, Trail } from './features/shapes/index.js'
export { Sprite } from './features/sprites/index.js'
export { Text, type TextProps } from './features/text/index.js'
export { TileMap, type TileMapProps, useLevel, useLevels, useMap } from './features/tile-maps/index.js'
export {
  TouchButton,
  type TouchButtonProps,
  type TouchControlProps,
  TouchStick,
  type TouchStickProps,
} from './features/touch/index.js'
export { Tween, type TweenProps } from './features/tweens/index.js'
export { ease, playSequence, SequenceFinish, skipToEnd, Step, tween, TweenFinish } from '#core'
export type { Ease, SequenceOptions, TweenOptions, TweenValues } from '#core'

export type { AttributeType } from './hosts/element/attributes.js'
export { defineElement, type ElementOptions } from './hosts/element/define-element.js'
export type { EmbedHandle } from './hosts/embed/embed-handle.js'
export type { EmbedOptions } from './hosts/embed/embed-options.js'
export { Embed, type EmbedProps } from './hosts/embed/embed.js'
export { Hotspot, type HotspotProps } from './hosts/embed/hotspot.js'
export type {
  CameraChange,
  CameraOrbit,
  SurfacePoint,
  HotspotPlace,
  ViewerMethods,
  ViewerOptions,
  ViewerVector,
} from './hosts/viewer/viewer-api.js'
export { Game, type GameProps } from './hosts/game/game.js'
export { Stage, type StageProps } from './hosts/game/stage.js'
