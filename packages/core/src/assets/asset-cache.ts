import type { PlaysetError } from '../errors/playset-error.js'
import type { Read } from '../world/world-api.js'
import { loadError, toBytes } from './read.js'

/** What a loader can do. */
export interface LoadContext {
  readonly read: (url: string) => Promise<Uint8Array>
  /** Reports something wrong that the asset can do without, such as a model's missing texture. */
  readonly report: (problem: PlaysetError) => void
}

/** A kind of file, and how it is loaded and freed. */
export interface AssetType<Value> {
  /** For messages: "model", "image". */
  readonly name: string
  load(url: string, context: LoadContext): Promise<Value>
  dispose?(value: Value): void
}

/** One file, loaded once for all who use it. */
export interface SharedAsset<Value> {
  value: Value | undefined
  /** The error that stopped the load, last, after any lesser problems. */
  readonly problems: PlaysetError[]
  isSettled: boolean
  /** Never rejects. */
  readonly settled: Promise<void>
  users: number
}

/** A file as it is. While one is held, other loads of its URL use these bytes. */
export const bytesAsset: AssetType<Uint8Array> = { name: 'file', load: (url, { read }) => read(url) }

/** Assets never change, so worlds that read files the same way can share them. */
const caches = /* @__PURE__ */ new WeakMap<Read, AssetCache>()

/** Counts the users of each loaded file, and frees it after the last. */
export class AssetCache {
  readonly #assets = new Map<AssetType<unknown>, Map<string, SharedAsset<unknown>>>()

  private constructor(private readonly reader: Read) {}

  static for(reader: Read): AssetCache {
    let cache = caches.get(reader)
    if (!cache) caches.set(reader, (cache = new AssetCache(reader)))
    return cache
  }

  acquire<Value>(type: AssetType<Value>, url: string): SharedAsset<Value> {
    let byUrl = this.#assets.get(type)
    if (!byUrl) this.#assets.set(type, (byUrl = new Map()))
    let asset = byUrl.get(url) as SharedAsset<Value> | undefined
    if (!asset) byUrl.set(url, (asset = this.#load(type, url)))
    asset.users++
    return asset
  }

  release<Value>(type: AssetType<Value>, url: string, asset: SharedAsset<Value>): void {
    asset.users--
    // Later, so that a level which restarts in one commit finds its assets still there.
    void asset.settled.then(() => {
      if (asset.users > 0) return
      this.#forget(type, url, asset)
      if (asset.value !== undefined) type.dispose?.(asset.value)
      asset.value = undefined
    })
  }

  #forget(type: AssetType<unknown>, url: string, asset: SharedAsset<unknown>): void {
    const byUrl = this.#assets.get(type)!
    if (byUrl.get(url) === asset) byUrl.delete(url)
  }

  #load<Value>(type: AssetType<Value>, url: string): SharedAsset<Value> {
    const problems: PlaysetError[] = []
    const read = async (file: string): Promise<Uint8Array> =>
      (this.#assets.get(bytesAsset)?.get(file)?.value as Uint8Array | undefined) ??
      toBytes(await this.reader(file), file)
    const load = async (): Promise<Value> => type.load(url, { read, report: (problem) => problems.push(problem) })
    const settled = load()
      .then(
        (value) => void (asset.value = value),
        (thrown: unknown) => {
          problems.push(loadError(type.name, url, thrown))
          // Whoever asks next tries again.
          this.#forget(type, url, asset)
        },
      )
      .then(() => void (asset.isSettled = true))
    const asset: SharedAsset<Value> = { value: undefined, problems, isSettled: false, settled, users: 0 }
    return asset
  }
}
