import { color, IMAGE_EXTENSIONS, object, oneOf, vec3, type Field } from '../../engine.js'

/** Each particle gets a value from `min` to `max`. */
export interface Range {
  /** The least that a particle gets. -1 where the default is worked out from other values. */
  min: number
  /** The most that a particle gets. */
  max: number
}

/** A range as it may be given: one number, `[min, max]` or an object. */
export type RangeLike = number | readonly number[] | Readonly<Partial<Range>>

/** The default of a number that is worked out from the others, or from the camera. */
export const AUTOMATIC: number = -1

/** Particles per second, for an emitter with neither `rate` nor `burst`. */
const DEFAULT_RATE = 40

function range(min: number, max: number = min): Field<Range, RangeLike, { min: Float64Array; max: Float64Array }> {
  return { kind: 'vector', initial: { min, max }, axes: ['min', 'max'] }
}

/** The fields of `Particles`. Lengths are in world units, times in seconds and angles in radians. */
export const particleFields = {
  /** How many particles stream out per second. By default 40, or none where there is a `burst`. */
  rate: AUTOMATIC,
  /** `false` stops the stream. `true` again restarts it, and repeats the burst. */
  emitting: true,
  /** How many seconds the stream lasts. 0 means for ever. */
  duration: 0,
  /**
   * Destroys the entity once it has stopped emitting and the longest `lifetime` has passed. It counts ticks, so it is
   * the same with no view.
   */
  destroyOnEnd: false,
  /** How many appear at once, when it starts emitting. */
  burst: 0,
  /** How long each lives, in seconds. */
  lifetime: /* @__PURE__ */ range(0.7, 1.3),
  /**
   * Their speed at birth, in units per second. By default 1 to 2, or under an orthographic camera as many eighths of
   * its height.
   */
  speed: /* @__PURE__ */ range(AUTOMATIC),
  /** The direction that they leave in, turned with the entity. */
  direction: /* @__PURE__ */ vec3(0, 1, 0),
  /**
   * How far they may stray from `direction`, in radians; π is every way. By default 0.4 for a stream and π for a burst.
   */
  spread: AUTOMATIC,
  /** The full size of a box that they are born in, turned and scaled with the entity. */
  spawnSize: /* @__PURE__ */ vec3(),
  /**
   * The radius of a ball, or a disc when flat, that they are born in. It scales with the entity, and adds to
   * `spawnSize`.
   */
  spawnRadius: 0,
  /** An acceleration in world coordinates, in units per second squared. */
  gravity: /* @__PURE__ */ vec3(),
  /** Slows them: after `1 / drag` seconds about a third of their speed is left. */
  drag: 0,
  /** Their width at birth, in units. By default 0.15 to 0.3, scaled like `speed`. */
  size: /* @__PURE__ */ range(AUTOMATIC),
  /** Their width at death, in units. By default as at birth. */
  endSize: /* @__PURE__ */ range(AUTOMATIC),
  /** Their colour at birth. It multiplies the image. */
  color: /* @__PURE__ */ color(),
  /** CSS colours of which each takes one, in place of `color`. */
  colors: /* @__PURE__ */ object<readonly string[]>([], {
    expectation: 'a list of CSS colours',
    accepts: (value) => Array.isArray(value) && value.every((item) => typeof item === 'string'),
  }),
  /** Their colour at death. Empty means as at birth. */
  endColor: /* @__PURE__ */ color(''),
  /** Multiplies their colours. Above 1 they feed a bloom effect. */
  intensity: 1,
  /** Their opacity at birth, from 0 up. Above 1 they stay solid for longer before they fade. */
  opacity: 1,
  /** Their opacity at death. They fade evenly from `opacity` to this. */
  endOpacity: 0,
  /** The share of their life that they take to appear, from 0 to 1. */
  fadeIn: 0,
  /** How fast they turn, in radians per second, anticlockwise. With any, they also start at a random angle. */
  spin: /* @__PURE__ */ range(0),
  /** Draws each as a streak, longer by what it travels in this many seconds. */
  stretch: 0,
  /**
   * The URL of an image, in place of `shape`. They are not drawn until it has loaded. If it fails, that reaches
   * `onError` once and `shape` is drawn.
   */
  src: '',
  /** `false` keeps the image's pixels crisp. */
  smooth: true,
  /** A soft round dot, a square, or a scrap of paper that tumbles as it spins. */
  shape: /* @__PURE__ */ oneOf('dot', 'square', 'paper'),
  /** `'additive'` adds their light to what is behind, as fire does. That shows best on a dark background. */
  blending: /* @__PURE__ */ oneOf('normal', 'additive'),
  /** Keeps them on their XY plane. By default they are flat under an orthographic camera. */
  flat: /* @__PURE__ */ object<boolean | 'auto'>('auto', {
    expectation: 'true, false or "auto"',
    accepts: (value) => value === 'auto' || typeof value === 'boolean',
  }),
}

/** A field whose default is `AUTOMATIC` has no `min`, which would exclude that default. */
export const particleHints = {
  rate: { unit: '/s' },
  duration: { min: 0, unit: 's' },
  burst: { min: 0, step: 1 },
  lifetime: { min: 0, unit: 's' },
  speed: { unit: 'units/s' },
  spread: { unit: 'rad' },
  spawnSize: { unit: 'units' },
  spawnRadius: { min: 0, unit: 'units' },
  gravity: { unit: 'units/s²' },
  drag: { min: 0, unit: '/s' },
  size: { unit: 'units' },
  endSize: { unit: 'units' },
  intensity: { min: 0, max: 5, step: 0.01 },
  opacity: { min: 0, max: 1, step: 0.01 },
  endOpacity: { min: 0, max: 1, step: 0.01 },
  fadeIn: { min: 0, max: 1, step: 0.01 },
  spin: { unit: 'rad/s' },
  stretch: { min: 0, unit: 's' },
  src: { url: IMAGE_EXTENSIONS },
}

/** The particles per second that an emitter's fields come to. */
export function streamRate(rate: number, burst: number): number {
  if (rate !== AUTOMATIC) return rate
  return burst > 0 ? 0 : DEFAULT_RATE
}
