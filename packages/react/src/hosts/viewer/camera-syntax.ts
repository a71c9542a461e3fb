import { PlaysetError } from '#core'

/** A number in radians or units, or a share of some basis. `undefined` is `auto`. */
export type Term = { readonly value: number; readonly isShare: boolean } | undefined

/** What an attribute holds. */
export interface Form {
  /** For each term, the size of each of its units. */
  readonly units: readonly Readonly<Record<string, number>>[]
  /** Completes "Give it ...". */
  readonly wanted: string
  /** Whether it takes only plain numbers, and all of its terms. */
  readonly isExact?: boolean
  /** Whether the number of its last term is of use. Of a share it gets only the sign. */
  readonly allows?: (value: number) => boolean
}

const ANGLE = { deg: Math.PI / 180, rad: 1 }
const LENGTH = { m: 1, cm: 0.01, mm: 0.001 }
const LENGTHS = [LENGTH, LENGTH, LENGTH]

export const ORBIT: Form = {
  units: [ANGLE, ANGLE, LENGTH],
  wanted: 'two angles (deg, rad) and a distance (m, cm, mm, %), any of them auto, such as "45deg 60deg 2m"',
  allows: (value) => value >= 0,
}
export const TARGET: Form = {
  units: LENGTHS,
  wanted: 'three lengths (m, cm, mm), any of them auto, such as "0m 1.5m 0m"',
}
export const FIELD_OF_VIEW: Form = {
  units: [ANGLE],
  wanted: 'auto or an angle between 0deg and 180deg, such as "30deg"',
  allows: (value) => value > 0 && value < Math.PI,
}
export const SPEED: Form = { units: [ANGLE], wanted: 'auto or an angle (deg, rad, %), such as "30deg"' }
export const POINT: Form = { units: LENGTHS, wanted: 'three numbers, such as "0 1.5 0.2"', isExact: true }

/** Far beyond any scene, and small enough for a camera's matrices. */
const MAX_NUMBER = 1e9
const NUMBER = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)([a-z%]*)$/

/** Reads text such as `45deg auto 2m`. For other text it reports `INVALID_ATTRIBUTE`, and gives `undefined`. */
export function parseTerms(
  name: string,
  given: unknown,
  form: Form,
  report: (error: PlaysetError) => void,
): Term[] | undefined {
  const text = String(given).trim()
  const words = text ? text.toLowerCase().split(/\s+/, 4) : []
  const terms = words.map((word, i) => parseTerm(word, form, i))
  if (!terms.includes(null) && !(form.isExact && terms.length < form.units.length)) return terms as Term[]
  const shown = text.length > 60 ? `${text.slice(0, 60)}...` : text
  report(new PlaysetError('INVALID_ATTRIBUTE', `${name}="${shown}" is ignored. Give it ${form.wanted}.`))
  return undefined
}

/** Gives `null` for a word that is no term. */
function parseTerm(word: string, { units, isExact, allows }: Form, place: number): Term | null {
  const sizes = units[place]
  if (!sizes) return null
  if (!isExact && /^(auto|[+-]?infinity)$/.test(word)) return undefined
  const [, digits, unit] = NUMBER.exec(word) ?? []
  const isShare = unit === '%' && !isExact
  const value = Number(digits) * (isShare ? 0.01 : unit ? sizes[unit] : 1)
  // A bare angle is in radians, so one of more than a turn was meant as degrees.
  const limit = !unit && sizes === ANGLE ? 2 * Math.PI : MAX_NUMBER
  const isUseless = place === units.length - 1 && allows?.(isShare ? Math.sign(value) : value) === false
  return Math.abs(value) <= limit && !isUseless ? { value, isShare } : null
}

/** The number that a term stands for, where 100% is `basis`. */
export function resolve(term: Term, basis: number, auto: number = basis): number {
  return term ? term.value * (term.isShare ? basis : 1) : auto
}
