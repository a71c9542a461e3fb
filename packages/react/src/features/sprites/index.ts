// Draws sprites. All of a view's sprites are sorted into one painting order (`FlatQueue`) and kept in that order in two
// instance buffers (`SpriteBatches`). The order is cut into draw calls (`SpriteRun`) only where something else comes between
// or a ninth image is needed. Every frame of every image is in one table, so animating a sprite writes one number.
// Poses are uploaded once a tick and blended in the vertex shader, so a frame between two ticks only sets a uniform,
// unless motion changes the order.
// What few sprites use, such as a size, is in a texture (`SpriteExtras`), and the shader has only the parts that a draw
// call needs. `SpriteStyling` applies a `Material`, and the game's own GLSL from `defineMaterial`.

import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { SpriteDrawer } from './sprite-drawer.js'

/**
 * A picture on its entity's XY plane, one unit per pixel, played by its `Animator`.
 *
 * With no `clip` and no `frame`, the first clip plays. Frames change on ticks, and the `Animator`'s `fade` does
 * nothing. A tag's direction and repeats are part of its clip, and `loop` says whether the whole plays again. A name
 * that recurs in a sheet gets a number: `walk`, `walk_2`. A sheet with no clips has one named `all`, which plays
 * unasked only if the sheet gives durations, so an atlas of still pictures stays on its first. A `grid`
 * with no `clips` has `all` too, at 10 frames a second. Where only the image can tell how many frames that is, no tick runs
 * from when `all` is first named until the image's size has been read, in Node as in a browser.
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
 * A normal map counts as an image. Sprites with another shader, or whose `blending` is `'multiply'` or `'screen'`, start a
 * draw call too. Sizes, tiling, flashes, lights and `'additive'` do not.
 *
 * A `Material` beside it applies to it, unless the entity also has a mesh or character:
 *
 * - `color` and `opacity` multiply its own, and `emissive`, `emissiveIntensity` and `emissiveMap` add a glow.
 * - `map` takes the place of its image, and is cut in the same way. `repeat` tiles the frame so many times.
 * - `normalMap` and `normalScale` are for `Lighting2D`, and `type="unlit"` keeps that off it.
 * - `side` hides its front or back, and `smooth={false}` keeps it crisp. It is always `transparent`, and has no shadows.
 * - `roughness`, `metalness` and `roughnessMap` are reported, as is asking for light in a game with no `Lighting2D`.
 *
 * The `vertex` and `fragment` code of `defineMaterial` runs on it as on a mesh. `uv` goes from (0, 0) at the bottom left of
 * its `size` to (1, 1), and `position` is in pixels from its anchor. Both can also read `vec2 spriteSize`, in pixels, and
 * `fragment` can call `vec4 spriteColor(vec2 uv)` for the tinted colour elsewhere, which is clear outside the sprite.
 *
 * A `frame` or `grid` is checked against the decoded image, so only in a browser. An image over the device's largest
 * texture is reported too: many phones take none over 4,096 pixels a side. Separate `images` have to fit into one
 * such texture together.
 */
export const Sprite = /* @__PURE__ */ withDrawer(core.Sprite, (view) => new SpriteDrawer(view))
