import type { Target } from '../ecs/fields.js'

/**
 * The mouse, pen or finger on the game's view. A tick or frame that gets a press finds `x` and `y` where that press was
 * made, so two clicks in one slow frame each have their own place. Presses of different buttons that share a tick share
 * one place.
 */
export interface Pointer {
  /** From -1 at the view's left edge to 1 at its right, and beyond in a drag that leaves it. 0 while locked. */
  readonly x: number
  /** From -1 at the view's bottom edge to 1 at its top. */
  readonly y: number
  /** CSS pixels moved to the right since the last tick or frame, also while locked. */
  readonly dx: number
  /** CSS pixels moved down the screen since the last tick or frame, also while locked. */
  readonly dy: number
  /** CSS pixels scrolled since the last tick or frame; scrolling down is positive. */
  readonly wheel: number
  /** Whether the view has pointer lock. */
  readonly locked: boolean
  /** Whether the left button or a finger is down: the same as `held('MouseLeft')`. */
  readonly down: boolean
}

/** What `input.set` takes: a button, an axis or a vector. */
export type InputValue = boolean | number | readonly [x: number, y: number] | { readonly x: number; readonly y: number }

/**
 * The player's input. Each `name` is an action or a control. One that nothing drives reads as idle, since `set` may
 * drive it later.
 *
 * The answers are fixed for the length of a tick, and of a frame's callbacks. Anywhere else, as in an event handler,
 * they are live, and `pressed`, `released` and the pointer's motion report what no tick has seen yet. Ticks never see
 * presses, releases or motion made while the game was paused, but they do see what is still held.
 *
 * In development, a name that is a slip away from a known one logs one warning with the likely name: `'jmup'` for
 * `jump`, `'space'` for `Space`, `'W'` for `KeyW`. Words that suit an action as well as a key, such as `'enter'`,
 * `'shift'`, `'left'` and `'a'`, get none. If an action of your own is warned of, declare it with no controls:
 * `{ attach: [] }`. A production build has none of that code.
 */
export interface Input {
  /** Whether it is down. An action is down while any of its controls is, so a second key is no new press. */
  readonly held: (name: string) => boolean
  /** Whether it went down. Each press reaches exactly one tick and, separately, one frame. */
  readonly pressed: (name: string) => boolean
  /**
   * Whether it came up. A quick tap is `pressed` and `released` at once, and not `held`. Further taps of the same
   * control follow, one per tick, and at most 8 wait.
   */
  readonly released: (name: string) => boolean
  /** From -1 to 1, or from 0 to 1 for a button or trigger. A quick tap counts for one tick. */
  readonly axis: (name: string) => number
  /**
   * At most unit length; up is +y. Relative to the camera, moving by `(x, 0, -y)` makes up lead into the screen. The
   * next read of the same name and option reuses the object, so copy it to keep it. A quick tap counts for one tick.
   *
   * On a split screen, `camera` says whose view it is relative to, and `relativeTo` can then be left out. The default, and
   * also while that camera is not on screen, is the main one.
   */
  readonly vector: (
    name: string,
    options?: { readonly relativeTo?: 'camera'; readonly camera?: Target | undefined },
  ) => { readonly x: number; readonly y: number }
  /** Where the mouse, pen or finger is, and how far it has moved. */
  readonly pointer: Pointer
  /**
   * Drives an action or control, for touch controls, bots and tests. Any value but zero is held. It stays until it is
   * set again, the window loses the focus or the tab is hidden. Called inside a tick, it shows from the next.
   */
  readonly set: (name: string, value: InputValue) => void
}
