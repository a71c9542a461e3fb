import { defineComponent, playSound as announce, type PlaySoundOptions, type World } from '#core'
import { internalsOf } from '#core/kernel/world/world.js'
import { withDrawer } from '../../engine.js'
import { hearThrough, Mixing } from './mixer.js'

/** No entity has it: using it is what makes views play effects. */
const Effects = /* @__PURE__ */ withDrawer(
  /* @__PURE__ */ defineComponent('playset/SoundEffects', {}, { presentation: true }),
  hearThrough,
)

/** Plays a file once. It changes nothing in the simulation, and outlives whatever caused it. */
export function playSound(world: World, src: string, options?: PlaySoundOptions): void {
  if (internalsOf(world).disposed) return
  world.use(Effects)
  world.service(Mixing)
  announce(world, src, options)
}
