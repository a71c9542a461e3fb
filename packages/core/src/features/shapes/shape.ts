import {
  axisOf,
  color,
  defineComponent,
  object,
  oneOf,
  vec2,
  vec3,
  type Component,
  type FieldRule,
  type NoFields,
  type Point,
} from '../../engine.js'

const MAX_POINTS = 16_384
const WHOLE_TURN: number = 6.283185307179586

function isPoint(point: unknown): boolean {
  if (typeof point !== 'object' || point === null) return false
  const isNumber = (value: unknown): boolean => typeof value === 'number'
  return isNumber(axisOf(point, 'x', 0)) && isNumber(axisOf(point, 'y', 1)) && isNumber(axisOf(point, 'z', 2) ?? 0)
}

const pointsRule: FieldRule = {
  expectation: 'a list of up to 16,384 points, each as [x, y] or [x, y, z]',
  accepts: (value) => Array.isArray(value) && value.length <= MAX_POINTS && value.every(isPoint),
}

const billboardRule: FieldRule = {
  expectation: "true, false or 'upright'",
  accepts: (value) => typeof value === 'boolean' || value === 'upright',
}

const schema = {
  /** The first three lie on the entity's XY plane. A `line` goes through its `points` in space. Default `rect`. */
  shape: /* @__PURE__ */ oneOf('rect', 'circle', 'polygon', 'line'),
  /** The width and height of a `rect`, in units. Below 0 counts as 0, so a health bar needs no clamping. Default 1. */
  size: /* @__PURE__ */ vec2(1),
  /** Rounds the corners of a `rect`, in units, up to half its shorter side. */
  cornerRadius: 0,
  /** Of a `circle`, in units. Default 0.5. */
  radius: 0.5,
  /**
   * How much of a `circle` is drawn, in radians anticlockwise from `startAngle`, or clockwise if it is negative. A part
   * that is `filled` is a slice, and one that is not is an arc. Default: all of it.
   */
  arc: WHOLE_TURN,
  /** Where the `arc` starts, in radians anticlockwise from +X. `Math.PI / 2` is the top. */
  startAngle: 0,
  /**
   * The corners of a `polygon` as `[x, y]`, or the points of a `line` as `[x, y]` or `[x, y, z]`, up to 16,384. A polygon
   * may go either way round and be concave, but one that crosses itself is not filled properly. With too few points
   * nothing is drawn. Replace the list to change it.
   */
  points: /* @__PURE__ */ object<readonly Point[]>([], pointsRule),
  /** The point of a `rect` or `circle` that sits on the entity, from (0, 0) at the bottom left to (1, 1). Default 0.5. */
  anchor: /* @__PURE__ */ vec2(0.5),
  /** From the entity's origin to the shape's. It turns with a `billboard`, and does not count in the painting order. */
  offset: /* @__PURE__ */ vec3(),
  /** Its colour. Shapes are unlit. */
  color: /* @__PURE__ */ color(),
  /** `false` leaves the inside empty, and draws only the stroke. */
  filled: true,
  /**
   * The width of a `line`, or of the stroke that is centred on the edge of another shape, in units. With 0, a filled
   * shape has no stroke, and a line or an empty shape is one pixel wide at any zoom.
   */
  strokeWidth: 0,
  /** The colour of the stroke. Default: `color`. */
  strokeColor: /* @__PURE__ */ color(''),
  /** Of the fill and the stroke, from 0 to 1. */
  opacity: 1,
  /** Multiplies the opacity of the fill alone. */
  fillOpacity: 1,
  /** Puts lower things in front, as on a `Sprite`. */
  sortY: false,
  /** Turns it to face the camera; `'upright'` turns it about Y only. */
  billboard: /* @__PURE__ */ object<boolean | 'upright'>(false, billboardRule),
  /** `false` lets the pointer through, as an aim line that ends under it should. */
  pickable: true,
  /** `false` hides this shape alone, and not the entity's children. */
  visible: true,
}

/** A rectangle, circle, polygon or line, filled or stroked. */
export const Shape: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent('playset/Shape', schema, {
  hints: {
    cornerRadius: { min: 0, unit: 'units' },
    radius: { min: 0, unit: 'units' },
    arc: { min: -6.29, max: 6.29, step: 0.01, unit: 'rad' },
    startAngle: { step: 0.01, unit: 'rad' },
    strokeWidth: { min: 0, unit: 'units' },
    opacity: { min: 0, max: 1, step: 0.01 },
    fillOpacity: { min: 0, max: 1, step: 0.01 },
  },
})
