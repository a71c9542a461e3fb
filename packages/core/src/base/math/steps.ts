const TURN = 2 * Math.PI

/** The turn from one angle to another by the shorter way, from -π to π. */
export function angleDifference(from: number, to: number): number {
  const turn = (to - from) % TURN
  if (turn > Math.PI) return turn - TURN
  return turn < -Math.PI ? turn + TURN : turn + 0
}

/** `from`, moved by at most `step` towards `to`. */
export function stepNumber(from: number, to: number, step: number): number {
  return Math.abs(to - from) <= step ? to : from + Math.sign(to - from) * step
}

/** `from`, turned by at most `step` towards `to`, by the shorter way. */
export function stepAngle(from: number, to: number, step: number): number {
  const turn = angleDifference(from, to)
  return Math.abs(turn) <= step ? to : from + Math.sign(turn) * step
}
