import { defineResource, oneOf } from '../../engine.js'

/** The player's choices for camera effects, as a settings menu writes them. They are in no save or hash. */
export const EffectSettings = /* @__PURE__ */ defineResource(
  'playset/EffectSettings',
  {
    /**
     * `auto` follows the system's `prefers-reduced-motion`. With reduced motion nothing shakes, a flash is a faint tint,
     * and a transition is a fade. Fades stay as they are, and so does the timing of every event.
     */
    motion: /* @__PURE__ */ oneOf('auto', 'full', 'reduced'),
    /** Multiplies the strength of every shake. */
    shake: 1,
  },
  { presentation: true, hints: { shake: { min: 0, max: 2, step: 0.05 } } },
)
