import { atan2, cos, sin, type Vec3 } from 'playset'

/** From one heading to another by the shorter way: -π to π. */
export const turnBetween = (from: number, to: number): number => atan2(sin(to - from), cos(to - from))

/** The turn about Y that makes a model at `from` face `to`. */
export const headingTo = (from: Vec3, to: Vec3): number => atan2(to.x - from.x, to.z - from.z)

/** The point on the ground that lies `distance` from the centre, along a heading. */
export function along(heading: number, distance: number, y = 0): [number, number, number] {
  return [sin(heading) * distance, y, cos(heading) * distance]
}
