import { defineComponent } from '../../engine.js'
import { withPictureFields } from './picture-fields.js'

/**
 * An orthographic camera, centred on its entity and looking down its -Z, that sees 10,000 units ahead and behind. It
 * competes with every `Camera` by `priority`, and takes the place of one on its own entity.
 *
 * This one is the data alone. The `Camera2D` of `playset` also draws.
 */
export const Camera2D = /* @__PURE__ */ defineComponent(
  'playset/Camera2D',
  /* @__PURE__ */ withPictureFields({
    /** How many units tall the view is at a zoom of 1. 0 makes a unit one CSS pixel. The width follows the viewport. */
    height: 0,
    /** Divides the height: 2 shows everything twice as large. */
    zoom: 1,
    /** Rounds the scale to a whole number of device pixels per art pixel, and keeps the view on the pixel grid. */
    pixelPerfect: false,
    /** How many art pixels make a unit, for `pixelPerfect`. */
    pixelsPerUnit: 1,
  }),
  {
    presentation: 'camera',
    hints: {
      height: { min: 0, unit: 'units', automatic: 0 },
      zoom: { min: 0 },
      pixelsPerUnit: { min: 0, unit: 'px/unit' },
      priority: { step: 1 },
      textureSize: { min: 1, max: 4096, step: 1, unit: 'px' },
    },
  },
)
