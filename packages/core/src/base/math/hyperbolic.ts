import { exp, expm1, log, log1p } from './powers.js'

/** From here on, e^-x is lost beside e^x. */
const LARGE_EXPONENT = 20
/** From here on, 1 is lost beside x². */
const LARGE = 2 ** 28

/** e^x / 2, also where e^x itself is too large for a number. */
function halfExp(x: number): number {
  if (x < 709) return exp(x) / 2
  const root = exp(x / 2)
  return (root / 2) * root
}

/** `Math.sinh` to within a few rounding errors, with the same bits in every JavaScript engine. */
export function sinh(x: number): number {
  const size = Math.abs(x)
  if (size > LARGE_EXPONENT) return Math.sign(x) * halfExp(size)
  const grown = expm1(size)
  return (Math.sign(x) * (grown + grown / (grown + 1))) / 2
}

/** `Math.cosh` to within a few rounding errors, with the same bits in every JavaScript engine. */
export function cosh(x: number): number {
  const half = halfExp(Math.abs(x))
  return half + 0.25 / half
}

/** `Math.tanh` to within a few rounding errors, with the same bits in every JavaScript engine. */
export function tanh(x: number): number {
  if (Math.abs(x) > LARGE_EXPONENT) return Math.sign(x)
  const grown = expm1(2 * Math.abs(x))
  return (Math.sign(x) * grown) / (grown + 2)
}

/** `Math.asinh` to within a few rounding errors, with the same bits in every JavaScript engine. */
export function asinh(x: number): number {
  const size = Math.abs(x)
  if (size > LARGE) return Math.sign(x) * (log(size) + Math.LN2)
  return Math.sign(x) * log1p(size + (x * x) / (1 + Math.sqrt(1 + x * x)))
}

/** `Math.acosh` to within a few rounding errors, with the same bits in every JavaScript engine. */
export function acosh(x: number): number {
  if (x < 1) return NaN
  if (x > LARGE) return log(x) + Math.LN2
  return log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)))
}

/** `Math.atanh` to within a few rounding errors, with the same bits in every JavaScript engine. */
export function atanh(x: number): number {
  const size = Math.abs(x)
  return size > 1 ? NaN : (Math.sign(x) * log1p((2 * size) / (1 - size))) / 2
}
