import type { Component, EntityHolder, EventType, Given, Resource, Schema, Target, Values } from '../../../engine.js'
import type { AnyValues, TweenOptions, TweenValues } from '../options.js'
import { readArguments, type TweenArguments } from '../tween.js'

/** What the functions of `Step` give. `playSequence` checks it. */
export type StepData =
  | { readonly kind: 'wait'; readonly seconds: number }
  | ({ readonly kind: 'tween' | 'set' } & TweenArguments)
  | { readonly kind: 'destroy'; readonly target: Target }
  | { readonly kind: 'emit'; readonly type: EventType; readonly values: AnyValues; readonly options: EmitStepOptions }
  | { readonly kind: 'waitFor'; readonly type: EventType; readonly values: AnyValues; readonly options: WaitOptions }
  | { readonly kind: 'together'; readonly steps: readonly Step[] }

interface EmitStepOptions {
  readonly whenSkipped?: boolean | undefined
}

interface WaitOptions {
  readonly timeout?: number | undefined
}

/** One step of a sequence, as the functions of `Step` make it, or a list of steps that play in turn. */
export type Step = { readonly kind: string } | readonly Step[]

const made = (step: StepData): Step => step

function tweenStep<S extends Schema>(
  target: Target,
  component: Component<S>,
  values: NoInfer<TweenValues<S>>,
  options?: NoInfer<Omit<TweenOptions<S>, 'whileFrozen'>>,
): Step
function tweenStep<S extends Schema>(
  resource: Resource<S>,
  values: NoInfer<TweenValues<S>>,
  options?: NoInfer<Omit<TweenOptions<S>, 'whileFrozen'>>,
): Step
function tweenStep(...given: unknown[]): Step {
  return made({ kind: 'tween', ...readArguments(given) })
}

function setStep<S extends Schema>(target: Target, component: Component<S>, values: NoInfer<Given<S>>): Step
function setStep<S extends Schema>(resource: Resource<S>, values: NoInfer<Given<S>>): Step
function setStep(...given: unknown[]): Step {
  return made({ kind: 'set', ...readArguments(given) })
}

/** Makes the steps of a sequence. A step changes nothing until `playSequence` gets it, and can be played many times. */
export const Step = {
  /** Waits for seconds of game time, rounded up to whole ticks. */
  wait: (seconds: number): Step => made({ kind: 'wait', seconds }),
  /** Plays a `tween`. It takes its whole time even if its target goes or another tween takes over. */
  tween: tweenStep,
  /** Writes fields of a component or a resource, and takes no time. A position is a teleport. */
  set: setStep,
  /** Destroys an entity, and takes no time. */
  destroy: (target: Target): Step => made({ kind: 'destroy', target }),
  /** Emits an event, and takes no time. With `whenSkipped: false`, `skipToEnd` leaves it out, as suits a sound. */
  emit: <S extends Schema>(
    type: EventType<S>,
    values?: NoInfer<Given<S>>,
    options: { readonly whenSkipped?: boolean | undefined } = {},
  ): Step => made({ kind: 'emit', type, values: values ?? {}, options }),
  /**
   * Waits for an event that is emitted after the step has begun, and that has the given values. An entity among them may
   * be any target. After `timeout` seconds it goes on without.
   */
  waitFor: <S extends Schema>(
    type: EventType<S>,
    values?: NoInfer<{
      readonly [Name in keyof S]?: EntityHolder extends Given<S>[Name]
        ? Target
        : Extract<Values<S>[Name], number | string | boolean>
    }>,
    options: { readonly timeout?: number | undefined } = {},
  ): Step => made({ kind: 'waitFor', type, values: values ?? {}, options }),
  /** Plays steps, or lists of them, side by side, until the longest has ended. */
  together: (...steps: readonly Step[]): Step => made({ kind: 'together', steps }),
}
