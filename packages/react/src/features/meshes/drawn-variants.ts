import { MeshRenderer, type Asset, type ComponentStore, type World } from '#core'
import { modelAsset, type ModelSource } from './model-asset.js'
import { splitVariantUrl, variantUrl } from './variant-url.js'

/** A variant that some entities are about to change to. */
interface Awaited {
  readonly file: Asset<ModelSource>
  readonly indices: Set<number>
}

/** Says which variant of its file each entity shows in a view: the one that it names, or the last until that has loaded. */
export class DrawnVariants {
  readonly #store: ComponentStore<typeof MeshRenderer.schema>
  /** The URL that each entity index was last given. */
  readonly #shown: (string | undefined)[] = []
  /** By URL. */
  readonly #awaited = new Map<string, Awaited>()
  /** The models that the view's drawers know, and so can draw in the frame in which an entity takes them. */
  readonly #known = new WeakSet<ModelSource>()
  /** Kept loaded until their entities have taken them. */
  readonly #arrived: Asset<ModelSource>[] = []

  constructor(private readonly world: World) {
    this.#store = world.store(MeshRenderer)
  }

  /** Whether `takeLoaded` has work. */
  get hasLoaded(): boolean {
    if (this.#awaited.size === 0) return false
    return [...this.#awaited.values()].some(({ file }) => file.isSettled)
  }

  /** What `modelAsset` loads for an entity that has a `src`. */
  urlAt(index: number): string {
    const { src, variant } = this.#store.columns
    const wanted = variantUrl(src[index], variant[index])
    const shown = this.#shown[index]
    if (shown === wanted) return wanted
    if (shown !== undefined && splitVariantUrl(shown).src === src[index] && !this.#isReady(wanted, index)) return shown
    while (this.#shown.length < index) this.#shown.push(undefined)
    this.#shown[index] = wanted
    return wanted
  }

  /** For an entity that has no `src` now. */
  forget(index: number): void {
    if (index < this.#shown.length) this.#shown[index] = undefined
  }

  addSource(source: ModelSource): void {
    this.#known.add(source)
  }

  /** Hands over each variant that has loaded, which must reach `addSource`, with the entities that waited for it. */
  takeLoaded(take: (url: string, source: ModelSource | undefined, indices: ReadonlySet<number>) => void): void {
    for (const [url, { file, indices }] of this.#awaited) {
      if (!file.isSettled) continue
      this.#awaited.delete(url)
      this.#arrived.push(file)
      take(url, file.value, indices)
    }
  }

  /** Call it once the frame's entities have their models. */
  releaseTaken(): void {
    while (this.#arrived.length > 0) this.#arrived.pop()!.release()
  }

  dispose(): void {
    this.releaseTaken()
    for (const { file } of this.#awaited.values()) file.release()
  }

  #isReady(url: string, index: number): boolean {
    const awaited = this.#awaited.get(url) ?? { file: this.world.load(modelAsset, url), indices: new Set<number>() }
    const { isSettled, value } = awaited.file
    const isReady = isSettled && (!value || this.#known.has(value))
    if (!isReady) {
      awaited.indices.add(index)
      this.#awaited.set(url, awaited)
    } else if (!this.#awaited.has(url)) {
      this.#arrived.push(awaited.file)
    }
    return isReady
  }
}
