import { color, defineComponent, IMAGE_EXTENSIONS, object, type FieldRule } from '../../engine.js'

const SIX_URLS: FieldRule = {
  expectation: 'six URLs, in the order px, nx, py, ny, pz, nz',
  accepts: (value) =>
    Array.isArray(value) && [0, 6].includes(value.length) && value.every((url) => url && typeof url === 'string'),
}

/** What is seen behind everything, and the light that comes from it. With no `faces` or `src` it needs no file. */
export const Skybox = /* @__PURE__ */ defineComponent(
  'playset/Skybox',
  {
    /** The URL of an equirectangular image or Radiance `.hdr` file, told apart by content. Its middle is at +X. */
    src: '',
    /**
     * The URLs of six square images of one size, as three's `CubeTextureLoader` takes them: px, nx, py, ny, pz, nz.
     * They win over `src`.
     */
    faces: /* @__PURE__ */ object<readonly string[]>([], SIX_URLS),
    /** The colour straight up, in a sky with no file. */
    top: /* @__PURE__ */ color('#3a7bd5'),
    /** The colour at eye level, in a sky with no file. */
    horizon: /* @__PURE__ */ color('#cfe3f2'),
    /** The colour straight down, in a sky with no file. */
    ground: /* @__PURE__ */ color('#646c76'),
    /** Whether a sky with no file shows a sun where the first `DirectionalLight`, or the default one, comes from. */
    sun: true,
    /** Multiplies its brightness, and the light that it gives. */
    intensity: 1,
    /** Multiplies only the light that it gives. 0 gives none, and 1 suits a scene that has no other light. */
    lighting: 0.5,
    /** Turns a file's sky about +Y, in radians. */
    rotation: 0,
    /** Softens the background, from 0 to 1. */
    blur: 0,
    /** `false` keeps the light and leaves the background as it was. */
    background: true,
    /** `false` switches the default sun and ambient light off once it has loaded. If its file fails, they stay. */
    defaultLights: true,
  },
  {
    hints: {
      src: { url: /* @__PURE__ */ IMAGE_EXTENSIONS.concat('hdr') },
      intensity: { min: 0, max: 3, step: 0.01 },
      lighting: { min: 0, max: 2, step: 0.01 },
      rotation: { min: -3.14, max: 3.14, step: 0.01, unit: 'rad' },
      blur: { min: 0, max: 1, step: 0.01 },
    },
  },
)

/** Fades meshes and characters into a colour with their distance from the camera. */
export const Fog = /* @__PURE__ */ defineComponent(
  'playset/Fog',
  {
    /**
     * Empty means the colour of the sky's horizon, also for a sky from files. With no sky it means the scene's
     * background colour, or else a pale blue.
     */
    color: /* @__PURE__ */ color(''),
    /** The distance at which it starts, in units. */
    near: 10,
    /** The distance at which it hides everything, in units. Beyond `near`. */
    far: 100,
    /** Above 0, replaces `near` and `far`: little is seen beyond `2 / density`. */
    density: 0,
  },
  {
    hints: {
      near: { min: 0, max: 200, step: 0.1, unit: 'units' },
      far: { min: 0, max: 500, step: 0.1, unit: 'units' },
      density: { min: 0, max: 0.2, step: 0.001 },
    },
  },
)
