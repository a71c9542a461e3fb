// A loose box is larger than its shape, so that most moves touch neither the trees nor the list of pairs.

import { InvalidShape } from '../shared/space.js'
import { toleranceAt } from './narrow-phase-2d.js'
import type { ShapeTable } from './shape-table.js'
import { HAS_PATH, STATIC } from './traits.js'

/** Beyond this, neighbouring numbers are too far apart for any shape. */
export const MAX_COORDINATE = 1e15

/** A loose box has room for this many ticks of steady motion, and for `SLACK` of the shape's size on every side. */
const TICKS_AHEAD = 30
const SLACK = 0.03

/**
 * Whether a shape's loose box holds its whole path since the last tick, with a margin for shapes that only touch it.
 */
export function holdsPath({ positions, tightBoxes, boxes }: ShapeTable, index: number): boolean {
  const at = index * 4
  const touch = toleranceAt(positions[at], positions[at + 1]) * 4
  const backX = positions[at + 2] - positions[at]
  const backY = positions[at + 3] - positions[at + 1]
  const reachX = Math.abs(backX) / 2 + touch
  const reachY = Math.abs(backY) / 2 + touch
  return (
    tightBoxes[at] + backX / 2 - reachX >= boxes[at] &&
    tightBoxes[at + 1] + backY / 2 - reachY >= boxes[at + 1] &&
    tightBoxes[at + 2] + backX / 2 + reachX <= boxes[at + 2] &&
    tightBoxes[at + 3] + backY / 2 + reachY <= boxes[at + 3]
  )
}

/** Gives a shape a new loose box. Throws `InvalidShape` where it is out of range. */
export function measureLooseBox({ positions, tightBoxes, boxes, traits }: ShapeTable, index: number): void {
  const at = index * 4
  for (let k = at; k < at + 4; k++) {
    if (Math.abs(tightBoxes[k]) < MAX_COORDINATE) continue
    const where = `(${positions[at]}, ${positions[at + 1]})`
    throw new InvalidShape(
      `is at ${where}. Keep it within ±${MAX_COORDINATE.toExponential()}, and look for a division by zero.`,
    )
  }
  const size = Math.min(tightBoxes[at + 2] - tightBoxes[at], tightBoxes[at + 3] - tightBoxes[at + 1])
  const slack = (traits[index] & STATIC ? 0 : size * SLACK) + toleranceAt(positions[at], positions[at + 1]) * 8
  for (let k = at; k < at + 2; k++) {
    const step = positions[k] - positions[k + 2]
    // A step this long is a jump, which does not predict where the shape goes next.
    const ahead = Math.abs(step) > size * 4 ? 0 : Math.max(-size * 4, Math.min(size * 4, step * TICKS_AHEAD))
    const behind = traits[index] & HAS_PATH ? -step : 0
    boxes[k] = tightBoxes[k] + Math.min(0, ahead, behind) - slack
    boxes[k + 2] = tightBoxes[k + 2] + Math.max(0, ahead, behind) + slack
  }
}
