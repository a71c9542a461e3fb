import { defineComponent } from '../../engine.js'

/** Has the lights of the world fall on sprites and tile maps, which without it show their files' own colours. */
export const Lighting2D = /* @__PURE__ */ defineComponent(
  'playset/Lighting2D',
  {
    /** `false` switches it off, so that sprites and tiles show their own colours. */
    visible: true,
    /**
     * For normal maps: how far lights hang in front of the picture, as a share of their `distance`. Lower lights graze it,
     * and bring out more relief.
     */
    height: 0.25,
  },
  { hints: { height: { min: 0.01, max: 2, step: 0.01 } } },
)
