import type { Entity, Vec3 } from '../../../engine.js'
import { distance, lengthOf } from './polygon.js'

/** A jump's arc rises above the straight line by this share of its length. */
const ARC = 0.25

/** An agent's way over a link. It is saved as it is, so its fields are a file format. */
export interface Crossing {
  readonly agent: Entity
  readonly link: Entity
  readonly isLadder: boolean
  /** Where the agent's feet start and land. */
  readonly from: Vec3
  readonly to: Vec3
  /** How far it has got, in units. */
  covered: number
}

export function lengthOfCrossing({ isLadder, from, to }: Crossing): number {
  return isLadder ? lengthOf(to.x - from.x, to.z - from.z) + Math.abs(to.y - from.y) : distance(from, to)
}

/** Fills `out` with where the agent's feet are. */
export function placeOnCrossing(crossing: Crossing, out: Vec3): Vec3 {
  const { isLadder, from, to, covered } = crossing
  const length = lengthOfCrossing(crossing)
  const rise = to.y - from.y
  let share = covered < length ? covered / length : 1
  if (isLadder) {
    const climb = Math.abs(rise)
    const level = length - climb
    const climbed = Math.min(climb, Math.max(0, rise > 0 ? covered : covered - level))
    out.y = from.y + Math.sign(rise) * climbed
    share = level > 0 ? Math.min(1, (covered - climbed) / level) : 1
  } else {
    // The arc of a jump between two heights also has to clear the edge of the upper floor.
    out.y = from.y + rise * share + 4 * share * (1 - share) * (length + Math.abs(rise)) * ARC
  }
  out.x = from.x + (to.x - from.x) * share
  out.z = from.z + (to.z - from.z) * share
  return out
}
