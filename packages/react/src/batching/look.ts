import type { Object3D } from 'three'
import type { Model } from '../mesh/model.js'
import type { Batch, SlotMap } from './batch.js'

/** What some entities are drawn as. */
export abstract class Look<B extends Batch = Batch> {
  /** The entities that have it, drawn or not. */
  users = 0
  model: Model | undefined
  /** How far it can reach from an entity's origin. */
  radius = 0
  /** Upright instances, then mirrored ones, whose faces wind the other way and so need a draw of their own. */
  readonly batches: [B | undefined, B | undefined] = [undefined, undefined]
  /** The floats in each further attribute of its instances, by name. */
  declare readonly attributeSizes?: Readonly<Record<string, number>>
  /** Where a drawer writes to all batches in every frame: the looks that `Material`s have made of this one. */
  declare readonly variants?: Set<Look>

  abstract createBatch(root: Object3D, map: SlotMap, isMirrored: boolean): B

  setModel(model: Model): void {
    this.model = model
    this.radius = model.radius
    for (const batch of this.batches) batch?.setModel(model)
  }

  flush(): void {
    this.batches[0]?.flush(this.radius)
    this.batches[1]?.flush(this.radius)
  }

  dispose(): void {
    for (const batch of this.batches) batch?.dispose()
  }
}
