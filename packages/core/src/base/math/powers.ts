import { exponentialTail, extendedExp, scaledLog, THIRD_LOW } from './extended-precision.js'

/** What `Math.LOG2E` and `Math.LOG10E` lack of their true values. */
const LOG2E_LOW = 2.0355273740931033e-17
const LOG10E_LOW = 1.098319650216765e-17

/** `Math.exp` to within a rounding error, with the same bits in every JavaScript engine. */
export function exp(x: number): number {
  return extendedExp(x, 0)
}

/** `Math.expm1` to within a few rounding errors, with the same bits in every JavaScript engine. */
export function expm1(x: number): number {
  if (x === 0) return x
  return Math.abs(x) < 0.7 ? x + exponentialTail(x) : exp(x) - 1
}

function logTimes(x: number, factor: number, factorLow: number): number {
  if (x === 0) return -Infinity
  if (x === Infinity) return x
  if (!(x > 0)) return NaN
  const { high, low } = scaledLog(x, factor, factorLow)
  return high + low
}

/** `Math.log` to within a rounding error, with the same bits in every JavaScript engine. */
export function log(x: number): number {
  return logTimes(x, 1, 0)
}

/** `Math.log2` to within a rounding error, with the same bits in every JavaScript engine. Whole for a power of 2. */
export function log2(x: number): number {
  return logTimes(x, Math.LOG2E, LOG2E_LOW)
}

/** `Math.log10` to within a rounding error, with the same bits in every JavaScript engine. Whole for a power of 10. */
export function log10(x: number): number {
  return logTimes(x, Math.LOG10E, LOG10E_LOW)
}

/** `Math.log1p` to within a few rounding errors, with the same bits in every JavaScript engine. */
export function log1p(x: number): number {
  const sum = 1 + x
  if (sum === 1 || x === Infinity) return x
  // The second term puts back what rounding took from the sum.
  return sum > 0 ? log(sum) + (x - (sum - 1)) / sum : log(sum)
}

/**
 * `Math.pow` and `**` to within a rounding error, with the same bits in every JavaScript engine. A result that a number
 * can hold exactly, such as `pow(10, 3)`, is exact.
 */
export function pow(base: number, exponent: number): number {
  if (exponent === 0) return 1
  if (exponent === 2) return base * base
  if (Number.isNaN(base) || Number.isNaN(exponent)) return NaN
  const size = Math.abs(base)
  const limit = size > 1 === exponent > 0 ? Infinity : 0
  if (Math.abs(exponent) === Infinity) return size === 1 ? NaN : limit
  const isNegative = base < 0 || Object.is(base, -0)
  const sign = isNegative && Math.abs(exponent % 2) === 1 ? -1 : 1
  if (size === 0 || size === Infinity) return sign * limit
  if (isNegative && !Number.isInteger(exponent)) return NaN
  if (size === 1) return sign
  const { high, low } = scaledLog(size, exponent, 0)
  return sign * extendedExp(high, low)
}

/** `Math.cbrt` to within a rounding error, with the same bits in every JavaScript engine. */
export function cbrt(x: number): number {
  if (x === 0 || !Number.isFinite(x)) return x
  const { high, low } = scaledLog(Math.abs(x), 1 / 3, THIRD_LOW)
  return Math.sign(x) * extendedExp(high, low)
}

/** `Math.hypot` to within a few rounding errors, with the same bits in every JavaScript engine. */
export function hypot(...values: number[]): number {
  let largest = 0
  for (let i = 0; i < values.length; i++) {
    if (Math.abs(values[i]) === Infinity) return Infinity
    largest = Math.max(largest, Math.abs(values[i]))
  }
  if (!(largest > 0)) return largest
  // Kahan's sum of scaled squares. V8 rounds in the same steps, so what Chrome recorded with `Math.hypot` still plays.
  let sum = 0
  let excess = 0
  for (let i = 0; i < values.length; i++) {
    const share = values[i] / largest
    const term = share * share - excess
    const next = sum + term
    excess = next - sum - term
    sum = next
  }
  return Math.sqrt(sum) * largest
}
