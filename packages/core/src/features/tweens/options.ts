import { checkOption, PlaysetError, repeatCount, ticksIn } from '../../engine.js'
import type { EntityHolder, Given, Quat, Schema, Values, World } from '../../engine.js'
import { easeNumber, type Ease } from './eases.js'

/** Where a tween goes: any of a schema's numbers, vectors, quaternions and colours. A vector may leave axes out. */
export type TweenValues<S extends Schema> = {
  readonly [Name in keyof S]?: EntityHolder extends Given<S>[Name]
    ? never
    : number extends Given<S>[Name]
      ? Given<S>[Name]
      : Values<S>[Name] extends Quat
        ? Given<S>[Name]
        : never
}

/** How a tween runs. Times are seconds of game time, rounded up to whole ticks. */
export interface TweenOptions<S extends Schema = Schema> {
  /** The time of one way, at least a tick. Default 1. */
  readonly duration?: number | undefined
  /** Default `'linear'`. */
  readonly ease?: Ease | undefined
  /** The time until it begins. It goes from the values that the fields have then. Default 0. */
  readonly delay?: number | undefined
  /** How many more times it plays after the first. `Infinity` or -1 is for ever. Default 0. */
  readonly repeat?: number | undefined
  /** `true` makes each play go there and back, which takes twice the `duration`. Default `false`. */
  readonly yoyo?: boolean | undefined
  /**
   * Where it starts. These are written at once, ahead of any `delay`. What is given only here goes back to the value
   * that it had.
   */
  readonly from?: TweenValues<S> | undefined
  /** `true` adds the values to those at the start, and turns by a quaternion. It leaves colours as given. Default `false`. */
  readonly relative?: boolean | undefined
  /** `true` lets it run on in a `Freeze`, as for a menu. Default `false`. */
  readonly whileFrozen?: boolean | undefined
}

/** Values by field name, of any schema. */
export type AnyValues = Readonly<Record<string, unknown>>

export type AnyOptions = Omit<TweenOptions, 'from'> & { readonly from?: AnyValues | undefined }

/** Checked options, with times in ticks. */
export interface Timing {
  readonly ticks: number
  readonly delay: number
  readonly ease: number
  readonly repeats: number
  readonly yoyo: boolean
  readonly relative: boolean
  readonly whileFrozen: boolean
}

const OPTION_NAMES = ['duration', 'ease', 'delay', 'repeat', 'yoyo', 'from', 'relative', 'whileFrozen']

/** Catches the options of other libraries, which would otherwise do nothing and say nothing. */
export function checkOptionNames(owner: string, options: object, known: readonly string[]): void {
  checkOption('options', options, typeof options === 'object' && options !== null, `an object with ${known.join(', ')}`)
  for (const [name, value] of Object.entries(options)) {
    if (known.includes(name)) continue
    const hint = ' No save could hold a function: listen for its finish event, or use Step.emit in a sequence.'
    const message = `${owner} has no option "${name}". Its options: ${known.join(', ')}.`
    throw new PlaysetError('INVALID_OPTION', typeof value === 'function' ? message + hint : message)
  }
}

export function checkedTicks(world: World, name: string, seconds: number): number {
  checkOption(name, seconds, Number.isFinite(seconds) && seconds >= 0, 'seconds, from 0 up')
  return ticksIn(world, seconds)
}

export function checkedFlag(name: string, value: boolean = false): boolean {
  checkOption(name, value, typeof value === 'boolean', 'true or false')
  return value
}

export function timingOf(world: World, options: AnyOptions): Timing {
  checkOptionNames('A tween', options, OPTION_NAMES)
  const { duration = 1, delay = 0, ease = 'linear', repeat = 0 } = options
  return {
    ticks: Math.max(1, checkedTicks(world, 'duration', duration)),
    delay: checkedTicks(world, 'delay', delay),
    ease: easeNumber(ease),
    repeats: repeatCount(repeat),
    yoyo: checkedFlag('yoyo', options.yoyo),
    relative: checkedFlag('relative', options.relative),
    whileFrozen: checkedFlag('whileFrozen', options.whileFrozen),
  }
}

/** The ticks from its start to its finish. */
export const totalTicks = ({ delay, ticks, yoyo, repeats }: Timing): number =>
  delay + ticks * (yoyo ? 2 : 1) * (repeats + 1)
