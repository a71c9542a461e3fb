import type { Island } from './regions.js'
import type { Sector } from './sectors.js'
import type { Walls } from './walls.js'

/** Takes the place of the next waypoint's id where a path leads straight to the field's root. */
export const ROOT = -1

const NO_SECTORS: readonly Sector[] = []

/** A place where a path may bend: a corner of an outline, or a portal between two sectors. */
export class Waypoint {
  /** Ids are reused as the level changes, so they must never break a tie. */
  id = -1
  /** The normals of the two faces that meet at a corner. Zero for a portal. */
  ax = 0.5
  ay = 0.5
  bx = 0.5
  by = 0.5
  /** The sector of a corner, or the two of a portal. */
  sectors: readonly Sector[] = NO_SECTORS
  /** Its island in each of its sectors. Found when first needed. */
  islands: (Island | undefined)[] | undefined = undefined

  constructor(
    readonly x: number,
    readonly y: number,
  ) {
    this.ax = this.ay = this.bx = this.by = 0
  }
}

/** Orders waypoints by position, which unlike their ids does not depend on the level's history. */
export function byPlace(a: Waypoint, b: Waypoint): number {
  if (a.x !== b.x) return a.x < b.x ? -1 : 1
  if (a.y !== b.y) return a.y < b.y ? -1 : 1
  return a.ax - b.ax || a.ay - b.ay || a.bx - b.bx || a.by - b.by
}

/** Whether the line from a point to a corner only touches the corner's wall, as a shortest path does. */
export function isTangent(corner: Waypoint, point: { readonly x: number; readonly y: number }, walls: Walls): boolean {
  const slack = walls.skin * 2
  const a = (point.x - corner.x) * corner.ax + (point.y - corner.y) * corner.ay
  const b = (point.x - corner.x) * corner.bx + (point.y - corner.y) * corner.by
  return (a <= slack || b <= slack) && (a >= -slack || b >= -slack)
}
