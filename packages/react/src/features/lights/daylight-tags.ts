import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { createDaylight } from './daylight.js'

/** Light from far away, like the sun's. At `intensity` 1, a surface that faces it shows its full colour. */
export const DirectionalLight = /* @__PURE__ */ withDrawer(core.DirectionalLight, createDaylight)

/** Light that reaches every surface alike. It replaces the default ambient light of 0.15. */
export const AmbientLight = /* @__PURE__ */ withDrawer(core.AmbientLight, createDaylight)
