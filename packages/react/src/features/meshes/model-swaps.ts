import { MeshRenderer, type Asset, type Changes, type ComponentStore, type Entity, type World } from '#core'
import type { DrawnModels, ModelKey } from './drawn-models.js'
import { modelAsset, type ModelSource } from './model-asset.js'
import { variantUrl } from './variant-url.js'

/** Keeps the model of an entity whose `src` has changed in sight, until the new file has loaded or failed. */
export class ModelSwaps {
  readonly #store: ComponentStore<typeof MeshRenderer.schema>
  readonly #changes: Changes
  // By entity index: who last had a `src` there, and which.
  readonly #owners: Entity[] = []
  readonly #urls: string[] = []
  /** By entity index, the file that it waits for. */
  readonly #awaited = new Map<number, Asset<ModelSource>>()
  /** Kept loaded until the frame's entities have taken them. */
  readonly #finished: Asset<ModelSource>[] = []

  constructor(
    private readonly world: World,
    private readonly models: DrawnModels,
    /** The key of what an entity is drawn as, if that has loaded. */
    private readonly shownKeyAt: (index: number) => ModelKey | undefined,
  ) {
    this.#store = world.store(MeshRenderer)
    this.#changes = world.changes(MeshRenderer)
  }

  /** Call it before any drawer asks for keys. */
  update(): void {
    const { src } = this.#store.columns
    const changed = this.#changes.take()
    for (let i = 0; i < changed.size; i++) {
      const index = changed.items[i]
      const url = this.#store.has(index) ? src[index] : ''
      if (url !== '' || (index < this.#urls.length && this.#urls[index] !== '')) this.#follow(index, url)
    }
    if (this.#awaited.size === 0) return
    for (const [index, file] of this.#awaited) if (file.isSettled) this.#end(index)
  }

  /** Call it once the frame's entities have their models. */
  releaseFinished(): void {
    while (this.#finished.length > 0) this.#finished.pop()!.release()
  }

  dispose(): void {
    this.#changes.dispose()
    this.releaseFinished()
    for (const file of this.#awaited.values()) file.release()
  }

  #follow(index: number, url: string): void {
    while (this.#urls.length <= index) {
      this.#urls.push('')
      this.#owners.push(0)
    }
    const entity = this.world.entities.at[index]
    const before = this.#owners[index] === entity ? this.#urls[index] : ''
    if (before === url && url !== '') return
    this.#owners[index] = entity
    this.#urls[index] = url
    this.#end(index)
    const kept = before !== '' && url !== '' ? this.shownKeyAt(index) : undefined
    if (kept === undefined) return
    this.#awaited.set(index, this.world.load(modelAsset, variantUrl(url, this.#store.columns.variant[index])))
    this.models.keep(index, kept)
  }

  #end(index: number): void {
    const file = this.#awaited.get(index)
    if (!file) return
    this.#awaited.delete(index)
    this.#finished.push(file)
    this.models.keep(index, undefined)
  }
}
