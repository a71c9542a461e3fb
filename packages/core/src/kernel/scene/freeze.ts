import { defineResource } from '../ecs/definitions.js'

/**
 * While `active`, bodies, agents, clips and lifetimes stand still, and keep their velocities and times. Unlike in a
 * pause, ticks go on: the game's own systems and input can end it, so a replay covers it. For menus and hit-stops.
 *
 * Sounds, particles, animated tiles and delayed events go on too. Start a system that should stop with
 * `if (world.resource(Freeze).active) return`, and count game timers down in fields.
 */
export const Freeze = /* @__PURE__ */ defineResource('playset/Freeze', { active: false })
