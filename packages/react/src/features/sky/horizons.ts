import type { Color } from 'three'
import type { View } from '../../engine.js'

/** The colour at eye level of each view that has a sky, which its fog takes. */
export const horizons = /* @__PURE__ */ new WeakMap<View, Color>()
