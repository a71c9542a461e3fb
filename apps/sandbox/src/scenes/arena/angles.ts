import { cos, sin } from 'playset'

/** The point on the ground that lies `distance` from the centre, along a heading. */
export function along(heading: number, distance: number, y = 0): [number, number, number] {
  return [sin(heading) * distance, y, cos(heading) * distance]
}
