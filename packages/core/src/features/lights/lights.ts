import { color, defineComponent, target, vec3, type FieldHint } from '../../engine.js'

const INTENSITY: FieldHint = { min: 0, max: 5, step: 0.01 }
const DISTANCE: FieldHint = { min: 0, max: 100, step: 0.1, unit: 'units' }
const DECAY: FieldHint = { min: 0, max: 3, step: 0.01 }
const RESERVE: FieldHint = { min: 0, step: 1 }

/** Light from far away, like the sun's. At `intensity` 1, a surface that faces it shows its full colour. */
export const DirectionalLight = /* @__PURE__ */ defineComponent(
  'playset/DirectionalLight',
  {
    /** The way the light travels, turned with its entity. */
    direction: /* @__PURE__ */ vec3(-0.4, -1, -0.3),
    /** A CSS colour, which `intensity` multiplies. */
    color: /* @__PURE__ */ color(),
    /** At 1, a surface that faces it shows its full colour. In three.js that is an intensity of π. */
    intensity: 1,
    /** `false` switches it off. The default sun does not come back. */
    visible: true,
    /** Whether it casts shadows, while the game has `shadows`. That draws the casters once or twice more. */
    castShadow: true,
    /**
     * How many lights like this one, itself included, to make room for at once, so that no shader is compiled when they
     * come. It counts while the light is off, too.
     */
    reserve: 0,
  },
  { hints: { intensity: INTENSITY, reserve: RESERVE } },
)

/** Light that reaches every surface alike. It replaces the default ambient light of 0.15. */
export const AmbientLight = /* @__PURE__ */ defineComponent(
  'playset/AmbientLight',
  {
    /** A CSS colour, which `intensity` multiplies. */
    color: /* @__PURE__ */ color(),
    /** At 1, every surface shows its full colour. In three.js that is an intensity of π. Several lights add up. */
    intensity: 0.15,
    /** `false` switches it off. The default lights do not come back. */
    visible: true,
  },
  { hints: { intensity: { min: 0, max: 2, step: 0.01 } } },
)

/** Light in all directions from its entity. At `intensity` 1, a surface that faces it 2 units away shows its full colour. */
export const PointLight = /* @__PURE__ */ defineComponent(
  'playset/PointLight',
  {
    /** A CSS colour, which `intensity` multiplies. */
    color: /* @__PURE__ */ color(),
    /**
     * At 1, a surface that faces it 2 units away shows its full colour. In three.js that is an intensity of
     * `π * 2 ** decay`.
     */
    intensity: 1,
    /** Where the light has faded to nothing, in world units. 0 is no limit. */
    distance: 12,
    /** The light falls with this power of the distance: 0 is even, and 2 is physical. */
    decay: 1,
    /** `false` switches it off, and compiles no shader. */
    visible: true,
    /** Whether it casts shadows, while the game has `shadows`. That draws the casters six more times. */
    castShadow: false,
    /**
     * How many lights like this one, itself included, to make room for at once, so that no shader is compiled when they
     * come. It counts while the light is off, too.
     */
    reserve: 0,
  },
  { hints: { intensity: INTENSITY, distance: DISTANCE, decay: DECAY, reserve: RESERVE } },
)

/** A cone of light from its entity. At `intensity` 1, a surface that faces it 2 units away shows its full colour. */
export const SpotLight = /* @__PURE__ */ defineComponent(
  'playset/SpotLight',
  {
    /** The way the light travels, turned with its entity. For a torch on a camera, give `[0, 0, -1]`. */
    direction: /* @__PURE__ */ vec3(0, -1, 0),
    /**
     * An entity, a ref or a name to aim at. While no such entity is alive, it shines along `direction`. In development,
     * a name that no entity has had after five seconds of play logs one warning.
     */
    target: /* @__PURE__ */ target(),
    /** A CSS colour, which `intensity` multiplies. */
    color: /* @__PURE__ */ color(),
    /**
     * At 1, a surface that faces it 2 units away shows its full colour. In three.js that is an intensity of
     * `π * 2 ** decay`.
     */
    intensity: 1,
    /** Where the light has faded to nothing, in world units. 0 is no limit. */
    distance: 40,
    /** The light falls with this power of the distance: 0 is even, and 2 is physical. */
    decay: 1,
    /** From the middle of the cone to its edge, in radians, up to π / 2. */
    angle: 0.6,
    /** The share of the cone over which its edge fades, 0 to 1. */
    penumbra: 0.4,
    /** `false` switches it off, and compiles no shader. */
    visible: true,
    /** Whether it casts shadows, while the game has `shadows`. That draws the casters once more. */
    castShadow: true,
    /**
     * How many lights like this one, itself included, to make room for at once, so that no shader is compiled when they
     * come. It counts while the light is off, too.
     */
    reserve: 0,
  },
  {
    hints: {
      intensity: INTENSITY,
      distance: DISTANCE,
      decay: DECAY,
      angle: { min: 0.01, max: 1.57, step: 0.01, unit: 'rad' },
      penumbra: { min: 0, max: 1, step: 0.01 },
      reserve: RESERVE,
    },
  },
)
