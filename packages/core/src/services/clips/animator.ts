import { defineComponent, type Component, type EntityContext } from '../../kernel/ecs/definitions.js'
import { object, vec2 } from '../../kernel/ecs/fields.js'
import { defineService, type Service } from '../../kernel/ecs/services.js'
import type { Tick } from '../../kernel/loop/schedule.js'
import { Freeze } from '../../kernel/scene/freeze.js'
import type { World } from '../../kernel/world/world-api.js'
import { AnimationState, type SavedAnimator } from './animation-state.js'
import type { Animations } from './animations.js'
import { blendsRule, eventsRule } from './animator-rules.js'
import type { BlendPoints } from './blend-space.js'
import type { ClipEvents } from './clip-events.js'
import { AnimationFinish, ClipEvent } from './events.js'

const schema = {
  /**
   * The name of a clip of the model or sprite on this same entity, or of one of `blends`. Default: the first blend, or
   * else the first clip, and for a layer none. Writing the same name does nothing; another rewinds and clears `finished` at once. `loop` and
   * `speed` outlast a change of clip, so set them with it.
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
   * The seconds that it takes to blend in another clip, a one-shot that starts again, or a new `blend` or `weight`. A
   * change of clip during a pause shows at once, and so does any for a sprite.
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
  /**
   * Blends that `clip` can name. Each places up to 32 clips at a number or at `[x, y]`, as in
   * `{ move: { Idle: 0, Walk: 2, Run: 6 } }`. They share one cycle, whose `duration` is the weighted mean of theirs. In a
   * loop, a glTF clip that starts on the other foot is shifted into step. A sprite shows the nearest clip alone.
   */
  blends: /* @__PURE__ */ object<Readonly<Record<string, BlendPoints>>>({}, blendsRule),
  /** Where among its clips a blend plays. A blend by one number reads `x`. Beyond the outermost clips, those play. */
  blend: /* @__PURE__ */ vec2(),
  /**
   * The seconds at which clips emit a `ClipEvent`, as in `{ Attack: { hit: 0.4 }, Run: { step: [0.1, 0.5] } }`. One tick
   * emits those of at most 1,000 loops. A layer that has none emits those of its model's `Animator`, as that one's.
   */
  events: /* @__PURE__ */ object<ClipEvents>({}, eventsRule),
  /**
   * For a layer, which is an `Animator` inside a `Part`: how much it replaces the pose beneath, from 0 to 1. It also fades
   * out while it names no clip, and when a one-shot has finished over the model's own `Animator`.
   */
  weight: 1,
  /**
   * For a layer: adds how its clip differs from its first frame to the pose beneath, as for a flinch or a breath. A clip
   * of one pose adds how that differs from the model at rest.
   */
  additive: false,
}

export type AnimatorSchema = typeof schema

/** What each `Animator` plays, for the drawers of what is animated. */
export const Playback: Service<Animations> = /* @__PURE__ */ defineService('playset/Playback', {
  create: (world) => new AnimationState(world, Animator),
  save: (animations) => (animations as AnimationState).save(),
  restore: (animations, saved) => (animations as AnimationState).restore(saved as SavedAnimator[] | undefined),
})

export function animationStateOf(world: World): AnimationState {
  return world.service(Playback) as AnimationState
}

function animate({ world, dt }: Tick): void {
  animationStateOf(world).advance(world.resource(Freeze).active ? 0 : dt)
}

const isIdle = (world: World): boolean => world.store(Animator).count === 0 || animationStateOf(world).isAtRest()

function refresh({ world, entity }: EntityContext): void {
  animationStateOf(world).refresh(entity)
}

type Listeners = { onFinish: typeof AnimationFinish; onEvent: typeof ClipEvent }

/** Plays the clips of what its entity draws. Time passes in ticks, so game logic can depend on it. */
export const Animator: Component<typeof schema, Listeners> = /* @__PURE__ */ defineComponent(
  'playset/Animator',
  schema,
  {
    listeners: { onFinish: AnimationFinish, onEvent: ClipEvent },
    systems: [[animate, { name: 'playset/animate', phase: 'late', idle: isIdle }]],
    services: [Playback],
    hints: {
      speed: { min: -4, max: 4 },
      fade: { min: 0, max: 2, unit: 's' },
      time: { unit: 's', runTime: true },
      duration: { unit: 's', runTime: true },
      finished: { runTime: true },
      weight: { min: 0, max: 1, step: 0.01 },
    },
    onAdd: ({ world, entity }) => animationStateOf(world).addAnimator(entity),
    onRemove: ({ world, entity }) => animationStateOf(world).removeAnimator(entity),
    onChange: {
      clip: ({ world, entity }) => animationStateOf(world).switchClip(entity),
      time: ({ world, entity }) => animationStateOf(world).seek(entity),
      duration: refresh,
      blends: refresh,
      events: refresh,
    },
  },
)
