import { color, defineComponent, IMAGE_EXTENSIONS, object, oneOf, vec2 } from '../../engine.js'

const TEXT_RULE = {
  accepts: (value: unknown): boolean => typeof value === 'string' || typeof value === 'number',
  expectation: 'a string or a number. For markup, use a <Label>',
}

const BILLBOARD_RULE = {
  accepts: (value: unknown): boolean => typeof value === 'boolean' || value === 'upright',
  expectation: "true, false or 'upright'",
}

const SMOOTH_RULE = {
  accepts: (value: unknown): boolean => typeof value === 'boolean',
  expectation: 'true, false or null',
}

/**
 * Words or a number on its entity's XY plane. Its lengths are in units, and scale with the entity.
 *
 * This one is the data alone. The `Text` of `playset` also draws.
 */
export const Text = /* @__PURE__ */ defineComponent(
  'playset/Text',
  {
    /** What it says, in up to 16,384 characters. `\n` starts a new line. */
    text: /* @__PURE__ */ object<string | number>('', TEXT_RULE),
    /**
     * Font families of the page or the system, best first, as in `'Press Start 2P, monospace'`. One that `@font-face`
     * brings takes over when it arrives. With a `src`, they supply the characters that the bitmap font lacks.
     */
    font: 'sans-serif',
    /** The weight of `font`, from 1 to 1,000. Bold is 700. */
    weight: 400,
    /** Uses the italic of `font`. */
    italic: false,
    /** The URL of a bitmap font: BMFont text, XML or JSON. The game does not wait for it, and the text appears with it. */
    src: '',
    /** The URL of a bitmap font's first image, for when a bundler has renamed it. Default: the one that the font names. */
    image: '',
    /**
     * The font size. -1 suits it to the camera: 0.4 in 3D, and under a `Camera2D` a twentieth of its `height`, or 20 where
     * a unit is a pixel. A bitmap font then has one unit per pixel, as a sprite does, unless that `height` is below 100.
     * At 0, or anything else below that, it is not drawn.
     */
    size: -1,
    /** The colour of the letters. It multiplies a bitmap font's colours, and leaves emoji as they are. Text is unlit. */
    color: /* @__PURE__ */ color(),
    /** Multiplies its alpha, from 0 to 1. */
    opacity: 1,
    /** How far an outline reaches out from the letters. More than a quarter of the size counts as a quarter. */
    outlineWidth: 0,
    /** The colour of the outline. */
    outlineColor: /* @__PURE__ */ color('#000000'),
    /** The point of its box that sits on the entity, from (0, 0) at the bottom left to (1, 1). */
    anchor: /* @__PURE__ */ vec2(0.5),
    /**
     * How shorter lines lie within the longest. `'auto'` takes the side nearest to the anchor. `'start'` is the left, or
     * the right in a paragraph that is written from right to left, and `'end'` is the other side.
     */
    align: /* @__PURE__ */ oneOf('auto', 'left', 'center', 'right', 'start', 'end'),
    /** Wraps lines that are longer. 0 wraps none. A word that fits no line is split, unless its letters join. */
    maxWidth: 0,
    /** From one line to the next, as a multiple of the size. 0 leaves it to the font. */
    lineHeight: 0,
    /** Added between characters, but not between those that join, as in Arabic. */
    letterSpacing: 0,
    /** Puts lower things in front, as a sprite's `sortY` does. */
    sortY: false,
    /** Turns it to face the camera; `'upright'` turns it about Y only. */
    billboard: /* @__PURE__ */ object<boolean | 'upright'>(false, BILLBOARD_RULE),
    /** Blends a bitmap font's pixels when it is enlarged. Default: only if its image has soft edges. */
    smooth: /* @__PURE__ */ object<boolean | null>(null, SMOOTH_RULE),
    /** `false` hides this text alone, and not the entity's children. */
    visible: true,
  },
  {
    hints: {
      weight: { min: 100, max: 900, step: 100 },
      src: { url: ['fnt', 'xml', 'json'] },
      image: { url: IMAGE_EXTENSIONS },
      size: { unit: 'units', automatic: -1 },
      opacity: { min: 0, max: 1, step: 0.01 },
      outlineWidth: { min: 0, unit: 'units' },
      maxWidth: { min: 0, unit: 'units' },
      lineHeight: { min: 0, step: 0.05 },
      letterSpacing: { unit: 'units' },
    },
  },
)
