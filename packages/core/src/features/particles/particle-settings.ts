import { axisOf, type Field, type Values } from '../../engine.js'
import { AUTOMATIC, type particleFields } from './particle-fields.js'
import { Particles } from './particles.js'

/** A value for every field of `Particles`, as plain data that no later write changes. */
export type ParticleSettings = Readonly<Values<typeof particleFields>>

/** A value that particles cannot be made from. */
export interface ParticleMistake {
  readonly field: string
  /** What is wrong, and the fix. It starts with the field's name. */
  readonly message: string
}

type ByName<Value> = Readonly<Record<string, Value>>

const MAY_BE_NEGATIVE: readonly string[] = ['direction', 'gravity', 'spin', 'spawnSize']

/** Copies an emitter's values, or the checked options of a burst, and fills in the defaults. */
export function particleSettings(given: ByName<unknown>): ParticleSettings {
  const settings: Record<string, unknown> = {}
  const fields: ByName<Field> = Particles.fields
  for (const name in fields) {
    const { axes, initial, kind } = fields[name]
    const value = given[name] ?? initial
    if (axes && value !== initial) {
      const vector: Record<string, unknown> = {}
      for (let i = 0; i < axes.length; i++) vector[axes[i]] = axisOf(value, axes[i], i) ?? axisOf(initial, axes[i], i)
      settings[name] = vector
    } else {
      const isHex = kind === 'color' && typeof value === 'number'
      settings[name] = isHex ? `#${(value & 0xffffff).toString(16).padStart(6, '0')}` : value
    }
  }
  return settings as ParticleSettings
}

/** Finds the first number that is not finite, or is negative where it must not be. */
export function findParticleMistake(settings: ParticleSettings): ParticleMistake | undefined {
  const fields: ByName<Field> = Particles.fields
  for (const field in fields) {
    const { axes, initial } = fields[field]
    const value = (settings as ByName<unknown>)[field]
    if (value === initial || (!axes && typeof value !== 'number')) continue
    const numbers = axes ? Object.values(value as ByName<number>) : [value as number]
    const isSigned = MAY_BE_NEGATIVE.includes(field)
    if (numbers.every((number) => Number.isFinite(number) && (isSigned || number >= 0))) continue
    const mayBeAutomatic = axisOf(initial, axes?.[0] ?? '', 0) === AUTOMATIC
    if (mayBeAutomatic && numbers.every((number) => number === AUTOMATIC)) continue
    const expected = isSigned ? 'finite numbers' : 'finite numbers from 0 up'
    return { field, message: `${field} is ${[...new Set(numbers)].join(', ')}. Give ${expected}.` }
  }
  return undefined
}
