import { defineComponent } from '../../engine.js'
import { withPictureFields } from './picture-fields.js'

/**
 * A perspective camera that looks down its entity's -Z. Several can draw at once, each into a `viewport` or a `texture`.
 *
 * This one is the data alone. The `Camera` of `playset` also draws.
 */
export const Camera = /* @__PURE__ */ defineComponent(
  'playset/Camera',
  /* @__PURE__ */ withPictureFields({
    /** The vertical field of view, in degrees. */
    fov: 60,
    /** The nearest that it sees, in units. Above 0; the higher it is, the finer depths are told apart. */
    near: 0.1,
    /** The farthest that it sees, in units. */
    far: 1000,
  }),
  {
    presentation: 'camera',
    hints: {
      fov: { min: 10, max: 120, step: 0.1, unit: '°' },
      near: { min: 0, unit: 'units' },
      far: { min: 0, unit: 'units' },
      priority: { step: 1 },
      textureSize: { min: 1, max: 4096, step: 1, unit: 'px' },
    },
  },
)
