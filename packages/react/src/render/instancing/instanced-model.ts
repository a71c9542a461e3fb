import { SharedCache, type Cached } from '#core'
import { Batch, type BatchSetup } from './batch.js'
import { Model, type ModelPart } from './model.js'

/** What an `InstancedModel` starts with. */
export interface InstancedModelOptions {
  /** What each instance is drawn as. They are disposed of with it. Without them, call `setModel` later. */
  readonly parts?: readonly ModelPart[]
  /** Further shader attributes that each instance has: the number of floats in each, by name. */
  readonly attributes?: Readonly<Record<string, number>>
  /** Keeps it after its last entity has gone, so that the next compiles no shader. Default `false`. */
  readonly keep?: boolean
}

/** What some entities of an `Instancer` are drawn as, and their batches. Extend it for a model that has to load. */
export class InstancedModel implements Cached {
  /** `undefined` while it loads. Entities can come and move meanwhile. */
  model: Model | undefined
  /** How far it can reach from an entity's origin, for culling. Raise it where a shader moves the vertices. */
  radius = 0
  readonly attributes: Readonly<Record<string, number>>
  readonly isWorthKeeping: boolean
  /** The batch of its upright instances, made with the first. */
  upright: Batch | undefined
  /** The batch of its mirrored instances, whose faces wind the other way and so need a draw of their own. */
  mirrored: Batch | undefined
  /** What `Material` components have made of it, by `Styler.batchKeyAt`. */
  readonly variants = new SharedCache<InstancedModel>()
  readonly #ownModel: Model | undefined

  constructor({ parts, attributes = {}, keep = false }: InstancedModelOptions = {}) {
    this.attributes = attributes
    this.isWorthKeeping = keep
    this.#ownModel = parts && new Model(parts)
    if (this.#ownModel) this.setModel(this.#ownModel)
  }

  /** Shows a model, which stays the caller's to dispose of. */
  setModel(model: Model): void {
    this.model = model
    this.radius = model.radius
    this.upright?.setModel(model)
    this.mirrored?.setModel(model)
  }

  createBatch(setup: BatchSetup): Batch {
    return new Batch(setup)
  }

  /** Called in each frame, once the instances are in place. Override it to take up a file that has loaded. */
  update(): void {
    this.upright?.flush(this.radius)
    this.mirrored?.flush(this.radius)
  }

  dispose(): void {
    this.variants.dispose()
    this.upright?.dispose()
    this.mirrored?.dispose()
    this.#ownModel?.dispose()
  }
}
