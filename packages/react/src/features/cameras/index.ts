// Draws through cameras, and moves them. `CameraLayout` decides which cameras draw and gives each a view, whose
// `CameraDrawer` copies it into a three.js camera. The controllers write their camera's Transform once per frame, after the ticks. All but the free
// camera do that through a `Rig`, which eases from wherever the camera was. Only `Obstacles` imports collision, and only
// the third-person camera reaches it.

import * as core from '#core'
import { inMainView, withDrawer } from '../../engine.js'
import { createCameraDrawer } from './camera-drawer.js'
import { FollowCameraController } from './follow-controller.js'
import { FreeCameraController } from './free-controller.js'
import { OrbitCameraController } from './orbit-controller.js'
import { OrbitRig } from './orbit-rig.js'
import { ThirdPersonCameraController } from './third-person-controller.js'
import { createLayerDrawer } from './layer-drawer.js'

/**
 * A perspective camera that looks down its entity's -Z. Of several that fill the picture, the highest `priority`
 * draws, then the newest. With none, the view is from (0, 2, 6) towards the origin. Impossible values reach `onError` as `INVALID_CAMERA`, and the
 * last good ones stay. Under a mirrored parent it looks the mirrored way, and its picture is neither mirrored nor upside
 * down.
 *
 * Up to 16 cameras draw at once, each into a `viewport` or a `texture`, or see-through over the others.
 *
 * - Each culls, sorts, lights and casts shadows for itself, and so costs about as much as the first for what it sees. A
 *   texture is drawn only while something shows it, and keeps its last picture once its camera is gone.
 * - The main camera is the one at the bottom, and of several side by side the highest `priority`, then the oldest.
 *   `useRenderLoop`, fiber's `camera` and `relativeTo: 'camera'` mean that one. `input.vector` can name another `camera`.
 * - While the cameras fill less than a third of the picture, apart from see-through ones that do not see `default`, the
 *   default camera or the host's draws under them.
 * - A sound is heard once, from whichever of the cameras at the bottom it is loudest for.
 * - Keys move every camera that draws and is bound to them. A drag, a pinch and the wheel move the one under the pointer.
 *
 * An entity may have one controller: `FollowCamera`, `OrbitCamera`, `ThirdPersonCamera` or `FreeCamera`. A controller
 * writes the entity's Transform in every drawn frame, also while the game is paused, and starts from the camera's pose,
 * so a swap never jumps.
 *
 * All but `FreeCamera` then swing into place in 0.6 seconds. A camera that is not on screen yet and was
 * given no pose starts in place. Given only a position, it starts there, facing its target. Both work in world space,
 * whatever the camera's parent does. With an impossible value, such as NaN, a negative `damping` or the camera itself
 * as the target, they hold still and `onError` gets `INVALID_CAMERA` once.
 */
export const Camera = /* @__PURE__ */ withDrawer(core.Camera, createCameraDrawer)

/**
 * An orthographic camera centred on its entity: `height` units tall (by default one per CSS pixel) divided by `zoom`.
 * It sees 10,000 units ahead and behind. Turn the entity about z to roll the view. It competes with every `Camera` by
 * `priority`, and takes the place of one on its own entity.
 *
 * `pixelPerfect` keeps pixel art crisp. It takes the whole scale nearest to the one asked for, at least 1, so the view
 * is only about `height` tall. The camera is drawn on the pixel grid, and so is its target or parent, which therefore
 * does not jitter. No Transform is rounded. The canvas loses any part of a device pixel at its right and bottom edges.
 * fiber draws at most 2 pixels per CSS pixel, so for denser screens give `<Game dpr={[1, 4]}>`.
 */
export const Camera2D = /* @__PURE__ */ withDrawer(core.Camera2D, createCameraDrawer)

/**
 * Puts an entity and its descendants on a layer, which only cameras that have it among their `layers` see. A descendant
 * may have a layer of its own. It holds for all that is drawn, lights, sky, fog, particles, labels and three.js children
 * too, and for the pointer. three.js objects outside any entity are on `default`. What a camera does not see casts no
 * shadow in its picture.
 */
export const RenderLayer = /* @__PURE__ */ withDrawer(core.RenderLayer, createLayerDrawer)

/**
 * Flies its entity's camera: WASD, Space up, Shift down, Up and Down pitch, and the mouse looks. It starts from
 * wherever the camera is, and acts only while that camera draws.
 *
 * With a `Camera2D`, WASD or a drag pans, and the wheel, Space and Shift zoom. It then never turns or captures the
 * mouse.
 */
export const FreeCamera = /* @__PURE__ */ withDrawer(
  core.FreeCamera,
  /* @__PURE__ */ inMainView((view) => new FreeCameraController(view)),
)

/**
 * Keeps its entity's camera at `offset` from a `target`, looking at it, and `damping` seconds behind. It follows the
 * interpolated position that is drawn, also while another camera draws. With a `Camera2D` it slides in x and y, and
 * leaves z and the rotation alone.
 *
 * - From more than 60° above or below, it turns after its target less and less, so a top-down view slides and never
 *   spins.
 * - It cuts with its target on a `world.teleport`, a respawn, or a leap in one frame that is longer than the camera's
 *   distance from it, or in 2D than the view's longer side. It eases over to another living target.
 * - `useRenderLoop` runs after it. What you add to the camera's position there lasts one frame, which suits a shake. A
 *   target that you move there is followed one frame late, so move targets in ticks.
 */
export const FollowCamera = /* @__PURE__ */ withDrawer(
  core.FollowCamera,
  /* @__PURE__ */ inMainView((view) => new FollowCameraController(view)),
)

/**
 * Turns its entity's camera round a `target` or a `center`: a drag or the arrows turn, the wheel or a pinch zooms. It
 * acts only while its camera draws, and the wheel needs the game to have the focus.
 *
 * To choose the angle from code, write the camera's position: it orbits on from there, at that distance. With a
 * `Camera2D` it turns as usual, which gives an isometric view from a position such as (10, 10, 10), and zooming also
 * scales that camera's `zoom`.
 */
export const OrbitCamera = /* @__PURE__ */ withDrawer(
  core.OrbitCamera,
  /* @__PURE__ */ inMainView((view) => new OrbitCameraController(view, core.OrbitCamera, OrbitRig)),
)

/**
 * Looks over the shoulder of a `target`, and stays out of walls. The captured mouse, a drag, a finger or the right stick
 * turns it, and the wheel or a pinch zooms. It acts only while its camera draws. A tick moves the target by the view with
 * `input.vector('move', { relativeTo: 'camera' })`, and aims with `screenRay(world, [0, 0])`. A replay keeps both.
 *
 * - It starts behind the target, which faces +Z. To choose the angle from code, write the camera's position.
 * - It comes in at once before a collider, with the whole of its near plane, and eases back out. Moving colliders count
 *   where they are drawn. Beside a wall it gives up its `shoulder` before its `distance`, and under a low roof it ducks.
 * - Pushed within `hideDistance` of the target, as in a corner, it hides that, or the character that it is part of.
 * - It passes areas, debris that is only for show, and the colliders of the target, of the body that the target is part
 *   of, and of their descendants. Other characters stop it only if `mask` names their layer.
 * - A 2D collider has no end across its plane, so on the `xz` plane it is a wall of any height.
 * - While the target does not exist, it turns round where that last was.
 */
export const ThirdPersonCamera = /* @__PURE__ */ withDrawer(
  core.ThirdPersonCamera,
  /* @__PURE__ */ inMainView((view) => new ThirdPersonCameraController(view)),
)
