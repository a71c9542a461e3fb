import { defineComponent, object, target, vec3 } from '../../engine.js'
import { Camera } from './camera.js'

/** The actions or controls that move an `OrbitCamera`. Those left out keep their defaults. */
export interface OrbitCameraControls {
  /** Default the Left arrow. */
  readonly left?: readonly string[]
  /** Default the Right arrow. */
  readonly right?: readonly string[]
  /** Default the Up arrow. */
  readonly up?: readonly string[]
  /** Default the Down arrow. */
  readonly down?: readonly string[]
  /** Default = and the keypad's +. */
  readonly zoomIn?: readonly string[]
  /** Default - and the keypad's -. */
  readonly zoomOut?: readonly string[]
  /** What is held for the pointer to turn the view. Default `MouseLeft`, which a finger also holds. */
  readonly drag?: readonly string[]
}

/**
 * Turns its entity's camera round a target or a point by mouse, touch and keys, also when the game is paused.
 *
 * This one is the data alone. The `OrbitCamera` of `playset` also moves the camera.
 */
export const OrbitCamera = /* @__PURE__ */ defineComponent(
  'playset/OrbitCamera',
  {
    /**
     * An entity, a ref or a name to turn round. If it is destroyed, the camera turns round its last position. An empty
     * ref means `center`. In development, a name that no entity has had after five seconds of play logs one warning,
     * which lists the names that there are.
     */
    target: /* @__PURE__ */ target(),
    /** The point to turn round when there is no target, in world space. */
    center: /* @__PURE__ */ vec3(),
    /** From the target or centre to the point that is looked at and turned round, in world space. */
    lookOffset: /* @__PURE__ */ vec3(),
    /**
     * From the point that is looked at, in units. Zooming writes it, and writing it zooms. 0 takes the camera's present
     * distance, or 6 for a camera that was given no pose. In an `<Embed>` such a camera frames the content instead, round
     * its middle unless it has a `target` or a `center`.
     */
    distance: 0,
    /** The nearest that zooming comes, in units. */
    minDistance: 0.5,
    /** The farthest that zooming goes, in units. */
    maxDistance: 500,
    /** How low the camera may go, in radians above the horizontal. */
    minPitch: -1.5,
    /** How high the camera may go, in radians above the horizontal. */
    maxPitch: 1.5,
    /** How many seconds turning and zooming lag behind the input. 0 is rigid. */
    damping: 0.06,
    /** Radians per CSS pixel of a drag. */
    sensitivity: 0.006,
    /** Radians per second, for the keys. */
    turnSpeed: 1.8,
    /** Other keys or actions for any of its moves. `[]` unbinds one. */
    controls: /* @__PURE__ */ object<OrbitCameraControls>({}),
  },
  {
    requires: [Camera],
    presentation: 'pose',
    hints: {
      center: { unit: 'units' },
      lookOffset: { unit: 'units' },
      distance: { min: 0, unit: 'units' },
      minDistance: { min: 0, unit: 'units' },
      maxDistance: { min: 0, unit: 'units' },
      minPitch: { min: -1.57, max: 1.57, step: 0.01, unit: 'rad' },
      maxPitch: { min: -1.57, max: 1.57, step: 0.01, unit: 'rad' },
      damping: { min: 0, unit: 's' },
      sensitivity: { unit: 'rad/px' },
      turnSpeed: { unit: 'rad/s' },
    },
  },
)
