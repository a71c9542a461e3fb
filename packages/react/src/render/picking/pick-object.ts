import {
  Raycaster,
  type Intersection,
  type Line,
  type Material,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from 'three'
import type { Entity } from '#core'
import type { PickRay } from './pick-ray.js'

/** Tests a three.js object by its own `raycast`. One that is no entity's only hides what is behind it, if it is solid. */
export function pickSurface(pick: PickRay, object: Object3D, entity: Entity, part: string | undefined): void {
  const counts = (material: Material | undefined): boolean =>
    material !== undefined && material.visible && (entity !== 0 || (material.depthWrite && !material.transparent))
  const materials = [(object as Mesh).material].flat()
  if (!materials.some(counts) || pick.ignores?.(entity)) return
  object.updateWorldMatrix(true, false)
  const raycaster = new Raycaster(pick.ray.origin, pick.ray.direction, 0, pick.distance)
  raycaster.camera = pick.camera
  if ('isLine' in object || 'isPoints' in object) {
    const threshold = reachOfPointer(pick, object as Line)
    raycaster.params.Line.threshold = threshold
    raycaster.params.Points.threshold = threshold
  }
  const hits: Intersection[] = []
  withPoseBounds(object, () => object.raycast(raycaster, hits))
  for (const { distance, face } of hits) {
    const material = materials[materials.length > 1 ? (face?.materialIndex ?? 0) : 0]
    if (counts(material)) pick.hit(distance, entity, part)
  }
}

/** Lines and points have no width, so they count within this share of the view's height: 6 pixels of 600. */
const POINTER_REACH = 0.01

/** `POINTER_REACH` in world units, at the distance of an object's centre. */
function reachOfPointer({ camera, ray }: PickRay, { geometry, matrixWorld }: Line): number {
  if (!geometry.boundingSphere) geometry.computeBoundingSphere()
  const distance = geometry.boundingSphere!.center.clone().applyMatrix4(matrixWorld).distanceTo(ray.origin)
  const viewHeight = (2 * ('isPerspectiveCamera' in camera ? distance : 1)) / camera.projectionMatrix.elements[5]
  return viewHeight * POINTER_REACH
}

/** How far a pose may take a skinned mesh beyond the one it was first measured in, in radii of that. */
const POSE_REACH = 3

/** three measures a skinned mesh once, and then misses whatever a later pose moves out of those bounds. */
function withPoseBounds(object: Object3D, raycast: () => void): void {
  if (!('isSkinnedMesh' in object)) return raycast()
  const mesh = object as SkinnedMesh
  if (!mesh.boundingSphere) mesh.computeBoundingSphere()
  const { boundingSphere, boundingBox } = mesh
  const roomy = boundingSphere!.clone()
  roomy.radius *= POSE_REACH
  Object.assign(mesh, { boundingSphere: roomy, boundingBox: null })
  try {
    raycast()
  } finally {
    Object.assign(mesh, { boundingSphere, boundingBox })
  }
}
