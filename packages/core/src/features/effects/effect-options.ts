import {
  defineService,
  isEntityHolder,
  PlaysetError,
  type ColorLike,
  type Entity,
  type Target,
  type World,
} from '../../engine.js'

/** A camera's entity or name, or 0 for all cameras. */
export type CameraKey = Entity | string

/** What every camera effect takes. */
export interface EffectOptions {
  /** The entity, ref or name of the one camera that shows it. Default: all cameras, though a shake leaves out a HUD's. */
  readonly camera?: Target | null | undefined
}

/** The most seconds that an effect may last. More is taken for milliseconds, given by mistake. */
const MAX_DURATION = 60

/** The mistakes that were reported. A system would otherwise repeat one in every tick. */
const Reported = /* @__PURE__ */ defineService('playset/EffectMistakes', { create: () => new Set<string>() })

/** Reports a mistake as `INVALID_EFFECT`, unless one with this key was before. */
export function reportOnce(world: World, key: string, message: string): void {
  const reported = world.service(Reported)
  if (reported.has(key)) return
  reported.add(key)
  world.report(new PlaysetError('INVALID_EFFECT', message))
}

/** Reads the options of one call. A bad one is reported once and takes its default, so the game goes on. */
export class OptionReader<Options extends object> {
  readonly #options: Readonly<Record<string, unknown>>

  constructor(
    private readonly world: World,
    private readonly caller: string,
    options: Options | undefined,
    known: readonly (keyof Options & string)[],
  ) {
    const isObject = typeof options === 'object' && options !== null
    this.#options = isObject ? (options as Record<string, unknown>) : {}
    const fix = `Give an object with any of ${known.join(', ')}.`
    if (!isObject && options !== undefined) reportOnce(world, caller, `${caller} got ${String(options)}. ${fix}`)
    const unknown = Object.keys(this.#options).find((name) => !(known as readonly string[]).includes(name))
    if (unknown) reportOnce(world, `${caller} ${unknown}`, `${caller} has no option "${unknown}". ${fix}`)
  }

  /** A number from 0 to `max`. `meaning` starts the advice for a bad one. */
  number(name: keyof Options & string, initial: number, max: number, meaning: string = 'a number'): number {
    const value = this.#options[name] ?? initial
    if (typeof value === 'number' && value >= 0 && value <= max) return value
    this.refuse(name, `${meaning} from 0 to ${max}`)
    return initial
  }

  duration(initial: number): number {
    return this.number('duration' as keyof Options & string, initial, MAX_DURATION, 'seconds')
  }

  color(initial: string): string {
    const value = (this.#options.color ?? initial) as ColorLike
    if (typeof value === 'number') return `#${(value & 0xffffff).toString(16).padStart(6, '0')}`
    if (typeof value === 'string') return value
    this.refuse('color', 'a CSS colour or a hex number')
    return initial
  }

  /** `undefined` for a ref that holds no entity, which no camera shows. */
  camera(): CameraKey | undefined {
    const value = this.#options.camera ?? 0
    if (isEntityHolder(value)) return value.current ?? undefined
    if (typeof value === 'number' || typeof value === 'string') return value || 0
    this.refuse('camera', 'an entity, a ref or a name')
    return 0
  }

  refuse(name: string, expected: string): void {
    const { caller } = this
    const message = `In ${caller}, ${name} cannot be ${String(this.#options[name])}. Give ${expected}.`
    reportOnce(this.world, `${caller} ${name}`, message)
  }
}
