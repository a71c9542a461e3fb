// Draws the sky and fog. The sky is one full-screen triangle behind everything, whose shader reads a gradient, a panorama
// or six faces. `SkyLight` prefilters the same sky into the scene's environment map. Fog is three.js's own, in the colour
// of the sky's horizon unless it is given one.

import * as core from '#core'
import { withDrawer, withOwnEntity } from '../../engine.js'
import { FogDrawer } from './fog-drawer.js'
import { createSkyDrawer } from './sky-drawer.js'

/**
 * The background, and the light that comes from it: six `faces`, one panorama in `src`, or with neither a clear day. It
 * makes an entity of its own where none encloses it. Of several, the newest that is not hidden counts.
 *
 * - The light is `scene.environment`: PBR materials reflect it, and Phong ones take it as ambient light. It has 128
 *   pixels a face, or 256 for files that have as many. It is worked out again only when the files or the three colours
 *   change, so a moving sun costs nothing.
 * - The host's `scene.background` is painted over, never changed. Its environment comes back when the sky goes.
 * - An orthographic camera sees the sky as a 60° lens would.
 * - Ticks run while its files load, and the sky before it stays meanwhile. A file that fails reaches `onError`, and the
 *   sky with no file shows.
 * - A `.hdr` may have 8192 pixels a side and 8192 × 4096 in all. Other images may have 16,384 a side and 8192 × 8192 in
 *   all. One that is over the device's largest texture is scaled down.
 * - On a GPU that cannot draw to float textures, the sky's light and its `blur` stop at white.
 */
export const Skybox = /* @__PURE__ */ withOwnEntity(/* @__PURE__ */ withDrawer(core.Skybox, createSkyDrawer))

/**
 * Fades meshes, characters and 3D particles with distance, by default into the colour of the sky's horizon. It does not
 * cover sprites, tiles or the sky. It makes an entity of its own where none encloses it. Of several, the newest that is
 * not hidden counts.
 */
export const Fog = /* @__PURE__ */ withOwnEntity(/* @__PURE__ */ withDrawer(core.Fog, (view) => new FogDrawer(view)))
