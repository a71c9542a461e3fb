import { defineComponent, playSound as announce, type PlaySoundOptions, type World } from '#core'
import { withDrawer } from '../../engine.js'
import { createMixerDrawer, MixerService } from './mixer.js'

/** No entity has this component. A world that uses it starts the mixer's drawer in each of its views. */
const Effects = /* @__PURE__ */ withDrawer(
  /* @__PURE__ */ defineComponent('playset/SoundEffects', {}, { presentation: true }),
  createMixerDrawer,
)

/** Plays a file once. It changes nothing in the simulation, and outlives whatever caused it. */
export function playSound(world: World, src: string, options?: PlaySoundOptions): void {
  if (world.disposed) return
  world.use(Effects)
  // The mixer has to be listening before the sound is announced.
  world.service(MixerService)
  announce(world, src, options)
}
