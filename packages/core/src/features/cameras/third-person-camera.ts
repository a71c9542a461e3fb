import { defineComponent, object, target, vec3 } from '../../engine.js'
import { Camera } from './camera.js'

/** The actions or controls that move a `ThirdPersonCamera`. Those left out keep their defaults. */
export interface ThirdPersonCameraControls {
  /** Actions whose vector turns the view, such as that of a `TouchStick`. Default none. */
  readonly look?: readonly string[]
  /** Looks left. Default the right stick. */
  readonly left?: readonly string[]
  /** Looks right. Default the right stick. */
  readonly right?: readonly string[]
  /** Looks up. Default the right stick. */
  readonly up?: readonly string[]
  /** Looks down. Default the right stick. */
  readonly down?: readonly string[]
  /** Default = and the keypad's +. */
  readonly zoomIn?: readonly string[]
  /** Default - and the keypad's -. */
  readonly zoomOut?: readonly string[]
  /** What is held for a pointer that is not captured to turn the view. Default `MouseLeft`, which a finger also holds. */
  readonly drag?: readonly string[]
}

/**
 * Looks over a target's shoulder, turns by mouse, stick or finger, and stays out of walls.
 *
 * This one is the data alone. The `ThirdPersonCamera` of `playset` also moves the camera.
 */
export const ThirdPersonCamera = /* @__PURE__ */ defineComponent(
  'playset/ThirdPersonCamera',
  {
    /**
     * An entity, a ref or a name to follow. In development, a name that no entity has had after five seconds of play logs
     * one warning, which lists the names that there are.
     */
    target: /* @__PURE__ */ target(),
    /** From the target to the point that is turned round, in world space. The default is a person's neck. */
    lookOffset: /* @__PURE__ */ vec3(0, 1.5, 0),
    /** How far right of that point the camera looks past it, in units. Negative for the left. A change eases in. */
    shoulder: 0.5,
    /** From that point, in units, where nothing is in the way. Zooming writes it, and writing it zooms. */
    distance: 4,
    /** The nearest that zooming comes, in units. A wall may bring the camera nearer. */
    minDistance: 1,
    /** The farthest that zooming goes, in units. */
    maxDistance: 12,
    /** How low the camera may go, in radians above the horizontal. */
    minPitch: -1,
    /** How high the camera may go, in radians above the horizontal. */
    maxPitch: 1.3,
    /** How many seconds turning and zooming lag behind the input. 0 is rigid. */
    damping: 0.02,
    /** How many seconds the camera lags behind the target's height, which smooths steps and jumps. 0 is rigid. */
    heightDamping: 0.08,
    /** How many seconds it lags in going back out, once a wall has made room. 0 is at once. */
    returnDamping: 0.25,
    /** How far it keeps from walls, in units. It keeps further where the corners of its near plane need that. */
    radius: 0.2,
    /**
     * Once a wall has pushed the camera this near to the target, in units, the target is not drawn, so that it does not fill
     * the view. Its lights stay on. 0 always draws it.
     */
    hideDistance: 0.7,
    /** The layers that stop it. `[]` is none. Default: every collider but those of characters. */
    mask: /* @__PURE__ */ object<readonly string[] | null>(null),
    /** Radians per CSS pixel of the captured mouse. A drag, which has less room, turns twice as far. */
    sensitivity: 0.0025,
    /** Radians per second, for a stick or keys. Up and down are a little slower. */
    turnSpeed: 3,
    /** Swaps looking up and looking down. */
    invertY: false,
    /** Whether a click captures the mouse, until Escape is pressed. Turn it off to free the mouse for a menu. The click is
     * still a `MouseLeft`, and `input.pointer.locked` tells it from later ones. */
    pointerLock: true,
    /** Other keys or actions for any of its moves. `[]` unbinds one. */
    controls: /* @__PURE__ */ object<ThirdPersonCameraControls>({}),
  },
  {
    requires: [Camera],
    presentation: 'pose',
    hints: {
      lookOffset: { unit: 'units' },
      shoulder: { step: 0.05, unit: 'units' },
      distance: { min: 0, unit: 'units' },
      minDistance: { min: 0, unit: 'units' },
      maxDistance: { min: 0, unit: 'units' },
      minPitch: { min: -1.57, max: 1.57, step: 0.01, unit: 'rad' },
      maxPitch: { min: -1.57, max: 1.57, step: 0.01, unit: 'rad' },
      damping: { min: 0, unit: 's' },
      heightDamping: { min: 0, unit: 's' },
      returnDamping: { min: 0, unit: 's' },
      radius: { min: 0, step: 0.05, unit: 'units' },
      hideDistance: { min: 0, step: 0.05, unit: 'units' },
      sensitivity: { unit: 'rad/px' },
      turnSpeed: { unit: 'rad/s' },
    },
  },
)
