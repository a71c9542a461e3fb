import { OptionReader } from '#core/features/effects/effect-options.js'
import { clearFades } from '#core/features/effects/fades.js'
import { isRepeat } from '#core/features/effects/pulses.js'
import { defineComponent, type ColorLike, type World } from '#core'
import { inMainView, withDrawer } from '../../engine.js'
import type { SceneTransition } from '../scenes/index.js'
import { TransitionDrawer, Transitions, type TransitionLook } from './transition-drawer.js'

const KINDS = ['fade', 'crossfade', 'wipe', 'iris'] as const

/** How one scene gives way to the next. */
export interface TransitionOptions {
  /**
   * `fade` goes through the colour, `wipe` draws it across from the left, and `iris` closes and opens a circle. `crossfade`
   * keeps the old picture until it can blend into the new. With reduced motion, a wipe or an iris is a fade. Default `fade`.
   */
  readonly kind?: (typeof KINDS)[number] | undefined
  /** Default black. */
  readonly color?: ColorLike | undefined
  /** In real seconds, both halves together, and not counting the wait for files. Default 0.6. */
  readonly duration?: number | undefined
}

/** No entity has this component. A world that uses it starts the drawer of transitions in its views. */
const ShownTransitions = /* @__PURE__ */ withDrawer(
  /* @__PURE__ */ defineComponent('playset/ShownTransitions', {}, { presentation: true }),
  /* @__PURE__ */ inMainView((view) => new TransitionDrawer(view)),
)

function lookOf(world: World, options: TransitionOptions | undefined): TransitionLook {
  const read = new OptionReader(world, 'sceneTransition', options, ['kind', 'color', 'duration'])
  const kind = KINDS.find((each) => each === (options?.kind ?? 'fade'))
  if (!kind) read.refuse('kind', KINDS.join(', '))
  return { kind: kind ?? 'fade', color: read.color('#000000'), duration: read.duration(0.6) }
}

/**
 * Makes the `transition` of a `<Scene>`. When the scene is replaced, its last picture is covered, stays so until the files
 * of the next have loaded or failed, and then gives way to that. The first scene starts covered.
 *
 * It is only a picture: the scenes change in the same tick as without it, and no game time passes until the new one starts
 * to show. It runs in a pause too. A restore or a rewind shows none. It takes over from a `fadeOut`, which it ends. The HUD
 * stays in front of it, and a scene's `fallback` behind. The last picture lacks the effects of an `<EffectComposer>`.
 */
export function sceneTransition(options?: TransitionOptions): SceneTransition {
  return {
    enter(world) {
      world.use(ShownTransitions)
      if (!isRepeat(world)) world.service(Transitions).start(lookOf(world, options))
    },
    leave(world) {
      if (world.disposed || world.restoring) return
      const transitions = world.service(Transitions)
      if (!world.rerunning) {
        for (const drawer of transitions.drawers) drawer.keepPicture()
        transitions.start(lookOf(world, options))
      }
      clearFades(world)
    },
  }
}
