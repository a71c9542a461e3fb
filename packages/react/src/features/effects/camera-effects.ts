import { CameraEffects } from '#core/features/effects/fades.js'
import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { EffectsDrawer } from './effects-drawer.js'

/** No entity has this component. A world that uses it starts the drawer of effects in each of its views. */
const ShownEffects = /* @__PURE__ */ withDrawer(CameraEffects, (view) => new EffectsDrawer(view))

/** Has a world's views show its effects from now on. */
export function showEffects(world: core.World): void {
  if (!world.disposed) world.use(ShownEffects)
}

/**
 * Shakes the picture, through any camera and controller. It moves no entity, and the pointer and `screenToWorld` go by the
 * steady picture. It runs in real time, so it goes on in a `Freeze`, and is neither saved nor shown again by a rewind.
 * Of several at once, the strongest shows. With reduced motion, none does. A bad option reaches `onError` once, as
 * `INVALID_EFFECT`, and takes its default.
 */
export function shakeCamera(world: core.World, options?: core.ShakeOptions): void {
  showEffects(world)
  core.shakeCamera(world, options)
}

/**
 * Covers the picture with a colour that fades away. It is timed and checked as `shakeCamera` is. Of several at once, the
 * strongest shows. With reduced motion it is a faint tint.
 */
export function flashCamera(world: core.World, options?: core.FlashOptions): void {
  showEffects(world)
  core.flashCamera(world, options)
}

/**
 * Covers the picture with a colour, which stays until `fadeIn` or a scene's transition. The HUD stays in front of it.
 *
 * A fade is timed by ticks, so it goes on in a `Freeze` and waits in a pause. Saves and rewinds hold it, though hashes do
 * not. It starts from wherever the last one has come to. While one with the same goal is under way or has arrived, a call
 * starts no other and emits no event twice, so a system may call it in every tick.
 * Bad options are treated as by `shakeCamera`.
 */
export function fadeOut(world: core.World, options?: core.FadeOutOptions): void {
  showEffects(world)
  core.fadeOut(world, options)
}

/**
 * Uncovers the picture, timed as `fadeOut` is. Where nothing covers it, it starts from the full colour, as for the opening
 * of a game. With no `camera`, it also ends the fades of single cameras.
 */
export function fadeIn(world: core.World, options?: core.FadeOptions): void {
  showEffects(world)
  core.fadeIn(world, options)
}
