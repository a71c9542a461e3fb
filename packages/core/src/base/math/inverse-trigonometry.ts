/** What the number π / 4 lacks of its true value. */
const QUARTER_PI_LOW = 3.061616997868383e-17

/** The Taylor series of the arctangent, for an x no further from 0 than 0.5. */
function series(x: number): number {
  const square = x * x
  let sum = 0
  for (let n = 53; n >= 3; n -= 2) sum = (1 / n - sum) * square
  return x - x * sum
}

/** `Math.atan` to within a few rounding errors, with the same bits in every JavaScript engine. */
export function atan(x: number): number {
  const size = Math.abs(x)
  if (size <= 0.5) return Math.sign(x) * series(size)
  if (size < 2) return Math.sign(x) * (Math.PI / 4 + (series((size - 1) / (size + 1)) + QUARTER_PI_LOW))
  return Math.sign(x) * (Math.PI / 2 - (series(1 / size) - 2 * QUARTER_PI_LOW))
}

/** `Math.asin` to within a few rounding errors, with the same bits in every JavaScript engine. */
export function asin(x: number): number {
  return atan(x / Math.sqrt(Math.abs(x) < 0.5 ? 1 - x * x : (1 - x) * (1 + x)))
}

/** `Math.acos` to within a few rounding errors, with the same bits in every JavaScript engine. */
export function acos(x: number): number {
  return 2 * atan(Math.sqrt((1 - x) / (1 + x)))
}
