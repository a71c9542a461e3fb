import type { InstancedMesh, Material, Object3D } from 'three'
import type { Batch } from '../batching/batch.js'
import type { ModelPart } from '../mesh/model.js'
import { Follower } from '../view/follower.js'
import type { View } from '../view/view.js'

/** One part of a model, for all the instances of a batch. */
export type BatchMesh = InstancedMesh<ModelPart['geometry'], Material> & {
  readonly userData: { readonly batch: Batch; readonly part: ModelPart }
}

export interface DrawnVisitor {
  batch(mesh: BatchMesh): void
  /** `index` is the entity index that it is drawn for, or -1 for the host's own objects. */
  object(object: Object3D, index: number, part: string | undefined): void
}

/** Visits the visible meshes and three.js sprites of a view's scene. The view's scenery, such as a sky, is left out. */
export function visitDrawn(view: View, visitor: DrawnVisitor): void {
  const { layers } = view.host.camera
  const visit = (object: Object3D, index: number, part: string | undefined, isInView: boolean): void => {
    if (!object.visible) return
    const { userData } = object
    isInView ||= object === view.root
    if (object instanceof Follower) index = object.handle.index
    else if (isInView && typeof userData.entityIndex === 'number') index = userData.entityIndex
    if (typeof userData.part === 'string') part = userData.part
    else if (!isInView && index >= 0) part = object.name || part
    if (('isMesh' in object || 'isSprite' in object) && object.layers.test(layers)) {
      if (isInView && userData.batch) visitor.batch(object as BatchMesh)
      else if (index >= 0 || !isInView) visitor.object(object, index, part)
    }
    for (const child of object.children) visit(child, index, part, isInView)
  }
  visit(view.host.scene, -1, undefined, false)
}
