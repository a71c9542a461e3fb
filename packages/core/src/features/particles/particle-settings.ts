import { axisOf, type Values } from '../../engine.js'
import type { AnyValues, Fields } from '../../kernel/ecs/schema.js'
import { AUTOMATIC, type particleFields } from './particle-fields.js'
import { Particles } from './particles.js'

export type ParticleSettings = Readonly<Values<typeof particleFields>>

const MAY_BE_NEGATIVE: readonly string[] = ['direction', 'gravity', 'spin', 'spawnSize']

/** A plain copy of an emitter's view, or of checked options with their defaults filled in. */
export function particleSettings(given: AnyValues): ParticleSettings {
  const settings: Record<string, unknown> = {}
  const fields: Fields = Particles.fields
  for (const name in fields) {
    const { axes, initial, kind } = fields[name]
    const value = given[name] ?? initial
    if (axes && value !== initial) {
      const vector: Record<string, unknown> = (settings[name] = {})
      for (let i = 0; i < axes.length; i++) vector[axes[i]] = axisOf(value, axes[i], i) ?? axisOf(initial, axes[i], i)
    } else {
      const isHex = kind === 'color' && typeof value === 'number'
      settings[name] = isHex ? `#${(value & 0xffffff).toString(16).padStart(6, '0')}` : value
    }
  }
  return settings as ParticleSettings
}

/** What is wrong with the first number that makes no sense, and the fix. */
export function particleMistake(settings: ParticleSettings): string | undefined {
  const fields: Fields = Particles.fields
  for (const name in fields) {
    const { axes, initial } = fields[name]
    const value = (settings as AnyValues)[name]
    if (value === initial || (!axes && typeof value !== 'number')) continue
    const isSigned = MAY_BE_NEGATIVE.includes(name)
    const hasAutomatic = axisOf(initial, axes?.[0] ?? '', 0) === AUTOMATIC
    const numbers = axes ? Object.values(value as Record<string, number>) : [value as number]
    const isSound = (number: number): boolean => Number.isFinite(number) && (isSigned || number >= 0)
    if (numbers.every(isSound) || (hasAutomatic && numbers.every((number) => number === AUTOMATIC))) continue
    return `${name} is ${[...new Set(numbers)].join(', ')}. Give ${isSigned ? 'finite numbers' : 'finite numbers from 0 up'}.`
  }
  return undefined
}
