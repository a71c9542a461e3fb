import type { Object3D } from 'three'

/** An object and all below it, parents first. A clone lists its objects in the same order as its original. */
export function objectsIn(root: Object3D): Object3D[] {
  const objects: Object3D[] = []
  root.traverse((object) => objects.push(object))
  return objects
}
