import { defineComponent, playSound as announce, type PlaySoundOptions, type World } from '#core'
import { withDrawer } from '../../engine.js'
import { createMixerDrawer, MixerService } from './mixer.js'

/** No entity has this component. A world that uses it starts the mixer's drawer in each of its views. */
const Effects = /* @__PURE__ */ withDrawer(
  /* @__PURE__ */ defineComponent('playset/SoundEffects', {}, { presentation: true }),
  createMixerDrawer,
)

/**
 * Plays a file once. It changes nothing in the simulation, and outlives whatever caused it. Ticks run while the file
 * loads, and the effect plays if it arrives within a second. A bad option reaches `onError` as `INVALID_SOUND`.
 *
 * - An effect is dropped before the player's first click, tap or key, and during a pause unless it has `whilePaused`.
 *   One that is playing pauses with the game or a hidden tab, and ends when its `<Scene>` or game unmounts.
 * - Copies of a file that start in one frame play as one. At most 4 that differ in speed or side start, the loudest
 *   first.
 * - Past 32 effects at once, or 8 of one file, the oldest stops.
 *
 * `Sound` has the limits of browsers and of files.
 */
export function playSound(world: World, src: string, options?: PlaySoundOptions): void {
  if (world.disposed) return
  world.use(Effects)
  // The mixer has to be listening before the sound is announced.
  world.service(MixerService)
  announce(world, src, options)
}
