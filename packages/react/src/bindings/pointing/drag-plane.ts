import { Plane, Vector3, type Camera } from 'three'
import type { PickRay } from '../../render/picking/pick-ray.js'

const NORMALS = { xy: [0, 0, 1], xz: [0, 1, 0], yz: [1, 0, 0] } as const

/** The plane through `point` that a `Draggable` names. */
export function dragPlane(name: keyof typeof NORMALS | 'screen', point: Vector3, camera: Camera): Plane {
  const normal = name === 'screen' ? camera.getWorldDirection(new Vector3()) : new Vector3(...NORMALS[name])
  return new Plane().setFromNormalAndCoplanarPoint(normal, point)
}

/** Where a line of sight meets a plane, unless that is out of the camera's range, as it is near the horizon. */
export function pointOnPlane({ ray, distance }: PickRay, plane: Plane): Vector3 | undefined {
  const along = ray.distanceToPlane(plane)
  if (along === null || along > distance) return undefined
  // Projecting removes rounding error, so that a drag along the ground leaves the height as it was.
  return plane.projectPoint(ray.at(along, new Vector3()), new Vector3())
}
