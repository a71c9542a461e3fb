import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { PointLights, SpotLights } from './lamps.js'

/** Light in all directions from its entity. At `intensity` 1, a surface that faces it 2 units away shows its full colour. */
export const PointLight = /* @__PURE__ */ withDrawer(core.PointLight, (view) => new PointLights(view))

/** A cone of light from its entity: straight down, along `direction` or at a `target`. It is as bright as a `PointLight`. */
export const SpotLight = /* @__PURE__ */ withDrawer(core.SpotLight, (view) => new SpotLights(view))
