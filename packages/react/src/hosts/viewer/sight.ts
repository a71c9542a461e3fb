import { Vector3 } from 'three'
import { castPickRay, pickAt } from '../../render/picking/pick-at.js'
import { PickRay } from '../../render/picking/pick-ray.js'
import type { View } from '../../render/view/view.js'

/** A surface nearer to a point than this share of the content's radius does not cover it, as typed numbers are rounded. */
const TOLERANCE = 0.03
/** From a place in the picture to the two others that give a surface's normal, in halves of the picture. */
const NEIGHBOUR = 1e-4
/** How many directions round a point are tried for one from which it can be seen. */
const DIRECTIONS = 32
const GOLDEN_ANGLE = 2.39996

/** Whether something solid is drawn between a point and a place `distance` away from it along a unit vector. */
export function isCovered(view: View, point: Vector3, direction: Vector3, distance: number): boolean {
  const pick = new PickRay(view.camera, 0, 0)
  pick.isSolidOnly = true
  pick.ray.origin.copy(point).addScaledVector(direction, distance)
  pick.ray.direction.copy(direction).negate()
  pick.distance = distance - TOLERANCE * (view.subject?.sphere.radius ?? 0)
  castPickRay(view, pick)
  return pick.nearest !== undefined
}

/** A direction from which a point can be seen: its normal if that will do, or else one that is near to it. */
export function findViewpoint(view: View, point: Vector3, normal: Vector3 | undefined): Vector3 {
  const { center, radius } = view.subject!.sphere
  const eye = view.camera.getWorldPosition(new Vector3())
  const best = (normal?.clone() ?? point.clone().sub(center)).normalize()
  // Things are best seen from a little above.
  if (!normal) best.y = Math.max(best.y, 0.2)
  // A little of the present direction makes it the shorter way, and gives a point on the axis a side.
  best.addScaledVector(eye.clone().sub(center).normalize(), 0.1).normalize()
  const others = Array.from({ length: DIRECTIONS }, (_, i) =>
    new Vector3().setFromSphericalCoords(1, Math.acos(1 - (2 * i + 1) / DIRECTIONS), i * GOLDEN_ANGLE),
  ).toSorted((a, b) => b.dot(best) - a.dot(best))
  const distance = Math.max(radius, eye.distanceTo(center))
  const seesPoint = (direction: Vector3): boolean => {
    const sight = center.clone().addScaledVector(direction, distance).sub(point)
    const length = sight.length()
    return !(normal && normal.dot(sight) < 0) && !isCovered(view, point, sight.normalize(), length)
  }
  return [best, ...others].find(seesPoint) ?? best
}

/** The surface at a place in the picture, from -1 to 1 with y up. Three close points give a normal for any drawer. */
export function surfaceAt(view: View, x: number, y: number): { position: Vector3; normal: Vector3 } | undefined {
  const position = pickAt(view, x, y)?.point
  if (!position) return undefined
  // Of the neighbours on either side the nearer counts, since the other may be beyond an edge.
  const along = (right: number, up: number): Vector3 | undefined =>
    [1, -1]
      .flatMap(
        (side) =>
          pickAt(view, x + right * side, y + up * side)
            ?.point.sub(position)
            .multiplyScalar(side) ?? [],
      )
      .toSorted((a, b) => a.lengthSq() - b.lengthSq())[0]
  const right = along(NEIGHBOUR, 0)
  const up = along(0, NEIGHBOUR)
  const normal = right && up ? right.cross(up) : view.camera.getWorldPosition(new Vector3()).sub(position)
  return { position, normal: normal.normalize() }
}
