import { defineComponent, oneOf } from '../../engine.js'

/** How the light on PBR surfaces, which has no upper limit, becomes the colours of a screen. */
export const ToneMapping = /* @__PURE__ */ defineComponent(
  'playset/ToneMapping',
  {
    /**
     * `'neutral'` is Khronos's PBR Neutral, which keeps a material's colour and softens only highlights. `'aces'`, `'agx'`,
     * `'cineon'` and `'reinhard'` are three.js's. `'linear'` cuts off at white, and `'none'` also ignores `exposure`.
     */
    curve: /* @__PURE__ */ oneOf('neutral', 'aces', 'agx', 'cineon', 'reinhard', 'linear', 'none'),
    /** Multiplies the light before the curve. 2 is one stop brighter. */
    exposure: 1,
  },
  { hints: { exposure: { min: 0, max: 4, step: 0.01 } } },
)
