import { defineResource } from '../ecs/definitions.js'

/**
 * Stops game time, for menus and hit-stops. Bodies, agents, clips, lifetimes, tweens and timers stand still, and keep
 * their velocities and times. Unlike in a pause, ticks go on: the game's own systems and input can end it, so a replay
 * covers it.
 *
 * Systems and entity updates run on, unless their options say `whileFrozen: false`. Listeners, sounds, particles and
 * animated tiles go on too, and so does a delay, tween or sequence with `whileFrozen: true`.
 */
export const Freeze = /* @__PURE__ */ defineResource(
  'playset/Freeze',
  {
    /** Whether game time stands still. */
    active: false,
    /**
     * Above 0, the time that is left until the freeze ends itself. Set it together with `active`. It counts whole ticks,
     * so not the rest of the one that starts the freeze. With 0, the freeze lasts until `active` is cleared, and it goes
     * back to 0 after a tick that ends with no freeze.
     */
    seconds: 0,
  },
  { hints: { seconds: { min: 0, unit: 's' } } },
)
