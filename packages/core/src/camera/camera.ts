import { defineComponent } from '../ecs/definitions.js'

/** A perspective lens that looks down its entity's -Z. Of several, the highest `priority` draws, then the newest. */
export const Camera = /* @__PURE__ */ defineComponent(
  'playset/Camera',
  {
    /** The vertical field of view, in degrees. */
    fov: 60,
    near: 0.1,
    far: 1000,
    priority: 0,
  },
  { presentation: true },
)
