import type { Asset, AssetType } from '../../kernel/assets/asset-type.js'
import type { Component } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import type { Columns, Schema } from '../../kernel/ecs/schema.js'
import type { World } from '../../kernel/world/world-api.js'

/** Keeps the file in `src` loaded for each entity that has one component, and hands it over between ticks. */
export class FileLoader<S extends Schema & { src: string }, File> {
  protected readonly files = new Map<Entity, Asset<File>>()
  /** The entities that have yet to be handed their file. */
  readonly #waiting = new Set<Entity>()
  /** The loads whose end is already awaited, which a crowd shares. */
  readonly #awaited = new WeakSet<Promise<void>>()
  readonly #stopObserving: () => void

  constructor(
    protected readonly world: World,
    protected readonly component: Component<S>,
    private readonly asset: AssetType<File>,
  ) {
    // Never within the tick that asked, so that a run is the same whether or not the file was already loaded.
    const betweenTicks = (): void => this.#handOverLoaded()
    this.#stopObserving = world.observe({ betweenTicks }, { name: `${component.name} file` })
  }

  /** `undefined` until it is handed over, and if it failed. */
  fileOf(entity: Entity): File | undefined {
    return this.#waiting.has(entity) ? undefined : this.files.get(entity)?.value
  }

  urlOf(entity: Entity): string {
    const { src } = this.world.store<Schema>(this.component).columns as Columns<{ src: string }>
    return src[this.world.entities.indexOf(entity)]
  }

  load(entity: Entity): void {
    // Before the old file is released, which may be the same.
    const file = this.open(entity)
    this.unload(entity)
    this.start(entity, file, !this.world.ticking)
  }

  unload(entity: Entity): void {
    if (this.files.size > 0) this.#close(entity)?.release()
  }

  /** Follows restored rows, for which no hook has run. */
  restore(): void {
    const { world } = this
    const store = world.store(this.component)
    const earlier = [...this.files.keys()].filter((entity) => entity > 0).map((entity) => this.#close(entity)!)
    world.entities.at.forEach((entity, index) => {
      if (entity === 0 || !store.has(index) || this.files.has(entity)) return
      const file = this.open(entity)
      // A restore leaves presentation-only entities alone. They lack their file only after a hot reload.
      if (entity > 0 || file) this.start(entity, file, true)
    })
    // Last, so that a file which is still in use stays loaded.
    for (const file of earlier) file.release()
  }

  dispose(): void {
    this.#stopObserving()
    for (const entity of this.files.keys()) this.#close(entity)!.release()
  }

  /** Asks for an entity's file, if it names one. */
  protected open(entity: Entity): Asset<File> | undefined {
    const url = this.urlOf(entity)
    return url === '' ? undefined : this.request(url, true)
  }

  protected request(url: string, hold: boolean): Asset<File> {
    const file = this.world.load(this.asset, url, { hold })
    if (!file.isSettled && !this.#awaited.has(file.settled)) {
      this.#awaited.add(file.settled)
      void file.settled.then(() => this.#handOverLoaded())
    }
    return file
  }

  /** Takes what `open` gave. */
  protected start(entity: Entity, file: Asset<File> | undefined, mayHandOverNow: boolean): void {
    if (!file) return
    this.files.set(entity, file)
    if (file.isSettled && mayHandOverNow) this.handOver(entity)
    else this.#waiting.add(entity)
  }

  /** Has drawers look at the entity again, now that its file has loaded or failed. */
  protected handOver(entity: Entity): void {
    this.world.store(this.component).markChanged(this.world.entities.indexOf(entity))
  }

  #close(entity: Entity): Asset<File> | undefined {
    const file = this.files.get(entity)
    this.files.delete(entity)
    this.#waiting.delete(entity)
    return file
  }

  #handOverLoaded(): void {
    if (this.#waiting.size === 0) return
    for (const entity of this.#waiting) {
      if (!this.files.get(entity)!.isSettled) continue
      this.#waiting.delete(entity)
      this.handOver(entity)
    }
  }
}
