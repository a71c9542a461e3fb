import { Texture, type Mesh, type Object3D } from 'three'

/** An object and all below it, parents first. A clone lists its objects in the same order as its original. */
export function objectsIn(root: Object3D): Object3D[] {
  const objects: Object3D[] = []
  root.traverse((object) => objects.push(object))
  return objects
}

/** The textures of the objects' materials. */
export function texturesOf(objects: readonly Object3D[]): Texture[] {
  const materials = new Set(objects.flatMap((object) => (object as Mesh).material ?? []))
  return [...materials].flatMap((material) => Object.values(material)).filter((value) => value instanceof Texture)
}
