import type { Object3D } from 'three'
import { Batch, type SlotMap } from '../batching/batch.js'
import { Look } from '../batching/look.js'
import type { Claim } from '../view/gpu-cache.js'
import type { Model } from './model.js'

/** A shape or a model. */
export class MeshLook extends Look {
  #claim: Claim<Model> | undefined

  createBatch(root: Object3D, map: SlotMap, isMirrored: boolean): Batch {
    return new Batch(root, map, isMirrored)
  }

  show(claim: Claim<Model>): this {
    this.#claim = claim
    this.setModel(claim.resource)
    return this
  }

  override dispose(): void {
    super.dispose()
    this.#claim?.release()
  }
}
