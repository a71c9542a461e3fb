/** `Math.atan2` to within a few rounding errors, with the same bits in every JavaScript engine. Never -0. */
export function atan2(y: number, x: number): number {
  if (y === 0) return x < 0 ? Math.PI : 0
  const length = Math.sqrt(x * x + y * y)
  // The tangent of half the angle. Seven more halvings leave so little that a short series is exact.
  let t = x > 0 ? y / (length + x) : Math.max(-1e99, Math.min(1e99, (length - x) / y))
  for (let i = 0; i < 7; i++) t /= 1 + Math.sqrt(1 + t * t)
  const s = t * t
  return 256 * t * (1 - s * (1 / 3 - s * (1 / 5 - s / 7)))
}
