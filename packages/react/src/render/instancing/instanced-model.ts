import type { Cached } from '#core'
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

/** For each one that an `Instancer` draws: what to call after its `setModel`. */
export const modelListeners = /* @__PURE__ */ new WeakMap<InstancedModel, () => void>()

/** What some entities of an `Instancer` are drawn as. */
export class InstancedModel implements Cached {
  /** How far it can reach from an entity's origin, for culling. Raise it where a shader moves the vertices. */
  radius = 0
  readonly attributes: Readonly<Record<string, number>>
  readonly isWorthKeeping: boolean
  #model: Model | undefined
  /** The model, where that was made from parts. */
  #ownModel: Model | undefined
  #isDisposed = false

  constructor({ parts, attributes = {}, keep = false }: InstancedModelOptions = {}) {
    this.attributes = attributes
    this.isWorthKeeping = keep
    if (parts) this.setModel(parts)
  }

  /** `undefined` until it has one. Entities can come and move meanwhile. */
  get model(): Model | undefined {
    return this.#model
  }

  /**
   * Shows a model from the next picture on, and wakes a host that sleeps. Call it at any time, as from a promise, even
   * after the last entity has gone. Parts are disposed of for you, and a `Model` stays yours to dispose of.
   */
  setModel(model: Model | readonly ModelPart[]): void {
    this.#ownModel?.dispose()
    this.#model = model instanceof Model ? model : new Model(model)
    this.#ownModel = model === this.#model ? undefined : this.#model
    this.radius = this.#model.radius
    if (this.#isDisposed) this.#ownModel?.dispose()
    modelListeners.get(this)?.()
  }

  /** Override it to draw with a subclass of `Batch`. */
  createBatch(setup: BatchSetup): Batch {
    return new Batch(setup)
  }

  /** Called in each frame, once the instances are in place. It does nothing, and is there to be overridden. */
  update(): void {}

  /** Called after its last entity has gone. An override has to call it, to free the parts. */
  dispose(): void {
    this.#isDisposed = true
    this.#ownModel?.dispose()
  }
}
