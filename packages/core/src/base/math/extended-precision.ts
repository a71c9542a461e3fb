// The logarithm and the exponential with about 12 more bits than a number has, as the sum of a high and a low part. A
// power multiplies the error of its logarithm by up to 700, so it needs those. Only +, -, * and / are used, which every
// engine rounds alike.

/** A number with more precision, as an unevaluated sum. */
export interface Extended {
  high: number
  low: number
}

/** ln 2 in two parts, the first short enough that its multiples are exact. */
const LN2_HIGH = 0.6931471803691238
const LN2_LOW = 1.9082149292705877e-10
/** What the number 1 / 3 lacks of a third. */
export const THIRD_LOW = 1.850371707708594e-17
const SMALLEST_NORMAL = 2.2250738585072014e-308
/** 2^27 + 1, which splits a number into two halves whose products are exact. */
const SPLITTER = 134217729

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8))
const result: Extended = { high: 0.5, low: 0.5 }

/** For a whole exponent from -1022 to 1023. */
function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20)
  bits.setUint32(4, 0)
  return bits.getFloat64(0)
}

/** What rounding takes from `a + b`. */
function sumError(a: number, b: number): number {
  const sum = a + b
  const fromB = sum - a
  return a - (sum - fromB) + (b - fromB)
}

/** What rounding takes from `a * b`, by Dekker's method. */
function productError(a: number, b: number): number {
  const aHigh = a * SPLITTER - (a * SPLITTER - a)
  const bHigh = b * SPLITTER - (b * SPLITTER - b)
  const aLow = a - aHigh
  const bLow = b - bHigh
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow
}

/** The natural logarithm of a finite `x` above 0, times `factor + factorLow`. The next call overwrites the result. */
export function scaledLog(x: number, factor: number, factorLow: number): Readonly<Extended> {
  // x is mantissa * 2^exponent, with the mantissa between √½ and √2.
  const isSubnormal = x < SMALLEST_NORMAL
  bits.setFloat64(0, isSubnormal ? x * 2 ** 54 : x)
  const word = bits.getUint32(0)
  const isHalved = (word & 0xfffff) > 0x6a09e
  const exponent = (word >>> 20) - (isHalved ? 1022 : 1023) - (isSubnormal ? 54 : 0)
  bits.setUint32(0, (word & 0xfffff) | (isHalved ? 0x3fe00000 : 0x3ff00000))
  const mantissa = bits.getFloat64(0)

  // Its logarithm is 2 (s + s³/3 + s⁵/5 + ...). The first two terms need their low parts.
  const above = mantissa - 1
  const below = mantissa + 1
  const s = above / below
  const sLow = (above - s * below - productError(s, below) - s * sumError(mantissa, 1)) / below
  const square = s * s
  const cube = square * s
  const cubeLow = productError(square, s) + productError(s, s) * s
  const second = cube * (1 / 3)
  const secondLow = productError(cube, 1 / 3) + cube * THIRD_LOW + cubeLow / 3
  let rest = 0
  for (let n = 27; n >= 5; n -= 2) rest = (rest + 1 / n) * square
  const series = s + second
  const seriesLow = sumError(s, second) + sLow / (1 - square) + secondLow + rest * cube

  const sum = exponent * LN2_HIGH + 2 * series
  const sumLow = sumError(exponent * LN2_HIGH, 2 * series) + exponent * LN2_LOW + 2 * seriesLow
  const high = sum + sumLow
  result.high = high * factor
  result.low = productError(high, factor) + sumError(sum, sumLow) * factor + high * factorLow
  return result
}

/** e^x - 1 - x by its Taylor series, for an x between -0.7 and 0.7. */
export function exponentialTail(x: number): number {
  let sum = 0
  for (let n = 17; n >= 3; n--) sum = (1 + sum) * (x / n)
  return (x * x * (1 + sum)) / 2
}

/** e to the power of `high + low`. A result that a number can hold exactly is exact. */
export function extendedExp(high: number, low: number): number {
  if (high > 710) return Infinity
  if (high < -746) return 0
  const doublings = Math.round(high * Math.LOG2E)
  const reduced = high - doublings * LN2_HIGH
  const correction = low - doublings * LN2_LOW
  const x = reduced + correction
  const value = 1 + x + (sumError(1, x) + sumError(reduced, correction) * (1 + x) + exponentialTail(x))
  // In two steps, since the whole power of two may be too large or too small for a number.
  const half = doublings >> 1
  return value * powerOfTwo(half) * powerOfTwo(doublings - half)
}
