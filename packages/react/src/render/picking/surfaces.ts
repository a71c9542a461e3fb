import type { Box3, Camera, InstancedMesh, Mesh, Object3D, SkinnedMesh } from 'three'
import type { Entity } from '#core'
import { Follower } from '../view/follower.js'
import type { View } from '../view/view.js'
import type { ViewInternals } from '../view/view-internals.js'
import { VertexBounds } from './vertex-bounds.js'

const isSurface = (object: Object3D, camera: Camera): boolean =>
  ('isMesh' in object || 'isSprite' in object) && object.layers.test(camera.layers)

/** Visits all that is visible and drawn in an object, each with the nearest `userData.part` at or above it. */
export function forEachDrawnObject(
  object: Object3D,
  camera: Camera,
  visit: (drawn: Object3D, part: string | undefined) => void,
  part?: string,
): void {
  if (!object.visible) return
  if (typeof object.userData.part === 'string') part = object.userData.part
  if ('geometry' in object && object.layers.test(camera.layers)) visit(object, part)
  for (const child of object.children) forEachDrawnObject(child, camera, visit, part)
}

/**
 * Visits the surfaces of a view's scene that no drawer answers for: the three.js elements inside an `<Entity>`, each with
 * that entity and the name of its object, and all others with entity 0.
 */
export function forEachSceneSurface(
  view: View,
  visit: (surface: Object3D, entity: Entity, part: string | undefined) => void,
): void {
  const walk = (object: Object3D, entity: Entity, part: string | undefined): void => {
    if (!object.visible || object === view.root) return
    if (object instanceof Follower) entity = object.owner.entity
    if (typeof object.userData.part === 'string') part = object.userData.part
    else if (entity !== 0) part = object.name || part
    if (isSurface(object, view.camera)) visit(object, entity, part)
    for (const child of object.children) walk(child, entity, part)
  }
  const { sceneSwitch } = view as ViewInternals
  sceneSwitch?.enter()
  try {
    walk(view.scene, 0, undefined)
  } finally {
    sceneSwitch?.leave()
  }
}

/** Grows a box round one mesh or three.js sprite, in world space. */
export function addSurfaceBounds(box: Box3, surface: Object3D): void {
  // Skinned and instanced meshes have a box of their own, which goes stale as they move.
  const measured =
    'computeBoundingBox' in surface ? (surface as SkinnedMesh | InstancedMesh) : (surface as Mesh).geometry
  surface.updateWorldMatrix(true, false)
  if (
    box instanceof VertexBounds &&
    'isMesh' in surface &&
    !('isInstancedMesh' in surface || 'isBatchedMesh' in surface)
  ) {
    const mesh = surface as Mesh
    const { position } = mesh.geometry.attributes
    // The vertices of an instanced geometry, such as a wide line's, are only a pattern.
    const isPlain = position && !('isInstancedBufferGeometry' in mesh.geometry)
    if (isPlain && box.addMesh(position.count, (i, out) => mesh.getVertexPosition(i, out), mesh.matrixWorld)) return
  }
  if (measured === surface || !measured.boundingBox) measured.computeBoundingBox()
  box.union(measured.boundingBox!.clone().applyMatrix4(surface.matrixWorld))
}

/** For a drawer's `bounds`: grows a box round all that is visible in a three.js object, as it is posed. */
export function addObjectBounds(box: Box3, object: Object3D, view: View): void {
  forEachDrawnObject(object, view.camera, (surface) => addSurfaceBounds(box, surface))
}
