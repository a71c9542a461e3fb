import { defineComponent } from '../../engine.js'

/** A soft shadow on an unseen floor under all the meshes and characters, darkest where they touch it. */
export const ContactShadow = /* @__PURE__ */ defineComponent(
  'playset/ContactShadow',
  {
    /** How dark it is. 0 switches it off. */
    intensity: 1,
    /** From 0, a sharp outline as under a lamp, to 1, a blur as under a cloudy sky. */
    softness: 1,
  },
  { hints: { intensity: { min: 0, max: 2, step: 0.01 }, softness: { min: 0, max: 1, step: 0.01 } } },
)
