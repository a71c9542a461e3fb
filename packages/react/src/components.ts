// The built-in components as JSX tags. Each is separate, so that one which a game does not use costs it no bytes.

import * as core from '#core'
import { FollowCameraController } from './camera/follow-camera.js'
import { FreeCameraController } from './camera/free-camera.js'
import { lensOf } from './camera/lens.js'
import { OrbitCameraController } from './camera/orbit-camera.js'
import { withJsx } from './entity/with-jsx.js'
import { startDaylight } from './light/daylight.js'
import { Md2Drawer } from './md2/md2-drawer.js'
import { MeshDrawer } from './mesh/mesh-drawer.js'
import { SpriteDrawer } from './sprite/sprite-drawer.js'
import { withDrawer } from './view/drawer.js'

/**
 * Where an entity is, relative to its parent. Every entity has one. `rotation` (XYZ Euler radians) and `quaternion` are
 * two forms of one value, and the last written wins. Y is up, models face +Z and cameras look down -Z.
 */
export const Transform = /* @__PURE__ */ withJsx(core.Transform)

/** Destroys its entity when `seconds` (default 1) has counted down to zero. */
export const Lifetime = /* @__PURE__ */ withJsx(core.Lifetime)

/** Makes an entity and its descendants presentation-only. It counts only when the entity is made with it. */
export const Presentation = /* @__PURE__ */ withJsx(core.Presentation)

/** Draws a built-in shape or a model. Entities with the same one share a draw call, whatever their colours. */
export const MeshRenderer = /* @__PURE__ */ withDrawer(core.MeshRenderer, (view) => new MeshDrawer(view))

/** Light from far away, like the sun's. At `intensity` 1, a surface that faces it shows its full colour. */
export const DirectionalLight = /* @__PURE__ */ withDrawer(core.DirectionalLight, startDaylight)

/** Light that reaches every surface alike. It replaces the default ambient light of 0.15. */
export const AmbientLight = /* @__PURE__ */ withDrawer(core.AmbientLight, startDaylight)

/** A perspective lens that looks down its entity's -Z. Of several, the highest `priority` draws, then the newest. */
export const Camera = /* @__PURE__ */ withDrawer(core.Camera, lensOf)

/** Flies its entity's camera: WASD, Space up, Shift down, Up and Down pitch, and the mouse looks. */
export const FreeCamera = /* @__PURE__ */ withDrawer(core.FreeCamera, (view) => new FreeCameraController(view))

/** Keeps its entity's camera at `offset` from a `target`, looking at it, and `damping` seconds behind. */
export const FollowCamera = /* @__PURE__ */ withDrawer(core.FollowCamera, (view) => new FollowCameraController(view))

/** Turns its entity's camera round a `target` or a `center`: a drag or the arrows turn, the wheel or a pinch zooms. */
export const OrbitCamera = /* @__PURE__ */ withDrawer(core.OrbitCamera, (view) => new OrbitCameraController(view))

/** Plays the clips of what its entity draws, looping by default. Time passes in ticks, so game logic can depend on it. */
export const Animator = /* @__PURE__ */ withJsx(core.Animator)

/** A Quake 2 model, played by its `Animator`. All characters with one model and skin are one draw call. */
export const Md2Character = /* @__PURE__ */ withDrawer(core.Md2Character, (view) => new Md2Drawer(view))

/** A picture on its entity's XY plane, one unit per pixel, played by its `Animator`. Batches form by themselves. */
export const Sprite = /* @__PURE__ */ withDrawer(core.Sprite, (view) => new SpriteDrawer(view))

/** A shape, scaled with its entity. The nearest body, on the entity or an ancestor, says what it is; by default static. */
export const Collider = /* @__PURE__ */ withJsx(core.Collider)

/** Blocks, and never meets another static body. It is what a collider with no body is. */
export const StaticBody = /* @__PURE__ */ withJsx(core.StaticBody)

/** Notices what overlaps it, and blocks nothing. */
export const Area = /* @__PURE__ */ withJsx(core.Area)

/** Is moved by its Transform, and carries and pushes what it meets. */
export const KinematicBody = /* @__PURE__ */ withJsx(core.KinematicBody)

/** Moves by its `velocity` in the physics phase, and slides along what blocks it. */
export const CharacterBody = /* @__PURE__ */ withJsx(core.CharacterBody)

/** Is moved by gravity and by what it hits. 3D only. Writing its Transform moves it. */
export const RigidBody = /* @__PURE__ */ withJsx(core.RigidBody)
