import { defineComponent, defineEvent, type Component } from '../../kernel/ecs/definitions.js'
import { entityRef } from '../../kernel/ecs/entity-fields.js'
import { defineService, type Service } from '../../kernel/ecs/services.js'
import type { Tick } from '../../kernel/loop/schedule.js'
import { Freeze } from '../../kernel/scene/freeze.js'
import type { World } from '../../kernel/world/world-api.js'
import { AnimationState } from './animation-state.js'
import type { Animations } from './animations.js'

/**
 * A one-shot has reached its end, or a clip could not be played. It is emitted once, in the `late` phase, by the system
 * `playset/animate`, which advances all clips.
 */
export const AnimationFinish = /* @__PURE__ */ defineEvent('playset/AnimationFinish', {
  /** The entity that has the `Animator`. */
  entity: /* @__PURE__ */ entityRef(),
  /** The name of the clip that ended. */
  clip: '',
})

const schema = {
  /**
   * The name of a clip of the model or sprite on this same entity. Default: its first. Writing the same clip does
   * nothing; another rewinds and clears `finished` at once. `loop` and `speed` outlast a change of clip, so set them
   * with it.
   */
  clip: '',
  /** `false` makes the clip a one-shot, which holds its last frame. An MD2 loop blends its last frame into its first. */
  loop: true,
  /**
   * Multiplies the clip's own rate, and 0 stops it. Below 0 it plays backwards, and a clip at time 0 that is not
   * `finished` starts from its end.
   */
  speed: 1,
  /**
   * The seconds that a change of clip takes to blend in. It affects only the picture, and is skipped while the game is
   * paused.
   */
  fade: 0.15,
  /** Seconds into the clip. Write another value to seek, or to play a finished clip again. */
  time: 0,
  /**
   * The clip's length in seconds at `speed` 1. It is 0 while the model loads, and in the tick that asked for the model
   * or gave a glTF model its `Animator`. Writing it does nothing.
   */
  duration: 0,
  /**
   * Whether a one-shot has reached its end. A clip that cannot be played finishes in its first tick, so nothing waits
   * for it for ever, and its error reaches `onError` once for a whole crowd.
   */
  finished: false,
}

export type AnimatorSchema = typeof schema

/** What each `Animator` plays, for the drawers of what is animated. */
export const Playback: Service<Animations> = /* @__PURE__ */ defineService('playset/Playback', {
  create: (world) => new AnimationState(world, Animator, AnimationFinish),
  restore: (animations) => (animations as AnimationState).forget(),
})

export function animationStateOf(world: World): AnimationState {
  return world.service(Playback) as AnimationState
}

function animate({ world, dt }: Tick): void {
  animationStateOf(world).advance(world.resource(Freeze).active ? 0 : dt)
}

const isIdle = (world: World): boolean => world.store(Animator).count === 0 || animationStateOf(world).isAtRest()

/** Plays the clips of what its entity draws. Time passes in ticks, so game logic can depend on it. */
export const Animator: Component<typeof schema, { onFinish: typeof AnimationFinish }> = /* @__PURE__ */ defineComponent(
  'playset/Animator',
  schema,
  {
    listeners: { onFinish: AnimationFinish },
    systems: [[animate, { name: 'playset/animate', phase: 'late', idle: isIdle }]],
    services: [Playback],
    hints: {
      speed: { min: -4, max: 4 },
      fade: { min: 0, max: 2, unit: 's' },
      time: { unit: 's' },
      duration: { unit: 's' },
    },
    onAdd: ({ world, entity }) => animationStateOf(world).addAnimator(entity),
    onRemove: ({ world, entity }) => animationStateOf(world).noteClipChange(world.entities.indexOf(entity)),
    onChange: {
      clip: ({ world, entity }) => animationStateOf(world).switchClip(entity),
      time: ({ world, entity }) => animationStateOf(world).seek(entity),
      duration: ({ world, entity }) => animationStateOf(world).restoreDuration(entity),
    },
  },
)
