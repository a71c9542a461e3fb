import { defineComponent, object } from '../../engine.js'
import { Camera } from './camera.js'

/** The actions or controls that fly a `FreeCamera`. Those left out keep their default keys. */
export interface FreeCameraControls {
  /** Default W. */
  readonly forward?: readonly string[]
  /** Default S. */
  readonly back?: readonly string[]
  /** Default A. */
  readonly left?: readonly string[]
  /** Default D. */
  readonly right?: readonly string[]
  /** Default Space. */
  readonly up?: readonly string[]
  /** Default left Shift. Avoid Ctrl: with W it closes the tab, and no page can prevent that. */
  readonly down?: readonly string[]
  /** Default the Up arrow. */
  readonly pitchUp?: readonly string[]
  /** Default the Down arrow. */
  readonly pitchDown?: readonly string[]
}

/**
 * Flies its entity's camera with the keyboard and mouse, each drawn frame, also when the game is paused.
 *
 * This one is the data alone. The `FreeCamera` of `playset` also moves the camera.
 */
export const FreeCamera = /* @__PURE__ */ defineComponent(
  'playset/FreeCamera',
  {
    /** Units per second, at any frame rate. With a `Camera2D`, tenths of the view's height per second. */
    speed: 5,
    /** Radians per CSS pixel of mouse movement. */
    sensitivity: 0.0025,
    /** Radians per second, for the pitch keys. */
    pitchSpeed: 1.2,
    /** Whether a click captures the mouse, until Escape is pressed. Dragging looks round either way. */
    pointerLock: true,
    /** Other keys or actions for any of its moves. `[]` unbinds one. */
    controls: /* @__PURE__ */ object<FreeCameraControls>({}),
  },
  {
    requires: [Camera],
    presentation: 'pose',
    hints: { speed: { min: 0, unit: 'units/s' }, sensitivity: { unit: 'rad/px' }, pitchSpeed: { unit: 'rad/s' } },
  },
)
