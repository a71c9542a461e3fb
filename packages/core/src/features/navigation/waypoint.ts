import type { Island } from './regions.js'
import type { Sector } from './sectors.js'
import type { Walls } from './walls.js'

/** Stands for a waypoint's id, where a way leads straight to its end. */
export const ROOT = -1

const NO_SECTORS: readonly Sector[] = []

/** A place where a way may bend: a corner of an outline, or a gate between two rooms. */
export class Waypoint {
  /** Ids are reused as the level changes, so no tie may go by them. */
  id = -1
  /** The normals of the faces that meet at a corner. Zero for a gate. */
  ax = 0.5
  ay = 0.5
  bx = 0.5
  by = 0.5
  /** The room of a corner, or the two of a gate. */
  sectors: readonly Sector[] = NO_SECTORS
  /** Its pocket in each of those. Found when first needed. */
  islands: (Island | undefined)[] | undefined = undefined

  constructor(
    readonly x: number,
    readonly y: number,
  ) {
    this.ax = this.ay = this.bx = this.by = 0
  }
}

/** An order that does not tell how the level came to be as it is. */
export function byPlace(a: Waypoint, b: Waypoint): number {
  if (a.x !== b.x) return a.x < b.x ? -1 : 1
  if (a.y !== b.y) return a.y < b.y ? -1 : 1
  return a.ax - b.ax || a.ay - b.ay || a.bx - b.bx || a.by - b.by
}

/** Whether the line from a point only touches the wall at a corner, as a shortest way does. */
export function isTangent(corner: Waypoint, point: { readonly x: number; readonly y: number }, walls: Walls): boolean {
  const slack = walls.skin * 2
  const a = (point.x - corner.x) * corner.ax + (point.y - corner.y) * corner.ay
  const b = (point.x - corner.x) * corner.bx + (point.y - corner.y) * corner.by
  return (a <= slack || b <= slack) && (a >= -slack || b >= -slack)
}
