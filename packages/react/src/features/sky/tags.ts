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
