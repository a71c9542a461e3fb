/** In metres: overlaps below the first are rounding, and those below the second may come of resting on something. */
const SLIGHT = 0.001
const DEEP = 0.01

/** In radians: how far the body is turned each way, to see whether that frees it. */
const TURN = 0.05

/** How a part of a hinged body touches or overlaps a collider. */
export interface HingeTouch {
  /** In metres. */
  readonly depth: number
  /** How much of the collider's normal points up, and how much along the hinge's axis. */
  readonly upward: number
  readonly alongAxis: number
}

/** In metres: the widest gap that counts as a touch. */
export const TOUCH_REACH: number = SLIGHT

/**
 * Whether a collider keeps a hinged body from turning either way, other than by bearing it. `touchesAt` measures the body
 * as turned by an angle from where it starts.
 */
export function isJam(touchesAt: (angle: number) => HingeTouch[]): boolean {
  const start = touchesAt(0)
  if (start.length === 0) return false
  const turned = [touchesAt(TURN), touchesAt(-TURN)]
  if ([start, ...turned].every((touches) => touches.some(isInside))) return true
  // A door that fits its frame exactly starts with no overlap, and drives a corner into it whichever way it turns.
  return turned.every((touches) => touches.some(({ depth, upward }) => depth > SLIGHT && upward < 0.5))
}

/** A hinge cannot give along its axis, so friction holds it fast at the least overlap that way. */
function isInside({ depth, alongAxis }: HingeTouch): boolean {
  return depth > (Math.abs(alongAxis) > 0.99 ? SLIGHT : DEEP)
}
