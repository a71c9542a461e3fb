import type { PlaysetError } from '../errors/playset-error.js'
import type { Read } from '../world/world-api.js'
import { claimsOf, type Claim, type Claims } from './claims.js'
import { toBytes } from '../files/to-bytes.js'
import { loadError } from './read.js'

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
  dispose(): void
}

/** A file as it is. While one is held, other loads of its URL use these bytes. */
export const bytesAsset: AssetType<Uint8Array> = { name: 'file', load: (url, { read }) => read(url) }

type Cache = WeakMap<AssetType<unknown>, Claims<SharedAsset<unknown>>>

/** Assets never change, so worlds that read files the same way can share them. */
const caches = /* @__PURE__ */ new WeakMap<Read, Cache>()

/** Loads a file, or joins those who read it the same way. It is freed after its last user. */
export function claimAsset(reader: Read, type: AssetType<unknown>, url: string): Claim<SharedAsset<unknown>> {
  const cache: Cache = caches.get(reader) ?? new WeakMap()
  caches.set(reader, cache)
  const files = claimsOf(cache, type)
  const read = async (file: string): Promise<Uint8Array> =>
    (cache.get(bytesAsset)?.shared.get(file)?.resource.value as Uint8Array | undefined) ??
    toBytes(await reader(file), file)

  return files.claim(url, () => {
    const problems: PlaysetError[] = []
    const load = async (): Promise<unknown> => type.load(url, { read, report: (problem) => problems.push(problem) })
    const asset: SharedAsset<unknown> = {
      value: undefined,
      problems,
      isSettled: false,
      settled: load()
        .then(
          (value) => (asset.value = value),
          (thrown: unknown) => {
            problems.push(loadError(type.name, url, thrown))
            // Whoever asks next tries again.
            files.shared.delete(url)
          },
        )
        .then(() => void (asset.isSettled = true)),
      dispose() {
        if (asset.value !== undefined) type.dispose?.(asset.value)
        asset.value = undefined
      },
    }
    return asset
  })
}
