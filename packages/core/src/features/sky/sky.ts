import { color, defineComponent, object, type Field } from '../../engine.js'
import type { RuledField } from '../../kernel/ecs/field-values.js'

function sixUrls(): Field<readonly string[], readonly string[], (readonly string[])[]> {
  const rules: Partial<RuledField> = {
    expectation: 'six URLs, in the order px, nx, py, ny, pz, nz',
    accepts: (value) =>
      Array.isArray(value) && [0, 6].includes(value.length) && value.every((url) => url && typeof url === 'string'),
  }
  return Object.assign(object<readonly string[]>([]), rules)
}

/** What is seen behind everything, and the light that comes from it. With no `faces` or `src` it needs no file. */
export const Skybox = /* @__PURE__ */ defineComponent('playset/Skybox', {
  /** The URL of an equirectangular image or Radiance `.hdr` file. */
  src: '',
  /** The URLs of six square images of one size, in three's order: px, nx, py, ny, pz, nz. They win over `src`. */
  faces: /* @__PURE__ */ sixUrls(),
  /** The colour straight up, in a sky with no file. */
  top: /* @__PURE__ */ color('#3a7bd5'),
  /** The colour at eye level, in a sky with no file. */
  horizon: /* @__PURE__ */ color('#cfe3f2'),
  /** The colour straight down, in a sky with no file. */
  ground: /* @__PURE__ */ color('#646c76'),
  /** Whether a sky with no file shows a sun where the first `DirectionalLight` comes from. */
  sun: true,
  /** Multiplies its brightness, and the light that it gives. */
  intensity: 1,
  /** Multiplies only the light that it gives. 0 gives none. */
  lighting: 0.5,
  /** Turns a file's sky about +Y, in radians. */
  rotation: 0,
  /** Softens the background, from 0 to 1. */
  blur: 0,
  /** `false` keeps the light and leaves the background as it was. */
  background: true,
})

/** Fades meshes and characters into a colour with their distance from the camera. */
export const Fog = /* @__PURE__ */ defineComponent('playset/Fog', {
  /** Empty means the colour of the sky's horizon. */
  color: /* @__PURE__ */ color(''),
  /** The distance at which it starts, in units. */
  near: 10,
  /** The distance at which it hides everything, in units. Beyond `near`. */
  far: 100,
  /** Above 0, replaces `near` and `far`: little is seen beyond `2 / density`. */
  density: 0,
})
