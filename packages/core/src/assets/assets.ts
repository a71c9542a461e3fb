import { defineService } from '../ecs/services.js'
import type { PlaysetError } from '../errors/playset-error.js'
import { internalsOf, type WorldInternals } from '../world/world.js'
import { AssetCache, type AssetType, type SharedAsset } from './asset-cache.js'

/** How far the files that a world uses have loaded. */
export interface AssetStatus {
  readonly loading: boolean
  /** Files in use that have loaded or failed. */
  readonly loaded: number
  /** Files in use. */
  readonly total: number
  /** `loaded / total`, or 1 with no files. */
  readonly progress: number
  /** What went wrong with the files in use, each with its `url`. */
  readonly errors: readonly PlaysetError[]
}

/** One user's claim on an asset. */
export interface Lease<Value> {
  /** `undefined` while it loads, and after it failed. */
  readonly value: Value | undefined
  readonly isSettled: boolean
  /** Never rejects: errors go to the world's handlers. */
  readonly settled: Promise<void>
  release(): void
}

interface Use {
  readonly asset: SharedAsset<unknown>
  leases: number
  /** Set while it holds the clock. */
  endHold?: () => void
}

/** The assets that one world uses. */
export class WorldAssets {
  readonly #cache: AssetCache
  readonly #uses = new Map<AssetType<unknown>, Map<string, Use>>()
  #status: AssetStatus | undefined

  constructor(private readonly world: WorldInternals) {
    this.#cache = AssetCache.for(world.reader)
  }

  /** The same object until something changes. */
  get status(): AssetStatus {
    if (this.#status) return this.#status
    const assets = [...this.#uses.values()].flatMap((byUrl) => Array.from(byUrl.values(), (use) => use.asset))
    const settled = assets.filter((asset) => asset.isSettled)
    const [loaded, total] = [settled.length, assets.length]
    const errors = settled.flatMap((asset) => asset.problems)
    return (this.#status = { loading: loaded < total, loaded, total, progress: total ? loaded / total : 1, errors })
  }

  /** Loads a file, or joins those who use it. With `holdsClock`, no tick runs until it has loaded or failed. */
  acquire<Value>(type: AssetType<Value>, url: string, holdsClock: boolean = false): Lease<Value> {
    let byUrl = this.#uses.get(type)
    if (!byUrl) this.#uses.set(type, (byUrl = new Map()))
    const use = byUrl.get(url) ?? this.#startUse(type, url, byUrl)
    const asset = use.asset as SharedAsset<Value>
    use.leases++
    if (holdsClock && !use.endHold && !asset.isSettled) {
      const abandoned = new Promise<void>((resolve) => (use.endHold = resolve))
      this.world.hold(Promise.race([asset.settled, abandoned]), url)
    }
    let released = false
    return {
      get value() {
        return asset.value
      },
      get isSettled() {
        return asset.isSettled
      },
      settled: asset.settled,
      release: () => {
        if (!released && --use.leases === 0 && byUrl.delete(url)) {
          use.endHold?.()
          this.#cache.release(type, url, asset)
          this.#changed()
        }
        released = true
      },
    }
  }

  dispose(): void {
    for (const [type, byUrl] of this.#uses) {
      for (const [url, { asset, endHold }] of byUrl) {
        endHold?.()
        this.#cache.release(type, url, asset)
      }
      byUrl.clear()
    }
  }

  #startUse(type: AssetType<unknown>, url: string, byUrl: Map<string, Use>): Use {
    const use = { asset: this.#cache.acquire(type, url), leases: 0 }
    byUrl.set(url, use)
    void use.asset.settled.then(() => {
      if (byUrl.get(url) !== use) return
      this.#changed()
      for (const problem of use.asset.problems) this.world.faults.announce(problem)
    })
    this.#changed()
    return use
  }

  #changed(): void {
    this.#status = undefined
    this.world.changeCount++
    this.world.wake()
  }
}

export const Assets = /* @__PURE__ */ defineService('playset/Assets', {
  create: (world) => new WorldAssets(internalsOf(world)),
  dispose: (assets) => assets.dispose(),
})
