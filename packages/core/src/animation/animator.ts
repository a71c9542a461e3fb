import { defineEvent } from '../ecs/define-event.js'
import { defineComponent, type Component } from '../ecs/definitions.js'
import { entityRef } from '../ecs/entity-fields.js'
import type { Tick } from '../loop/schedule.js'
import { Freeze } from '../scene/freeze.js'
import { Playback } from './playback.js'

/** A one-shot has reached its end, or a clip could not be played. */
export const AnimationFinish = /* @__PURE__ */ defineEvent('playset/AnimationFinish', {
  entity: /* @__PURE__ */ entityRef(),
  clip: '',
})

const schema = {
  /** Default: the model's first. Writing the same clip does nothing; another rewinds and clears `finished` at once. */
  clip: '',
  loop: true,
  /** Multiplies the clip's own rate. Below zero it plays backwards, from the end if it has yet to start. */
  speed: 1,
  /** The seconds that a change of clip takes to blend in. */
  fade: 0.15,
  /** Seconds into the clip. Write it to seek, or to play a finished clip again. */
  time: 0,
  /** The clip's length in seconds at `speed` 1, and 0 until it has loaded. Writing it does nothing. */
  duration: 0,
  /** Whether a one-shot has reached its end, or the clip could not be played. */
  finished: false,
}

function animate({ world, dt }: Tick): void {
  world.service(Playback).advance(world.resource(Freeze).active ? 0 : dt)
}

/** Plays the clips of what its entity draws. Time passes in ticks, so game logic can depend on it. */
export const Animator: Component<typeof schema, { onFinish: typeof AnimationFinish }> = /* @__PURE__ */ defineComponent(
  'playset/Animator',
  schema,
  {
    listeners: { onFinish: AnimationFinish },
    systems: [[animate, { name: 'playset/animate', phase: 'late' }]],
    get services() {
      return [Playback]
    },
    onAdd: ({ world, entity }) => world.service(Playback).load(entity),
    onChange: {
      clip: ({ world, entity }) => world.service(Playback).switchClip(entity),
      time: ({ world, entity }) => world.service(Playback).seek(entity),
      duration: ({ world, entity }) => world.service(Playback).restoreDuration(entity),
    },
  },
)
