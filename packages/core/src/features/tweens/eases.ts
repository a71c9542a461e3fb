import { checkOption, exp, sineAndCosine } from '../../engine.js'

/** Saves hold an ease by its place here, so a new family goes at the end. */
const FAMILIES = ['quad', 'cubic', 'quart', 'quint', 'sine', 'expo', 'circ', 'back', 'elastic', 'bounce'] as const
/** The place of `back` among them. The powers have the places before `sine`. */
const BACK = 7
const DIRECTIONS = ['In', 'Out', 'InOut']

/**
 * How a tween speeds up and slows down. `In` has the family's curve at the start, `Out` at the end, and `InOut` at both.
 * From `quad` to `quint` each is sharper than the last. `back` and `elastic` overshoot.
 */
export type Ease =
  | 'linear'
  | `${'quad' | 'cubic' | 'quart' | 'quint' | 'sine' | 'expo' | 'circ' | 'back' | 'elastic' | 'bounce'}${'In' | 'Out' | 'InOut'}`

const listEases = (): [Ease, ...Ease[]] => [
  'linear',
  ...FAMILIES.flatMap((family) => DIRECTIONS.map((direction) => (family + direction) as Ease)),
]

export const EASES = /* @__PURE__ */ listEases()

/** The place of `'linear'` in `EASES`. */
export const LINEAR = 0

/** How far `back` overshoots: a tenth of the way. */
const OVERSHOOT = 1.70158
/** The length of a swing of `elastic`, as a share of the whole. */
const SWING = 0.3

/** An ease's place in `EASES`. Throws for what is none. */
export function easeNumber(name: Ease): number {
  const number = EASES.indexOf(name)
  if (number >= 0) return number
  const given = typeof name === 'function' ? 'a function, which no save could hold' : `"${name}"`
  checkOption('ease', given, false, `"linear", or one of ${FAMILIES.join(', ')} with In, Out or InOut, as in "quadOut"`)
  return 0
}

function bounceOut(t: number): number {
  const x = t * 2.75
  if (x < 1) return x * x
  if (x < 2) return (x - 1.5) * (x - 1.5) + 0.75
  return x < 2.5 ? (x - 2.25) * (x - 2.25) + 0.9375 : (x - 2.625) * (x - 2.625) + 0.984375
}

/** The `In` forms of the rarer families. Apart from `applyEase`, so that it stays small enough to inline. */
function applyCurve(family: (typeof FAMILIES)[number], cell: Float64Array): void {
  const t = cell[0]
  if (family === 'sine') {
    cell[0] = (t * Math.PI) / 2
    sineAndCosine(cell, 0)
    cell[0] = 1 - cell[1]
  } else if (family === 'expo') {
    // The usual 2^(10t - 10) starts at 1/1024, which would be a jump.
    cell[0] = (exp(10 * Math.LN2 * t) - 1) / 1023
  } else if (family === 'circ') {
    cell[0] = 1 - Math.sqrt(1 - t * t)
  } else if (family === 'elastic') {
    cell[0] = ((1 - t) * 2 * Math.PI) / SWING
    sineAndCosine(cell, 0)
    cell[0] = exp(10 * Math.LN2 * (t - 1)) * cell[1]
  } else {
    cell[0] = 1 - bounceOut(1 - t)
  }
}

/**
 * Replaces the share of the time in `cell[0]` with the share of the way. The cell has two places, and spares boxing a
 * number for each call. 0 and 1 stay exactly as they are.
 */
export function applyEase(number: number, cell: Float64Array): void {
  const time = cell[0]
  if (number === LINEAR || time === 0 || time === 1) return
  // A division by 3 that stays with integers, and is exact for these small numbers.
  const family = ((number - 1) * 43) >> 7
  const direction = number - 1 - family * 3
  const isHalved = direction === 2
  const isMirrored = direction === 1 || (isHalved && time > 0.5)
  const t = (isMirrored ? 1 - time : time) * (isHalved ? 2 : 1)
  let way = t * t
  if (family < 4) {
    for (let power = 0; power < family; power++) way *= t
  } else if (family === BACK) {
    way *= (OVERSHOOT + 1) * t - OVERSHOOT
  } else {
    cell[0] = t
    applyCurve(FAMILIES[family], cell)
    way = cell[0]
  }
  if (isHalved) way /= 2
  cell[0] = isMirrored ? 1 - way : way
}

const scratch = /* @__PURE__ */ new Float64Array(2)

/** How far a tween with this ease has come after a share `t` of its time, from 0 to 1. It is the same in every browser. */
export function ease(name: Ease, t: number): number {
  scratch[0] = Math.max(0, Math.min(1, t))
  applyEase(easeNumber(name), scratch)
  return scratch[0]
}
