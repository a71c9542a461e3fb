// Draws the sky and fog. The sky is one full-screen triangle behind everything, whose shader reads a gradient, a panorama
// or six faces. `SkyLight` prefilters the same sky into the scene's environment map. Fog is three.js's own, in the colour
// of the sky's horizon unless it is given one.

import * as core from '#core'
import { withDrawer, withOwnEntity } from '../../engine.js'
import { FogDrawer } from './fog-drawer.js'
import { SkyDrawer } from './sky-drawer.js'

/** The background, and the light that comes from it: six `faces`, one panorama in `src`, or with neither a clear day. */
export const Skybox = /* @__PURE__ */ withOwnEntity(
  /* @__PURE__ */ withDrawer(core.Skybox, (view) => new SkyDrawer(view)),
)

/** Fades meshes and characters with distance, by default into the colour of the sky's horizon. */
export const Fog = /* @__PURE__ */ withOwnEntity(/* @__PURE__ */ withDrawer(core.Fog, (view) => new FogDrawer(view)))
