// Draws sprites. All of a view's sprites are sorted into one painting order (`FlatQueue`) and kept in that order in two
// instance buffers (`SpriteBatches`). The order is cut into draw calls (`SpriteRun`) only where something else comes between
// or a ninth image is needed. Every frame of every image is in one table, so animating a sprite writes one number.
// Poses are uploaded once a tick and blended in the vertex shader, so a frame between two ticks only sets a uniform,
// unless motion changes the order.

import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { SpriteDrawer } from './sprite-drawer.js'

/**
 * A picture on its entity's XY plane, one unit per pixel, played by its `Animator`.
 *
 * With no `clip` and no `frame`, the first clip plays. Frames change on ticks, and the `Animator`'s `fade` does
 * nothing. A tag's direction and repeats are part of its clip, and `loop` says whether the whole plays again. A name
 * that recurs in a sheet gets a number: `walk`, `walk_2`. A sheet with no clips has one named `all`, which plays
 * unasked only if the sheet gives durations, so an atlas of still pictures stays on its first.
 *
 * Sprites, text, shapes, tile layers and see-through meshes are painted back to front:
 *
 * 1. By depth, the furthest from the camera first. With a `Camera2D`, a higher z is in front.
 * 2. At equal depth, tile layers come first, then plain sprites, then those with `sortY` from the highest y down.
 * 3. Otherwise a newer entity is in front, so JSX paints in the order it is written.
 *
 * Sprites that are next to each other in this order share a draw call, across up to 8 images. Only a ninth image, or
 * something else between them, starts another. In 3D, solid things hide the sprites behind them.
 *
 * A `frame` or `grid` is checked against the decoded image, so only in a browser. An image over the device's largest
 * texture is reported too: many phones take none over 4,096 pixels a side.
 */
export const Sprite = /* @__PURE__ */ withDrawer(core.Sprite, (view) => new SpriteDrawer(view))
