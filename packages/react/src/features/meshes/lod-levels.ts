import type { Cached, LodLevel, Shared } from '#core'
import type { InstancedModel } from '../../engine.js'
import type { DrawnModels, ModelKey } from './drawn-models.js'
import type { MeshDrawer } from './mesh-drawer.js'

/** A model's own level, and the simpler ones, as all entities with the same ones share them. It keeps their models loaded. */
export class LodLevels implements Cached {
  /** Where each level begins, rising. The model's own comes first. */
  readonly distances: readonly number[]
  readonly #keys: readonly (ModelKey | undefined)[]
  readonly #models: readonly (Shared<InstancedModel> | undefined)[]
  #loadingCount: number

  constructor(meshes: MeshDrawer, models: DrawnModels, own: ModelKey | undefined, levels: readonly LodLevel[]) {
    const sorted = own ? levels.toSorted((a, b) => a.distance - b.distance) : []
    this.distances = [-Infinity, ...sorted.map(({ distance }) => distance)]
    this.#keys = [own, ...sorted.map((level) => models.keyOfLevel(level, own!))]
    this.#models = this.#keys.map((key) => (key === undefined ? undefined : meshes.acquire(key)))
    this.#loadingCount = this.#countLoading()
  }

  get isLoading(): boolean {
    return this.#loadingCount > 0
  }

  /** What stands in for the entity's own model at a level, if anything does. */
  standInAt(level: number): ModelKey | undefined {
    while (level > 0 && !this.#models[level]!.value.model) level--
    return level > 0 ? this.#keys[level] : undefined
  }

  /** Whether a model has loaded since the last call. */
  takeLoaded(): boolean {
    const before = this.#loadingCount
    if (before > 0) this.#loadingCount = this.#countLoading()
    return this.#loadingCount !== before
  }

  dispose(): void {
    for (const model of this.#models) model?.release()
    this.#loadingCount = 0
  }

  #countLoading(): number {
    let count = 0
    for (let level = 1; level < this.#models.length; level++) if (!this.#models[level]!.value.model) count++
    return count
  }
}
