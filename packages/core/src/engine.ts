// All of `playset/core` that is no feature. Built-in features import the engine from here, and so use only what a game can.

export { checkOption } from './base/errors/check-option.js'
export { isDevelopment } from './base/errors/development.js'
export type { ErrorCode } from './base/errors/error-code.js'
export { listNames } from './base/errors/list-names.js'
export { nearestName } from './base/errors/nearest-name.js'
export { messageOf, PlaysetError, type ErrorDetails } from './base/errors/playset-error.js'
export { excerpt, fileError } from './base/files/file-error.js'
export { IMAGE_EXTENSIONS } from './base/files/image-size.js'
export { baseName, extensionOf, resolvePath } from './base/files/paths.js'
export type { Read } from './base/files/read.js'
export { distinctNames } from './base/distinct-names.js'
export { grown } from './base/grown.js'
export { IndexSet } from './base/index-set.js'
export { atan2 } from './base/math/atan2.js'
export { applyParent, determinant, MATRIX_SIZE } from './base/math/matrix.js'
export { composeMatrix, decomposeMatrix, invertMatrix, POSE_SIZE } from './base/math/matrix.js'
export { multiplyQuaternion, normalizeQuaternion, slerpQuaternion } from './base/math/quaternion.js'
export { sineAndCosine } from './base/math/sine-cosine.js'
export { acosh, asinh, atanh, cosh, sinh, tanh } from './base/math/hyperbolic.js'
export { acos, asin, atan } from './base/math/inverse-trigonometry.js'
export { cbrt, exp, expm1, hypot, log, log10, log1p, log2, pow } from './base/math/powers.js'
export { angleDifference } from './base/math/steps.js'
export { tan } from './base/math/tangent.js'
export { cos, sin } from './base/math/trigonometry.js'
export { SharedCache, type Cached, type Shared } from './base/shared-cache.js'

export { afterLoads } from './kernel/assets/after-loads.js'
export {
  bytesAsset,
  defineAsset,
  type Asset,
  type AssetType,
  type LoadContext,
  type LoadOptions,
} from './kernel/assets/asset-type.js'
export type { AssetStatus } from './kernel/assets/assets.js'
export { loadError } from './kernel/assets/read.js'
export type { Changes, ChangeVisitor } from './kernel/ecs/changes.js'
export type { ComponentStore } from './kernel/ecs/component-store.js'
export {
  defineComponent,
  defineEvent,
  defineResource,
  not,
  type Component,
  type ComponentEntry,
  type ComponentOptions,
  type Definition,
  type EntityContext,
  type EventType,
  type FieldHint,
  type ListenerProps,
  type Resource,
  type ResourceOptions,
  type SaveOptions,
  type Without,
} from './kernel/ecs/definitions.js'
export { byAge, type Entity } from './kernel/ecs/entities.js'
export { entityRef, target } from './kernel/ecs/entity-fields.js'
export type { EmitOptions, HeardEvent } from './kernel/ecs/events.js'
export { axisOf, checkValues, fieldAxisOf, isEntityHolder } from './kernel/ecs/field-values.js'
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
  type FieldRule,
  type Immutable,
  type Point,
  type Quat,
  type QuatLike,
  type Target,
  type Vec2,
  type Vec2Like,
  type Vec3,
  type Vec3Like,
} from './kernel/ecs/fields.js'
export type { Query, QueryTerm } from './kernel/ecs/query.js'
export type { Columns, Given, NoFields, Schema, Values } from './kernel/ecs/schema.js'
export { defineService, type RestoreContext, type Service, type ServiceOptions } from './kernel/ecs/services.js'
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
} from './kernel/input/bindings.js'
export { getInputChannel, type InputChannel } from './kernel/input/input-channel.js'
export type { Input, InputValue, Pointer } from './kernel/input/input.js'
export type {
  ControlSample,
  InputSource,
  PointerPick,
  PointerSample,
  CameraPlace,
  ScreenRect,
  ScreenSample,
  TickInput,
} from './kernel/input/tick-input.js'
export { TICK_TOLERANCE } from './kernel/loop/tick-tolerance.js'
export { repeatCount, ticksIn } from './kernel/loop/timing.js'
export type { Phase, System, SystemEntry, SystemOptions, Tick } from './kernel/loop/schedule.js'
export { directionTo, distanceTo, headingTo, type Place, type PlaneOptions } from './kernel/scene/between.js'
export { moveTowards, turnTowards } from './kernel/scene/towards.js'
export { Extents, type Extent } from './kernel/scene/extents.js'
export { quaternionFromEuler } from './kernel/scene/euler.js'
export { Freeze } from './kernel/scene/freeze.js'
export { Presentation } from './kernel/scene/presentation.js'
export { resolvePoint } from './kernel/scene/resolve-point.js'
export { ONLY_POSITION, Transform } from './kernel/scene/transform.js'
export {
  cross,
  dot,
  inverseTurn,
  lengthOf,
  minus,
  NO_TURN,
  plus,
  rotated,
  scaled,
  turnAbout,
  turnBetween,
  turnProduct,
  unit,
  unitTurn,
  quaternionAt,
  vectorAt,
} from './kernel/scene/vectors.js'
export { findDefinition } from './kernel/world/find-definition.js'
export type { ObserverOptions, WorldObserver } from './kernel/world/observers.js'
export type { RestoreReport } from './kernel/world/restore-report.js'
export type { World, WorldOptions } from './kernel/world/world-api.js'
export type { EntityIndices, EntityPoses, EntityTree, WorldEngine } from './kernel/world/world-engine.js'

export type { Animations, ClipVariant } from './services/clips/animations.js'
export { Animator, Playback } from './services/clips/animator.js'
export type { BlendPoints } from './services/clips/blend-space.js'
export type { ClipEvents } from './services/clips/clip-events.js'
export type { ClipRequest, ClipSource } from './services/clips/clip-source.js'
export { startingTime, timeInClip, type Clip, type ClipSample, type ClipSet } from './services/clips/clips.js'
export { AnimationFinish, ClipEvent } from './services/clips/events.js'
export { getClips } from './services/clips/get-clips.js'
export { withClips } from './services/clips/with-clips.js'
export { getFile, withFile, type HasFile } from './services/files/with-file.js'
export { Drag, DragEnd, Draggable, DragStart } from './services/pointing/drag-events.js'
export { Click, Clickable, PointerEnter, PointerLeave } from './services/pointing/pointer-events.js'
export { DEFAULT_LAYER, fromViewport, isInViewport, toViewport, WHOLE_PICTURE } from './services/pointing/viewports.js'
export { readScreenSample } from './services/pointing/screen-sample.js'
export type { Divergence } from './services/replays/divergence.js'
export { record, type Recording, type RecordOptions } from './services/replays/record.js'
export { replay, type ReplayOptions, type ReplayPlayback } from './services/replays/replay.js'
export { getTickInput, type WholeTickInput } from './services/replays/tick-input.js'
export {
  getHistory,
  keepHistory,
  type HistoryOptions,
  type KeptHistory,
  type WorldHistory,
} from './services/rewind/history.js'
export { savedRows, type SavedRows } from './services/saves/lent-rows.js'
export { dataToText, textToData } from './services/saves/tagged-json.js'
export { isSaved } from './services/saves/unsaved.js'
