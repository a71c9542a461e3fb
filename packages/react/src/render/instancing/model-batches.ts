import { SharedCache, type Cached } from '#core'
import type { Batch, BatchSetup } from './batch.js'
import { modelListeners, type InstancedModel } from './instanced-model.js'
import type { Model } from './model.js'

/** What all the batches of one `Instancer` are set up with. */
export type SharedBatchSetup = Omit<BatchSetup, 'isMirrored' | 'attributes'>

/** The batches in which an `Instancer` draws one `InstancedModel`. They are kept out of reach of its subclasses. */
export class ModelBatches<Kind extends InstancedModel = InstancedModel> implements Cached {
  /** The batch of its upright instances, made with the first. */
  upright: Batch | undefined
  /** The batch of its mirrored instances, whose faces wind the other way and so need a draw of their own. */
  mirrored: Batch | undefined
  /** What `Material` components have made of it, by `Styler.batchKeyAt`. */
  readonly variants = new SharedCache<ModelBatches>()
  /** What the batches draw. */
  #shown: Model | undefined
  #isUpdating = false

  constructor(
    private readonly setup: SharedBatchSetup,
    readonly source: Kind,
  ) {
    this.#shown = source.model
    modelListeners.set(source, () => {
      if (!this.#isUpdating) setup.view.world.wake()
    })
  }

  get isWorthKeeping(): boolean {
    return this.source.isWorthKeeping
  }

  batch(isMirrored: boolean): Batch {
    const known = isMirrored ? this.mirrored : this.upright
    if (known) return known
    const { source, setup } = this
    const batch = source.createBatch({ ...setup, isMirrored, attributes: source.attributes })
    batch.setModel(this.#shown)
    if (isMirrored) this.mirrored = batch
    else this.upright = batch
    return batch
  }

  /** Ends the frame's changes. */
  update(): void {
    const { source, upright, mirrored } = this
    this.#isUpdating = true
    source.update()
    this.#isUpdating = false
    if (source.model !== this.#shown) {
      this.#shown = source.model
      upright?.setModel(source.model)
      mirrored?.setModel(source.model)
    }
    upright?.flush(source.radius)
    mirrored?.flush(source.radius)
  }

  dispose(): void {
    modelListeners.delete(this.source)
    this.variants.dispose()
    this.upright?.dispose()
    this.mirrored?.dispose()
    this.source.dispose()
  }
}
