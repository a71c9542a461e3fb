import { sineAndCosine } from './sine-cosine.js'

/** π/2 in parts, each but the last short enough that its multiples up to `MAX_QUICK_ANGLE` are exact. */
const HALF_PI_PARTS = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487111665e-21, 8.4784276603689e-32]
const MAX_QUICK_ANGLE = 2 ** 20
/** The binary places of π/2 that the largest number needs. */
const PLACES = 1280n

const scratch = /* @__PURE__ */ new Float64Array(2)
let longHalfPi: bigint | undefined

/** `Math.tan` to within a few rounding errors, with the same bits in every JavaScript engine. */
export function tan(radians: number): number {
  if (radians === 0) return radians
  if (!Number.isFinite(radians)) return NaN
  // Near its poles and zeros, the tangent needs more digits of the remainder than `sineAndCosine` keeps.
  const size = Math.abs(radians)
  const isOdd = size < MAX_QUICK_ANGLE ? reduce(size) : reduceLarge(size)
  sineAndCosine(scratch, 0)
  return Math.sign(radians) * (isOdd ? -scratch[1] / scratch[0] : scratch[0] / scratch[1])
}

/** Takes the nearest number of quarter turns from an angle, leaves the rest in `scratch`, and says if that was odd. */
function reduce(angle: number): boolean {
  const quarters = Math.round(angle * (2 / Math.PI))
  scratch[0] = angle
  for (let i = 0; i < HALF_PI_PARTS.length; i++) scratch[0] -= quarters * HALF_PI_PARTS[i]
  return quarters % 2 === 1
}

/** Like `reduce`, in fixed point. */
function reduceLarge(angle: number): boolean {
  // Machin's formula.
  longHalfPi ??= 8n * arccotangent(5n) - 2n * arccotangent(239n)
  const whole = Math.floor(angle)
  const fixed = (BigInt(whole) << PLACES) + (BigInt((angle - whole) * 2 ** 32) << (PLACES - 32n))
  const quarters = (fixed + longHalfPi / 2n) / longHalfPi
  scratch[0] = Number((fixed - quarters * longHalfPi) >> (PLACES - 150n)) / 2 ** 150
  return quarters % 2n === 1n
}

function arccotangent(x: bigint): bigint {
  let sum = 0n
  let power = (1n << PLACES) / x
  for (let n = 1n; power !== 0n; n += 2n) {
    sum += power / n
    power /= -x * x
  }
  return sum
}
