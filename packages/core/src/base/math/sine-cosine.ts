/**
 * Replaces the angle at `at` with its sine, followed by its cosine, to within a rounding error. Together they cost less
 * than one of `Math.sin` and `Math.cos`, and unlike those they give the same bits in every JavaScript engine.
 */
export function sineAndCosine(angles: Float64Array, at: number): void {
  const angle = angles[at]
  const quarters = Math.floor(angle * (2 / Math.PI) + 0.5)
  // π/2 in two parts, the first short enough that its multiples are exact.
  const x = angle - quarters * 1.5707963109016418 - quarters * 1.5893254773528196e-8
  const s = x * x
  // Taylor series, which within an eighth of a turn need no more terms than these.
  let sine = 1 / 6227020800 - s * (1 / 1307674368000)
  sine = x + x * s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * (1 / 362880 + s * (-1 / 39916800 + s * sine)))))
  let cosine = -1 / 3628800 + s * (1 / 479001600 - s * (1 / 87178291200 - s * (1 / 20922789888000)))
  cosine = 1 + s * (-1 / 2 + s * (1 / 24 + s * (-1 / 720 + s * (1 / 40320 + s * cosine))))
  const sign = 1 - (quarters & 2)
  angles[at] = sign * (quarters & 1 ? cosine : sine)
  angles[at + 1] = sign * (quarters & 1 ? -sine : cosine)
}
