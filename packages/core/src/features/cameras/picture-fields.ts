import { color, DEFAULT_LAYER, object, vec2, type FieldRule } from '../../engine.js'

/** A number of CSS pixels, or a share of the whole picture's width or height, such as `'50%'`. */
export type ViewportLength = number | `${number}%`

/**
 * A part of the picture, given as for an absolutely positioned element. With no `width` it reaches from `left` to `right`,
 * each 0 by default, and the same goes for `height`. What lies outside the picture is cut off.
 */
export interface Viewport {
  /** From the picture's left edge. */
  readonly left?: ViewportLength | undefined
  /** From the picture's right edge. It does not count beside both `left` and `width`. */
  readonly right?: ViewportLength | undefined
  /** From the picture's top edge. */
  readonly top?: ViewportLength | undefined
  /** From the picture's bottom edge. It does not count beside both `top` and `height`. */
  readonly bottom?: ViewportLength | undefined
  /** Default: what `left` and `right` leave. */
  readonly width?: ViewportLength | undefined
  /** Default: what `top` and `bottom` leave. */
  readonly height?: ViewportLength | undefined
}

const OFFSETS = ['left', 'right', 'top', 'bottom']

function isViewportPart([name, length]: [string, unknown]): boolean {
  const isSize = name === 'width' || name === 'height'
  if (!isSize && !OFFSETS.includes(name)) return false
  if (length === undefined) return true
  if (typeof length === 'string') {
    const percent = /\d%$/.test(length) ? Number(length.slice(0, -1)) : NaN
    return Number.isFinite(percent) && (!isSize || percent >= 0)
  }
  // A size of up to one pixel shows nothing, and was surely meant as a share.
  return Number.isFinite(length) && (!isSize || length === 0 || (length as number) > 1)
}

const viewportRule: FieldRule = {
  expectation:
    'null, or any of { left, right, top, bottom, width, height }, each a number of CSS pixels or a share such as "50%"',
  accepts: (value) =>
    value === null ||
    (typeof value === 'object' && !Array.isArray(value) && Object.entries(value).every(isViewportPart)),
}

const layersRule: FieldRule = {
  expectation: 'a list of layer names, such as ["default", "map"]',
  accepts: (value) => Array.isArray(value) && value.every((name) => typeof name === 'string'),
}

const pictureFields = {
  /**
   * A camera is painted over those with a lower one, and one that is wholly covered does not draw. Among equals, opaque
   * ones go first, then larger ones, then older ones. So of cameras that fill the picture, only the highest draws.
   */
  priority: 0,
  /** The part of the picture that it draws into. Default: all of it. */
  viewport: /* @__PURE__ */ object<Viewport | null>(null, viewportRule),
  /** The layers that it sees. An entity is on `default` unless it or an ancestor has a `RenderLayer`. */
  layers: /* @__PURE__ */ object<readonly string[]>([DEFAULT_LAYER], layersRule),
  /**
   * A CSS colour behind what it sees, in place of the sky. With `transparent`, `rgba()` or `#rrggbbaa`, lower cameras
   * show through. Default: the scene's own, or `transparent` if it fills the picture and does not see `default`.
   */
  background: /* @__PURE__ */ color(''),
  /**
   * A name, to draw into a texture and not on screen. A `Material`'s maps and a `Sprite` show it as `camera:` and the
   * name. Of cameras with the same name, the highest `priority` draws.
   */
  texture: '',
  /** The width and height of that texture in pixels, each from 1 to 4,096. */
  textureSize: /* @__PURE__ */ vec2(512),
}

/** Adds the fields that `Camera` and `Camera2D` share: what a camera sees, and where its picture goes. */
export function withPictureFields<Own extends object>(own: Own): Own & typeof pictureFields {
  return { ...own, ...pictureFields }
}
