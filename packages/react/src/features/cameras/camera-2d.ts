import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { createLens } from './lens.js'

/**
 * An orthographic lens centred on its entity: `height` units tall (by default one per CSS pixel) divided by `zoom`.
 * `pixelPerfect` keeps pixel art crisp. Of all cameras, the highest `priority` draws, then the newest.
 */
export const Camera2D = /* @__PURE__ */ withDrawer(core.Camera2D, createLens)
