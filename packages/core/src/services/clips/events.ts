import { defineEvent } from '../../kernel/ecs/definitions.js'
import { entityRef } from '../../kernel/ecs/entity-fields.js'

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

/**
 * A clip has passed a time in its `Animator`'s `events`. It is emitted once for each pass, in the `late` phase, at any
 * speed and in either direction, and ahead of an `AnimationFinish` of the same tick.
 *
 * A seek passes nothing. A clip that fades out emits no more, nor does a layer whose `weight` is 0. A blend emits the
 * events of its heaviest clip, and changes over only where no event that two clips share would be doubled or lost.
 */
export const ClipEvent = /* @__PURE__ */ defineEvent('playset/ClipEvent', {
  /** The entity that has the `Animator`. */
  entity: /* @__PURE__ */ entityRef(),
  /** The name of the clip. */
  clip: '',
  /** The name of the event. */
  name: '',
})
