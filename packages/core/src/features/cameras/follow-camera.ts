import { defineComponent, object, target, vec3, type Point } from '../../engine.js'
import { Camera } from './camera.js'

/**
 * A box in world space: `[minX, minY, maxX, maxY]`, two corners with or without z, or the name of an entity with a
 * `TileMap`. A map sets no limit until it has loaded.
 */
export type CameraBounds = readonly number[] | { readonly min: Point; readonly max: Point } | string

/**
 * Keeps its entity's camera at an offset from a target, looking at it. A `Camera2D` only slides, in x and y.
 *
 * This one is the data alone. The `FollowCamera` of `playset` also moves the camera.
 */
export const FollowCamera = /* @__PURE__ */ defineComponent(
  'playset/FollowCamera',
  {
    /**
     * An entity, a ref or a name. While no such entity is alive, the camera holds still. In development, a name that no
     * entity has had after five seconds of play logs one warning, which lists the names that there are.
     */
    target: /* @__PURE__ */ target(),
    /**
     * From the target to the camera, in world space. A change shows at once. With a `Camera2D` it shifts the centre of
     * the view, and the default counts as zero.
     */
    offset: /* @__PURE__ */ vec3(0, 4, 8),
    /**
     * From the target to the point that is looked at, in world space. A change shows at once. With a `Camera2D` it
     * shifts the centre of the view.
     */
    lookOffset: /* @__PURE__ */ vec3(),
    /** How many seconds the camera lags behind steady motion, however long the frames are. 0 is rigid. */
    damping: 0.15,
    /** The full size of the centred box in which the target moves without moving the camera, in units. */
    deadZone: /* @__PURE__ */ vec3(),
    /**
     * A box that the edges of a `Camera2D`'s view stay inside, at any size and zoom. A view that is too large is
     * centred on it. With a `Camera`, the followed point stays inside it. A mistyped name warns as in `target`.
     */
    bounds: /* @__PURE__ */ object<CameraBounds | null>(null),
  },
  {
    requires: [Camera],
    presentation: 'pose',
    hints: {
      offset: { unit: 'units' },
      lookOffset: { unit: 'units' },
      damping: { min: 0, unit: 's' },
      deadZone: { unit: 'units' },
      bounds: { entityName: true },
    },
  },
)
