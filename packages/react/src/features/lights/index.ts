// Draws lights and their shadows. Each kind of light has a `LightDrawer`, which lends three.js lights from fixed pools to
// the entities that matter most, so that lights come and go without compiling shaders. Hosts start `daylight.ts` in every
// view, for the default sun and ambient light. Point and spot lights are bundled only where they are imported.

import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { createDaylight } from './daylight.js'
import { PointLightDrawer, SpotLightDrawer } from './local-lights.js'

/** Light from far away, like the sun's. At `intensity` 1, a surface that faces it shows its full colour. */
export const DirectionalLight = /* @__PURE__ */ withDrawer(core.DirectionalLight, createDaylight)

/** Light that reaches every surface alike. It replaces the default ambient light of 0.15. */
export const AmbientLight = /* @__PURE__ */ withDrawer(core.AmbientLight, createDaylight)

/** Light in all directions from its entity. At `intensity` 1, a surface that faces it 2 units away shows its full colour. */
export const PointLight = /* @__PURE__ */ withDrawer(core.PointLight, (view) => new PointLightDrawer(view))

/** A cone of light from its entity: straight down, along `direction` or at a `target`. It is as bright as a `PointLight`. */
export const SpotLight = /* @__PURE__ */ withDrawer(core.SpotLight, (view) => new SpotLightDrawer(view))
